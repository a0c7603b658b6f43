package dev.pulumiproxmox.objects.firewall;

import com.google.common.base.Splitter;
import dev.pulumiproxmox.net.Cidr;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.settings.Spellings;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out whether the firewall of a node lets in a new connection to the API, as pve-firewall would. Whatever it
 * cannot tell counts as letting the connection in.
 *
 * @param read gives the rows of a path of the API, or nothing if there is no such object or it may not be read
 * @param source null if it is not known from which address the connection arrives
 */
record ApiAccess(Function<ApiPath, Optional<List<ObjectConfig>>> read, @Nullable InetAddress source) {
    private static final int PORT = 8006;

    private enum Match {
        NO,
        MAYBE,
        YES;

        static Match of(boolean certain) {
            return certain ? YES : NO;
        }
    }

    /** What shuts the connection out of a node that has this address, if anything does. */
    Optional<String> obstacle(String node, Optional<InetAddress> address) {
        ApiPath host = ApiPath.node(node, "firewall");
        ObjectConfig options = single(FirewallReads.CLUSTER.resolve("options"));
        if (options.values().getOrDefault("enable", "0").equals("0")) return Optional.empty();
        Optional<List<ObjectConfig>> hostRules = read.apply(host.resolve("rules"));
        if (hostRules.isEmpty() || "0".equals(single(host.resolve("options")).get("enable"))) return Optional.empty();
        List<ObjectConfig> rows = new ArrayList<>(hostRules.get());
        rows.addAll(read.apply(FirewallReads.CLUSTER.resolve("rules")).orElse(List.of()));
        for (Rule rule : Rule.allOf(rows).stream().flatMap(this::expanded).toList()) {
            Match match = match(rule, address);
            if (match != Match.NO && rule.get("action").equals("ACCEPT")) return Optional.empty();
            if (match == Match.YES) return Optional.of("a rule with the action " + rule.get("action"));
        }
        String policy = options.values().getOrDefault("policy_in", "DROP");
        return policy.equals("ACCEPT") || source == null || mayManage(source, node, address)
                ? Optional.empty()
                : Optional.of("the input policy " + policy);
    }

    /** A group that cannot be read may accept anything. */
    private Stream<Rule> expanded(Rule rule) {
        if (!rule.isEnabled()) return Stream.empty();
        if (!rule.isGroup()) return Stream.of(rule);
        return read
                .apply(FirewallReads.CLUSTER.resolve("groups", rule.get("action")))
                .orElse(List.of(ObjectConfig.of(Map.of("type", "in", "action", "ACCEPT"))))
                .stream()
                .map(member -> Rule.of(member.with("iface", rule.get("iface"))))
                .filter(Rule::isEnabled);
    }

    private Match match(Rule rule, Optional<InetAddress> nodeAddress) {
        // PMG is the one macro with this port.
        boolean isForApi = rule.get("type").equals("in")
                && rule.get("proto").matches("|tcp|6")
                && rule.get("macro").matches("(?i)|PMG")
                && (rule.get("dport").isEmpty()
                        || Spellings.words(rule.get("dport")).stream().anyMatch(ApiAccess::holdsPort));
        if (!isForApi) return Match.NO;
        // The node may be reached at another of its addresses.
        boolean isToNode = contains(rule.get("dest"), nodeAddress.orElse(null)) == Match.YES;
        Match from = contains(rule.get("source"), source);
        return from == Match.YES
                        && !(isToNode
                                && rule.get("iface").isEmpty()
                                && rule.get("sport").isEmpty())
                ? Match.MAYBE
                : from;
    }

    private static boolean holdsPort(String range) {
        List<String> ends = Splitter.on(':').splitToList(range);
        return range.matches("\\d{1,5}(:\\d{1,5})?")
                && Integer.parseInt(ends.get(0)) <= PORT
                && PORT <= Integer.parseInt(ends.get(ends.size() - 1));
    }

    /** After the rules, Proxmox lets in the IP set {@code management} and the node's own network. */
    private boolean mayManage(InetAddress client, String node, Optional<InetAddress> nodeAddress) {
        if (inSet(
                        read.apply(FirewallReads.CLUSTER.resolve("ipset", "management"))
                                .orElse(List.of()),
                        client)
                != Match.NO) {
            return true;
        }
        return aliasOf("local_network")
                .or(() -> FirewallReads.column(
                                read.apply(ApiPath.node(node, "network")).orElse(List.of()),
                                client instanceof Inet6Address ? "cidr6" : "cidr")
                        .stream()
                        .flatMap(cidr -> Cidr.parse(cidr).stream())
                        .filter(cidr -> nodeAddress.filter(cidr::contains).isPresent())
                        .findFirst())
                .map(network -> network.contains(client))
                .orElse(true);
    }

    private Match contains(String addresses, @Nullable InetAddress address) {
        if (addresses.matches("|0\\.0\\.0\\.0/0") && !(address instanceof Inet6Address && !addresses.isEmpty()))
            return Match.YES;
        if (address == null) return Match.MAYBE;
        FirewallAddresses.Reference reference =
                FirewallAddresses.reference(addresses).orElse(null);
        if (reference != null) {
            return (reference.isIpSet()
                            ? read.apply(FirewallReads.CLUSTER.resolve("ipset", reference.name()))
                                    .map(entries -> inSet(entries, address))
                            : aliasOf(reference.name()).map(network -> Match.of(network.contains(address))))
                    .orElse(Match.MAYBE);
        }
        return Match.of(FirewallAddresses.range(addresses)
                .map(ends -> FirewallAddresses.isInOrder(ends.get(0), address)
                        && FirewallAddresses.isInOrder(address, ends.get(1)))
                .orElseGet(() -> Spellings.words(addresses).stream()
                        .flatMap(each -> FirewallAddresses.network(each).stream())
                        .anyMatch(network -> network.contains(address))));
    }

    /** The smallest network that holds the address decides. */
    private Match inSet(List<ObjectConfig> entries, InetAddress address) {
        Match result = Match.NO;
        int longest = -1;
        for (ObjectConfig entry : entries) {
            String text = entry.values().getOrDefault("cidr", "");
            Cidr network = FirewallAddresses.network(text)
                    .or(() -> FirewallAddresses.reference(text).flatMap(alias -> aliasOf(alias.name())))
                    .orElse(null);
            if (network == null) return Match.MAYBE;
            if (network.contains(address) && network.prefix() > longest) {
                longest = network.prefix();
                result = Match.of(!Spellings.isTrue(entry.get("nomatch")));
            }
        }
        return result;
    }

    private Optional<Cidr> aliasOf(String name) {
        return Optional.ofNullable(
                        single(FirewallReads.CLUSTER.resolve("aliases", name)).get("cidr"))
                .flatMap(FirewallAddresses::network);
    }

    private ObjectConfig single(ApiPath path) {
        return read.apply(path).flatMap(rows -> rows.stream().findFirst()).orElse(ObjectConfig.EMPTY);
    }
}
