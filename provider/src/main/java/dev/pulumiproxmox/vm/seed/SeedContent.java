package dev.pulumiproxmox.vm.seed;

import dev.pulumiproxmox.cloudinit.Addresses;
import dev.pulumiproxmox.cloudinit.CloudInitContent;
import dev.pulumiproxmox.cloudinit.ContentCheck;
import dev.pulumiproxmox.cloudinit.GuestNetwork;
import dev.pulumiproxmox.cloudinit.Seed;
import dev.pulumiproxmox.cloudinit.SeedContext;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.settings.Spellings;
import dev.pulumiproxmox.vm.args.CloudInit;
import dev.pulumiproxmox.vm.args.Delivery;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Draft;
import dev.pulumiproxmox.vm.state.SeedMemory;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A program's cloud-init content, completed with what the VM, its template and its node add.
 *
 * @param seed null if we build none, or if something that goes into it is not known yet
 * @param awaitsMac whether it configures a NIC to which Proxmox has not given a MAC yet
 * @param edit null if the content is not known yet, or is that of a CloudInitDisk
 */
public record SeedContent(
        @Nullable Seed seed,
        boolean awaitsMac,
        String hostname,
        SeedMemory.@Nullable Dns nodeDns,
        @Nullable SeedEdit edit) {
    private static final PropertyPath CLOUD_INIT = BuiltinSettings.CLOUD_INIT;

    static SeedContent of(Draft draft, CloudInit cloudInit, boolean built) {
        DesiredState desired = draft.desired();
        VmConfig config = draft.config();
        CloudInitContent content = cloudInit.content();
        SeedMemory last = desired.memory().seed();
        String hostname = hostname(draft);
        Set<String> slots = Objects.requireNonNullElse(content.networks(), Map.<String, GuestNetwork>of())
                .keySet();
        if (!desired.inputs().isUnknown(PropertyPath.of("networks"))) {
            slots.stream()
                    .filter(slot -> !config.has(slot))
                    .forEach(slot -> draft.refuse(
                            CLOUD_INIT.child("networks").child(slot),
                            "the VM has no " + slot,
                            "Add that card under networks, or use a slot that it has"));
        }
        refuseOtherMacs(draft, content);
        SeedMemory.Dns nodeDns = last == null ? null : last.nodeDns();
        if (desired.inputs().has(CLOUD_INIT.child("fileId"))) {
            return new SeedContent(null, false, hostname, nodeDns, null);
        }
        if (built && nodeDns == null && needsNodeDns(desired) && draft.facts().isKnown()) {
            nodeDns = Objects.requireNonNullElse(draft.facts().dns(), new SeedMemory.Dns(List.of(), List.of()));
        }
        if (built) {
            ContentCheck.checkForGuest(
                    content, config.isWindows(), CLOUD_INIT, desired.inputs()::isUnknown, draft.problems());
        }
        Map<String, String> macs = config.macAddresses();
        boolean awaitsMac = slots.stream().anyMatch(slot -> config.has(slot) && !macs.containsKey(slot));
        boolean unknown = awaitsMac
                || desired.inputs().isUnknown(CLOUD_INIT)
                || !macs.keySet().containsAll(slots);
        SeedContext context =
                new SeedContext(config.uuid(), hostname, config.isWindows(), macs, inherited(desired, nodeDns));
        SeedEdit edit = unknown ? null : SeedEdit.of(draft, cloudInit, context, SeedPlanner.mayHaveBooted(desired));
        return new SeedContent(edit != null && built ? edit.seed() : null, built && awaitsMac, hostname, nodeDns, edit);
    }

    /** A {@code mac} in the content does not set the NIC's address, so a different one would be silently ignored. */
    private static void refuseOtherMacs(Draft draft, CloudInitContent content) {
        Objects.requireNonNullElse(content.networks(), Map.<String, GuestNetwork>of())
                .forEach((slot, network) -> {
                    String nicMac = draft.config().macAddresses().getOrDefault(slot, "");
                    PropertyPath macPath = PropertyPath.of("networks", slot, "mac");
                    if (network.mac() != null
                            && !Addresses.canonicalMac(network.mac()).equals(Addresses.canonicalMac(nicMac))
                            && draft.config().has(slot)
                            && !draft.desired().inputs().isUnknown(macPath)) {
                        draft.refuse(
                                CLOUD_INIT.child("networks").child(slot).child("mac"),
                                "it is not the MAC of the VM's " + slot,
                                "Remove it, since the seed takes the card's own. To choose that, set " + macPath);
                    }
                });
    }

    /** Static addresses get no DNS server from DHCP, so they get the node's unless another is declared or inherited. */
    public static boolean needsNodeDns(DesiredState desired) {
        CloudInit cloudInit = desired.args().cloudInit();
        if (cloudInit == null
                || cloudInit.delivery() == Delivery.BUILTIN
                || desired.baseline().has("nameserver")) {
            return false;
        }
        List<String> servers = cloudInit.content().dnsServers();
        return (servers == null || servers.isEmpty())
                && Objects.requireNonNullElse(cloudInit.content().networks(), Map.<String, GuestNetwork>of())
                        .values()
                        .stream()
                        .anyMatch(network -> network.staticIpv4().isPresent()
                                || network.staticIpv6().isPresent());
    }

    private static String hostname(Draft draft) {
        DesiredState desired = draft.desired();
        SeedMemory last = desired.memory().seed();
        String declared = desired.args().name();
        if (declared != null && !desired.isFrozen(PropertyPath.of("name"))) {
            return declared;
        }
        return last != null
                ? last.hostname()
                : draft.config()
                        .values()
                        .getOrDefault("name", desired.identity().name());
    }

    private static SeedContext.Inherited inherited(DesiredState desired, SeedMemory.@Nullable Dns nodeDns) {
        VmConfig baseline = desired.baseline();
        List<String> servers = Spellings.words(baseline.get("nameserver"));
        List<String> domains = Spellings.words(baseline.get("searchdomain"));
        if (nodeDns != null && needsNodeDns(desired)) {
            servers = nodeDns.servers();
            domains = domains.isEmpty() ? nodeDns.searchDomains() : domains;
        }
        return new SeedContext.Inherited(baseline.get("ciuser"), BuiltinSettings.sshKeysOf(baseline), servers, domains);
    }
}
