package dev.pulumiproxmox.e2e.objects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Aliases, IP sets and security groups. */
class FirewallNamesTest extends ClusterTest {
    private static final String CLUSTER = "/cluster/firewall";

    @Test
    void proxmoxsSpellingOfAVmsEntriesIsNoDiff() {
        stack.resource("vm", "VirtualMachine", "started: false")
                .resource(
                        "set",
                        "IpSet",
                        "{vmId: '${vm.vmId}', name: Peers, entries: [{cidr: 192.0.2.5/32}, {cidr: 10.1.2.3/8}, {cidr: '2001:DB8:0::1/64'}]}");

        assertThat(stack.up().warnings()).isEmpty();

        assertThat(entries(pve.path(100) + "/firewall/ipset/peers"))
                .containsExactly("10.0.0.0/8", "192.0.2.5", "2001:db8::/64");
        assertThat(pve.get(CLUSTER + "/ipset")).isEmpty();
        stack.assertSettled();
    }

    @Test
    void aRuleThatProxmoxDropsIsNamed() {
        pve.post(CLUSTER + "/aliases", "name", "v6", "cidr", "fd00::/8");
        stack.resource("fw", "Firewall", "rules: [{action: ACCEPT, source: 10.0.0.0/8, destination: dc/v6}]");

        assertThat(stack.failingUp().errors()).contains("rules[0]: Proxmox accepted this rule, and then dropped it.");

        stack.destroy();
        assertThat(pve.get(CLUSTER + "/rules")).isEmpty();
    }

    @Test
    void makesAnAliasBeforeWhatNamesItAndRemovesItAfter() {
        stack.resource("fw", "Firewall", "rules: [{securityGroup: web}]")
                .resource("group", "SecurityGroup", "{name: web, rules: [{action: ACCEPT, source: +dc/Admins}]}")
                .resource("set", "IpSet", "{name: Admins, entries: [{cidr: dc/Office}]}")
                .resource("alias", "FirewallAlias", "{name: Office, cidr: 192.0.2.7/32}");
        assertThat(stack.up().warnings()).isEmpty();
        stack.assertSettled();
        simulator.requests().clear();

        stack.destroy();

        assertThat(simulator.requests().writes())
                .map(request -> request.path().replace(CLUSTER, ""))
                .containsExactly("/rules/0", "/groups/web/0", "/groups/web", "/ipset/admins", "/aliases/Office");
    }

    @ParameterizedTest(name = "{0} in {2}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            FirewallAlias | {name: it, cidr: 192.0.2.1} | /cluster/firewall/rules             | type=in action=DROP dest=IT     | rule 0 of the cluster's firewall
            FirewallAlias | {name: it, cidr: 192.0.2.1} | /cluster/firewall/ipset/theirs      | cidr=dc/it                      | the IP set theirs in the cluster's firewall
            IpSet         | {name: it}                  | /nodes/pve2/firewall/rules          | type=in action=DROP source=+it  | rule 0 of the firewall of node pve2
            IpSet         | {name: it}                  | /cluster/firewall/ipset/it          | cidr=10.0.0.1                   | its entry 10.0.0.1, which the program does not declare
            IpSet         | {name: it, vmId: 300}       | /nodes/pve1/qemu/300/firewall/rules | type=in action=DROP source=+it  | rule 0 of the firewall of VM 300
            SecurityGroup | {name: it}                  | /nodes/pve1/qemu/300/firewall/rules | type=group action=it            | rule 0 of the firewall of VM 300
            SecurityGroup | {name: it}                  | /cluster/firewall/groups/it         | type=in action=DROP             | its rule 0, which the program does not declare
            """)
    void isNotDeletedWhileItIsUsed(String type, String properties, String path, String parameters, String user) {
        pve.vm(300);
        pve.post(CLUSTER + "/ipset", "name", "theirs");
        stack.resource("it", type, properties).up();
        pve.post(path, (Object[]) parameters.split("[ =]", -1));
        simulator.requests().clear();

        assertThat(stack.remove("it").failingUp().errors()).contains("it is used by " + user);
        assertThat(simulator.requests().writes()).isEmpty();
    }

    @Test
    void aGuestsOwnAliasOfThatNameIsAnother() {
        String firewall = pve.path(pve.vm(300)) + "/firewall";
        stack.resource("it", "FirewallAlias", "{name: office, cidr: 192.0.2.1}").up();
        pve.post(firewall + "/aliases", "name", "office", "cidr", "10.0.0.1");
        pve.post(firewall + "/rules", "type", "in", "action", "DROP", "source", "office");

        stack.destroy();

        assertThat(pve.get(CLUSTER + "/aliases")).isEmpty();
    }

    @Test
    void changesItsEntriesFromTheSmallestNetworkAndLeavesAStrangers() {
        stack.resource("set", "IpSet", "{name: admins, entries: [{cidr: 10.0.0.0/8}, {cidr: 10.0.0.1, noMatch: true}]}")
                .up();
        pve.post(CLUSTER + "/ipset/admins", "cidr", "198.51.100.1");
        stack.assertSettled();
        simulator.requests().clear();

        stack.resource(
                        "set",
                        "IpSet",
                        "{name: admins, entries: [{cidr: 172.16.0.0/12}, {cidr: 172.16.0.1, noMatch: true}]}")
                .up();

        assertThat(simulator.requests().writes())
                .map(request ->
                        request.params().getOrDefault("cidr", request.path().replace(CLUSTER + "/ipset/admins/", "-")))
                .containsExactly("172.16.0.1", "172.16.0.0/12", "-10.0.0.0/8", "-10.0.0.1");
        assertThat(entries(CLUSTER + "/ipset/admins")).contains("198.51.100.1");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            SecurityGroup | {name: it, comment: c, rules: [{action: DROP}]}     | groups  | groups/it
            IpSet         | {name: it, comment: c, entries: [{cidr: 10.0.0.1}]} | ipset   | ipset/it
            FirewallAlias | {name: it, comment: c, cidr: 10.0.0.1}              | aliases | aliases
            """)
    void isResumedAfterAKillAndOtherwiseNeverAdopted(String type, String properties, String list, String content) {
        stack.resource("it", type, properties);
        upKilledBeforeSaving(stack, "it");

        assertThat(newStack().resource("it", type, properties).failingUp().errors())
                .contains("pulumi import proxmox:index:" + type + " it 'it'");
        stack.up();

        assertThat(pve.get(CLUSTER + "/" + list).findValuesAsText("comment")).containsExactly("c");
        assertThat(pve.get(CLUSTER + "/" + content)).hasSize(1);
        stack.destroy();
        assertThat(pve.get(CLUSTER + "/" + list)).isEmpty();
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            SecurityGroup | rules: [{securityGroup: other}]                  | a security group cannot include another
            SecurityGroup | rules: [{action: DROP, networkInterface: vmbr0}] | rules[0].networkInterface
            IpSet         | entries: [{cidr: 0.0.0.0/0}]                     | no prefix of 0
            IpSet         | entries: [{cidr: guest/me}]                      | an alias that this set can see
            IpSet         | entries: [{cidr: office}]                        | there is no firewall alias
            IpSet         | entries: [{cidr: 10.0.0.1}, {cidr: 10.0.0.1/32}] | an earlier entry has the same cidr
            IpSet         | vmId: 999                                        | the cluster has no VM or container 999
            FirewallAlias | cidr: 10.0.0.1/33                                | it is not an address or a network
            """)
    void refusesInThePreview(String type, String properties, String error) {
        assertThat(stack.resource("it", type, "{name: it, " + properties + "}")
                        .failingPreview()
                        .errors())
                .contains(error);
    }

    private List<String> entries(String set) {
        return pve.get(set).findValuesAsText("cidr");
    }
}
