package dev.pulumiproxmox.objects.firewall;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectChange;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.settings.Spellings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The cluster, a node or a guest, each of which has a firewall. */
record FirewallScope(@Nullable String node, @Nullable Integer vmId) {
    static final FirewallScope CLUSTER = new FirewallScope(null, null);
    static final PropertyPath VM_ID = PropertyPath.of("vmId");

    static FirewallScope ofGuestOrCluster(@Nullable Integer vmId) {
        return new FirewallScope(null, vmId);
    }

    /** The {@link Id} properties in {@code NAME} or {@code VMID/NAME}. */
    static Map<String, String> parseNamedId(String id) {
        List<String> parts = Splitter.on('/').omitEmptyStrings().limit(2).splitToList(id.replaceFirst("/+$", ""));
        return parts.size() < 2
                ? Map.of("name", String.join("", parts))
                : Map.of("vmId", parts.get(0), "name", parts.get(1));
    }

    static ApiPath pathOf(Listed.Vm guest, Object... below) {
        return ApiPath.node(guest.node(), guest.qemu() ? "qemu" : "lxc", guest.id())
                .resolve(below);
    }

    /** The id of one of its aliases or IP sets. */
    String idOf(@Nullable String name) {
        return (vmId == null ? "" : vmId + "/") + Spellings.lowerCase(Strings.nullToEmpty(name));
    }

    Optional<ObjectName> guest() {
        return Optional.ofNullable(vmId).map(ObjectName::guest);
    }

    /** Whether the API is let in depends on the cluster's firewall and the nodes' together, so they share a lock. */
    String lock() {
        return vmId == null ? "firewall" : "firewall of guest " + vmId;
    }

    /** The path of the firewall, or nothing if its node or guest is gone. Proxmox itself would take a write for any VMID. */
    Optional<ApiPath> find(ObjectCall<?> call) {
        if (vmId != null) return findGuest(call, vmId).map(guest -> pathOf(guest, "firewall"));
        if (node == null) return Optional.of(FirewallReads.CLUSTER);
        return Optional.of(ApiPath.node(node, "firewall"))
                .filter(path -> call.cluster().nodes().get(call.context()).containsKey(node));
    }

    ApiPath require(ObjectCall<?> call) {
        return find(call)
                .orElseThrow(() ->
                        new UserError("Guest " + vmId + " does not exist, so it cannot have the " + call.name() + "."));
    }

    void preflight(ObjectCall<?> call, ObjectChange change) {
        Preflight preflight = call.preflight();
        if (vmId != null) {
            boolean isPlanned = preflight.memory().objects().isMade(ObjectName.guest(vmId));
            // A guest that is yet to be made may get its permissions from its pool.
            if (!change.creates() || !isPlanned) preflight.need("/vms/" + vmId, "VM.Audit", "VM.Config.Network");
            if (change.creates() && !isPlanned && call.cluster().isIdFree(call.context(), vmId)) {
                preflight
                        .problems()
                        .error(
                                VM_ID,
                                "the cluster has no VM or container " + vmId,
                                "Correct it. If the program declares that guest, refer to its vmId");
            }
        } else if (node == null) {
            preflight.need("/", "Sys.Audit", "Sys.Modify");
        } else if (preflight.node(PropertyPath.of("node"), node)) {
            preflight.need("/nodes/" + node, "Sys.Audit", "Sys.Modify");
        }
    }

    /** A guest that has taken the id of ours is not ours. */
    private static Optional<Listed.Vm> findGuest(ObjectCall<?> call, int vmId) {
        Listed.Vm guest = call.cluster().vms().fresh(call.context()).get(vmId);
        if (guest == null && call.engine().isDeclared() && call.preflight().willMake(ObjectName.guest(vmId))) {
            guest = call.cluster().vms().fresh(call.context()).get(vmId);
        }
        if (guest == null
                && !call.preflight().permissions().maySeeVm(vmId)
                && !call.cluster().isIdFree(call.context(), vmId)) {
            throw new PveException.Refused("read guest " + vmId, 403, "the login lacks VM.Audit on /vms/" + vmId);
        }
        return Optional.ofNullable(guest).filter(found -> new GuestProof(call, found).isOurs());
    }
}
