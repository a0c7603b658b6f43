package dev.pulumiproxmox.objects.firewall;

import com.google.common.collect.Streams;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.objects.firewall.FirewallAddresses.Reference;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.Parallel;
import dev.pulumiproxmox.pve.PveException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the rules and IP sets that refer to an alias, an IP set or a security group. Proxmox deletes those regardless. */
final class FirewallUsers {
    private static final int PARALLEL_READS = 6;

    /** One firewall, and its name in a message. */
    private record Place(ApiPath path, String name, boolean isGuest) {}

    private final ObjectCall<?> call;
    private final FirewallScope scope;
    private final FirewallReads reads;

    /** Prepares to search all that can refer to an object of this scope. */
    FirewallUsers(ObjectCall<?> call, FirewallScope scope) {
        this.call = call;
        this.scope = scope;
        reads = new FirewallReads(call);
    }

    List<String> ofGroup(String name) {
        return inEach(place -> rules(
                place.path().resolve("rules"),
                place.name(),
                rule -> rule.isGroup() && rule.get("action").equalsIgnoreCase(name)));
    }

    List<String> ofAddress(boolean isIpSet, String name) {
        return inEach(place -> {
            Predicate<String> refers = address -> FirewallAddresses.reference(address)
                    .filter(found -> found.isIpSet() == isIpSet
                            && found.name().equalsIgnoreCase(name)
                            && leadsToOurs(found, place))
                    .isPresent();
            Predicate<Rule> uses = rule -> refers.test(rule.get("source")) || refers.test(rule.get("dest"));
            boolean isCluster = place.path().equals(FirewallReads.CLUSTER);
            Stream<String> groups = names(isCluster, place, "groups", "group")
                    .flatMap(
                            group -> rules(place.path().resolve("groups", group), "the security group " + group, uses));
            Stream<String> sets = names(!isIpSet && (isCluster || place.isGuest()), place, "ipset", "name")
                    .filter(set -> FirewallReads.column(rows(place.path().resolve("ipset", set)), "cidr").stream()
                            .anyMatch(refers))
                    .map(set -> "the IP set " + set + " in " + place.name());
            return Streams.concat(rules(place.path().resolve("rules"), place.name(), uses), groups, sets);
        });
    }

    /** Without a scope, a name means the guest's own object if it has one. */
    private boolean leadsToOurs(Reference reference, Place place) {
        if (!reference.scope().isEmpty()) return reference.scope().equals(scope.vmId() == null ? "dc" : "guest");
        return scope.vmId() != null
                || names(place.isGuest(), place, reference.isIpSet() ? "ipset" : "aliases", "name")
                        .noneMatch(reference.name()::equalsIgnoreCase);
    }

    private List<String> inEach(Function<Place, Stream<String>> search) {
        List<String> found = Collections.synchronizedList(new ArrayList<>());
        Parallel.forEach(places(), PARALLEL_READS, place -> {
            try {
                search.apply(place).forEach(found::add);
            } catch (PveException.Unreachable silent) {
                if (silent.silentNode().isEmpty()) throw silent;
                warnOfNode(silent.silentNode().get());
            }
        });
        return found.stream().sorted().toList();
    }

    private List<Place> places() {
        List<Place> places = new ArrayList<>();
        if (scope.vmId() == null) {
            places.add(new Place(FirewallReads.CLUSTER, "the cluster's firewall", false));
            for (Listed.Node node : call.cluster().nodes().get(call.context()).values()) {
                if (node.online())
                    places.add(new Place(
                            ApiPath.node(node.name(), "firewall"), "the firewall of node " + node.name(), false));
                else warnOfNode(node.name());
            }
        }
        call.cluster().vms().fresh(call.context()).values().stream()
                .filter(guest -> scope.vmId() == null || scope.vmId() == guest.id())
                .forEach(guest -> places.add(new Place(
                        FirewallScope.pathOf(guest, "firewall"),
                        "the firewall of " + (guest.qemu() ? "VM " : "container ") + guest.id(),
                        true)));
        return places;
    }

    private void warnOfNode(String node) {
        call.engine().warn("Node " + node + " does not answer, so it is not known what its firewall refers to.");
    }

    private Stream<String> rules(ApiPath list, String name, Predicate<Rule> uses) {
        List<Rule> rules = Rule.allOf(rows(list));
        return IntStream.range(0, rules.size())
                .filter(at -> uses.test(rules.get(at)))
                .mapToObj(at -> "rule " + at + " of " + name);
    }

    private Stream<String> names(boolean applies, Place place, String list, String key) {
        return applies ? FirewallReads.column(rows(place.path().resolve(list)), key).stream() : Stream.empty();
    }

    private List<ObjectConfig> rows(ApiPath path) {
        return reads.findIfAllowed(path).orElse(List.of());
    }
}
