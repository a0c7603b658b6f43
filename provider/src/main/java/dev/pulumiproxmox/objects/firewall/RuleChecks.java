package dev.pulumiproxmox.objects.firewall;

import com.google.common.base.Splitter;
import dev.pulumiproxmox.net.Cidr;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Spelling;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Spellings;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The checks of {@code rules} that need no request. */
final class RuleChecks {
    private static final List<String> WITH_PORTS = Spellings.words("tcp udp udplite dccp sctp 6 17 136 33 132");
    private static final List<String> PROTOCOLS = Spellings.words(
            """
            ip hopopt icmp igmp ggp ipencap st tcp egp igp pup udp hmp xns-idp rdp iso-tp4 dccp xtp ddp idpr-cmtp ipv6
            ipv6-route ipv6-frag idrp rsvp gre esp ah skip ipv6-icmp icmpv6 ipv6-nonxt ipv6-opts rspf vmtp eigrp ospf
            ax.25 ipip etherip encap pim ipcomp vrrp l2tp isis sctp fc mobility-header udplite mpls-in-ip manet hip shim6
            wesp rohc ethernet mptcp""");
    private static final List<String> ICMP_TYPES = Spellings.words(
            """
            any echo-reply echo-request destination-unreachable network-unreachable host-unreachable protocol-unreachable
            port-unreachable fragmentation-needed source-route-failed network-unknown host-unknown network-prohibited
            host-prohibited TOS-network-unreachable TOS-host-unreachable communication-prohibited host-precedence-violation
            precedence-cutoff source-quench redirect network-redirect host-redirect TOS-network-redirect TOS-host-redirect
            router-advertisement router-solicitation time-exceeded ttl-zero-during-transit ttl-zero-during-reassembly
            parameter-problem ip-header-bad required-option-missing timestamp-request timestamp-reply address-mask-request
            address-mask-reply""");
    private static final List<String> ICMPV6_TYPES = Spellings.words(
            """
            destination-unreachable no-route communication-prohibited beyond-scope address-unreachable port-unreachable
            failed-policy reject-route packet-too-big time-exceeded ttl-zero-during-transit ttl-zero-during-reassembly
            parameter-problem bad-header unknown-header-type unknown-option echo-request echo-reply router-solicitation
            router-advertisement neighbor-solicitation neighbour-solicitation neighbor-advertisement
            neighbour-advertisement redirect""");
    private static final List<String> WITH_A_GROUP = List.of("securityGroup", "networkInterface", "enabled", "comment");

    /** What holds the rules. */
    enum Holder {
        HOST,
        GUEST,
        GROUP
    }

    private final Value item;
    private final Rule rule;
    private final PropertyPath path;
    private final Problems problems;
    private final Set<Integer> ipVersions = new HashSet<>();

    private RuleChecks(Value item, PropertyPath path, Problems problems) {
        this.item = item;
        this.rule = RulesPart.ruleOf(item);
        this.path = path;
        this.problems = problems;
    }

    static void check(Props<?> inputs, Holder holder, Problems problems) {
        Objects.requireNonNullElse(inputs.at(RulesPart.PATH), Value.Fields.EMPTY)
                .children()
                .forEach((index, item) -> {
                    if (item instanceof Value.Fields)
                        new RuleChecks(item, RulesPart.PATH.child(index), problems).check(holder);
                });
    }

    private void check(Holder holder) {
        if (has("securityGroup")) {
            refuseIf(
                    holder == Holder.GROUP,
                    "securityGroup",
                    "a security group cannot include another",
                    "Put both in the rules of a Firewall");
            item.children()
                    .keySet()
                    .forEach(name -> refuseIf(
                            !WITH_A_GROUP.contains(name),
                            name,
                            "a rule with securityGroup cannot have it",
                            "Remove it, or put it in the group's rules"));
        } else {
            refuseIf(
                    !has("action"),
                    "action",
                    "a rule needs an action or a securityGroup",
                    "Add ACCEPT, DROP or REJECT");
            checkProtocol();
            checkAddresses("source", rule.get("source"), holder);
            checkAddresses("destination", rule.get("dest"), holder);
            if (ipVersions.size() > 1) problems.error(path, "it mixes IPv4 and IPv6", "Write one rule for each");
        }
        boolean forwards = rule.get("type").equals("forward");
        refuseIf(forwards && holder == Holder.GUEST, "direction", "a guest has no forward rules", "Use in or out");
        refuseIf(
                forwards && rule.get("action").equals("REJECT"),
                "action",
                "Proxmox cannot reject forwarded traffic",
                "Use DROP");
        refuseIf(
                holder == Holder.GROUP && has("networkInterface"),
                "networkInterface",
                "a security group's rule cannot have one",
                "Put it on the rule that includes the group");
        refuseIf(
                holder == Holder.GUEST && !rule.get("iface").matches("(net\\d+)?"),
                "networkInterface",
                "a guest's rule names a slot",
                "Use one such as net0");
    }

    private void checkProtocol() {
        String protocol = rule.get("proto");
        refuseIf(
                !protocol.matches("\\d{0,3}") && !PROTOCOLS.contains(protocol),
                "protocol",
                "Proxmox knows no such protocol",
                Spelling.suggest(protocol, PROTOCOLS, "Use a name such as tcp, udp or icmp, or leave it out for all"));
        boolean isIcmp = protocol.matches("icmp|icmpv6|ipv6-icmp");
        if (isIcmp) ipVersions.add(protocol.equals("icmp") ? 4 : 6);
        boolean isKnown = !protocol.isEmpty() || !has("protocol");
        List<String> types = protocol.equals("icmp") ? ICMP_TYPES : ICMPV6_TYPES;
        String type = rule.get("icmp-type");
        refuseIf(
                has("icmpType") && isKnown && !isIcmp,
                "icmpType",
                "it needs the protocol icmp or ipv6-icmp",
                "Set protocol");
        refuseIf(
                isIcmp && !type.isEmpty() && !types.contains(type),
                "icmpType",
                protocol + " has no such type",
                Spelling.suggest(type, types, "Use a name such as echo-request"));
        Map.of("port", rule.get("dport"), "sourcePort", rule.get("sport")).forEach((name, ports) -> {
            // Older releases of Proxmox kept the ICMP type in the port, and imported rules may still do so.
            if (ports.isEmpty() || (isIcmp && name.equals("port") && type.isEmpty() && types.contains(ports))) return;
            refuseIf(
                    isKnown && !WITH_PORTS.contains(protocol),
                    name,
                    "it needs a protocol that has ports",
                    "Set protocol to tcp or udp");
            checkPorts(name, ports);
        });
    }

    private void checkPorts(String name, String ports) {
        int numbers = 0;
        for (String port : Spellings.words(ports)) {
            List<Integer> ends = port.matches("\\d{1,5}(:\\d{1,5})?")
                    ? Splitter.on(':').splitToStream(port).map(Integer::valueOf).toList()
                    : List.of();
            numbers += ends.size();
            boolean isValid = ends.isEmpty()
                    ? port.matches("[a-z][\\w-]*")
                    : ends.get(0) <= ends.get(ends.size() - 1) && ends.get(ends.size() - 1) <= 65_535;
            refuseIf(
                    !isValid,
                    name,
                    "it is not a list of ports",
                    "Give numbers up to 65535, rising ranges or service names, such as 22,8000:8010");
        }
        // Proxmox would drop it, and the rule would match every port.
        refuseIf(ports.equals("0"), name, "Proxmox cannot store the port 0 alone", "Leave it out for all ports");
        refuseIf(
                numbers > 15,
                name,
                "Proxmox takes 15 numbers at most, of which a range is two",
                "Divide them among several rules");
    }

    private void checkAddresses(String name, String list, Holder holder) {
        Optional<FirewallAddresses.Reference> reference = FirewallAddresses.reference(list);
        refuseIf(
                holder == Holder.HOST
                        && reference
                                .filter(found -> found.scope().equals("guest"))
                                .isPresent(),
                name,
                "only a guest's rules can use guest/",
                "Use dc/");
        if (reference.isPresent()) return;
        refuseIf(list.length() > 512, name, "it is longer than 512 characters", "Put the addresses in an IpSet");
        for (String address : Spellings.words(list)) {
            Optional<Cidr> network = FirewallAddresses.network(address);
            if (network.isEmpty() && FirewallAddresses.range(list).isEmpty()) {
                refuseIf(
                        true,
                        name,
                        "it is not a list of addresses and networks, one range, one alias or one IP set",
                        "Give a value such as 192.0.2.0/24, office or +admins");
                return;
            }
            ipVersions.add(address.contains(":") ? 6 : 4);
            refuseIf(
                    network.filter(cidr -> !cidr.equals(cidr.network())).isPresent(),
                    name,
                    "a network in it has host bits set",
                    "Give the network's first address, or drop the prefix to mean one host");
        }
    }

    private boolean has(String name) {
        return item.children().containsKey(name);
    }

    private void refuseIf(boolean refused, String name, String cause, String fix) {
        if (refused) problems.error(path.child(name), cause, fix);
    }
}
