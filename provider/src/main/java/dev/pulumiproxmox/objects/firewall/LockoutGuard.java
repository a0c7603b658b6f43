package dev.pulumiproxmox.objects.firewall;

import com.google.common.net.InetAddresses;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.NodeAddress;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Refuses a change to the firewall of the cluster or a node after which the provider could not reach the API. */
final class LockoutGuard {
    static final String DOC =
            "Allows a change after which the firewall seems to shut the provider out of the API. The default is false.";

    private static final PropertyPath ALLOW = PropertyPath.of("allowLockout");

    /** What this run's resources are to make of the paths that they change. */
    private static final class Intended {
        final Map<ApiPath, List<ObjectConfig>> rows = new ConcurrentHashMap<>();
        volatile boolean hasUnknown;
    }

    /** A change, as the new rows of each path that it touches. */
    interface Change {
        Map<ApiPath, List<ObjectConfig>> from(Function<ApiPath, List<ObjectConfig>> before);
    }

    private LockoutGuard() {}

    /** Counts on what the resources before this one in a preview will have done. */
    static void preflight(ObjectCall<?> call, Change change) {
        if (call.inputs().has(FirewallScope.VM_ID) || call.preflight().obstacles() > 0) return;
        Intended intended = call.preflight().memory().shared(Intended.class, Intended::new);
        intended.hasUnknown |= call.inputs().tree().hasUnknown();
        if (intended.hasUnknown) return;
        FirewallReads reads = new FirewallReads(call);
        synchronized (intended) {
            intended.rows.putAll(check(
                    call,
                    path -> Optional.ofNullable(intended.rows.get(path)).or(() -> reads.findIfAllowed(path)),
                    change,
                    call.preflight().problems()));
        }
    }

    /** Counts only on what is there. Call it with the firewall's lock, just before the writes. */
    static void require(ObjectCall<?> call, Change change) {
        if (call.inputs().has(FirewallScope.VM_ID)) return;
        Problems problems = new Problems();
        check(call, new FirewallReads(call)::findIfAllowed, change, problems);
        problems.throwIfErrors();
    }

    private static Map<ApiPath, List<ObjectConfig>> check(
            ObjectCall<?> call,
            Function<ApiPath, Optional<List<ObjectConfig>>> before,
            Change change,
            Problems problems) {
        Map<ApiPath, List<ObjectConfig>> changed =
                change.from(path -> before.apply(path).orElse(List.of()));
        Function<ApiPath, Optional<List<ObjectConfig>>> after =
                path -> Optional.ofNullable(changed.get(path)).or(() -> before.apply(path));
        if (new Value.Bool(true).equals(call.inputs().at(ALLOW))) return changed;
        List<NodeAddress> nodes =
                NodeAddress.all(call.cluster()).ifAllowed(call.context()).orElse(List.of());
        for (NodeAddress node : nodes) {
            // The node that takes our requests passes on those for the others.
            Optional<InetAddress> source = node.isEndpoint()
                    ? call.cluster().api().ownAddress()
                    : nodes.stream().filter(NodeAddress::isEndpoint).findFirst().flatMap(NodeAddress::address);
            Optional<String> obstacle = new ApiAccess(after, source.orElse(null)).obstacle(node.name(), node.address());
            if (obstacle.isPresent()
                    && new ApiAccess(before, source.orElse(null))
                            .obstacle(node.name(), node.address())
                            .isEmpty()) {
                problems.error(
                        PropertyPath.ROOT,
                        "This change to the %s would cut the provider off: on node %s, %s would stop connections to port 8006%s"
                                .formatted(
                                        call.name(),
                                        node.name(),
                                        obstacle.get(),
                                        source.map(address -> " from " + InetAddresses.toAddrString(address))
                                                .orElse("")),
                        "Keep a rule that accepts them. If they arrive from another address, or the cut is meant, set allowLockout: true");
                break;
            }
        }
        return changed;
    }
}
