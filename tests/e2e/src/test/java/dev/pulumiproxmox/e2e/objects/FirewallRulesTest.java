package dev.pulumiproxmox.e2e.objects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.e2e.harness.Values;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules and options of firewalls. A rule is shown by its comment, with a minus if it is disabled. */
class FirewallRulesTest extends ClusterTest {
    private static final String CLUSTER = "/cluster/firewall";
    private static final String API = "{action: ACCEPT, protocol: tcp, port: 8006, comment: api}";

    @Test
    void putsARuleBeforeTwoGroupsAndNeverDisablesEither() {
        String groups = "{securityGroup: '${web.name}', comment: web}, {securityGroup: '${db.name}', comment: db}";
        stack.resource("web", "SecurityGroup", "{name: Web, rules: [{action: ACCEPT, macro: web}]}")
                .resource("db", "SecurityGroup", "{name: db}")
                .resource("fw", "Firewall", "rules: [" + groups + "]");
        assertThat(stack.up().warnings()).isEmpty();
        List<String> seen = watch();

        stack.resource("fw", "Firewall", "rules: [" + rule("a") + ", " + groups + "]")
                .up();

        assertThat(rules(CLUSTER)).isEqualTo("a web db");
        assertThat(seen).allMatch(list -> list.endsWith("web db"));
        stack.assertSettled();
        stack.destroy();
        assertThat(pve.get(CLUSTER + "/groups")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "0123, action: ACCEPT",
        "3210, action: ACCEPT",
        "1302, action: ACCEPT",
        "0123, securityGroup: web",
        "2031, securityGroup: web"
    })
    void eachOfManyStacksTakesItsOwnCopyOfARuleAway(String order, String rule) {
        pve.post(CLUSTER + "/groups", "group", "web");
        List<Stack> stacks = List.of(stack, newStack(), newStack(), newStack());
        stacks.forEach(each ->
                each.resource("fw", "Firewall", "rules: [{" + rule + "}]").up());

        for (int gone = 0; gone < stacks.size(); gone++) {
            assertThat(pve.get(CLUSTER + "/rules")).hasSize(stacks.size() - gone);
            Stack next = stacks.get(order.charAt(gone) - '0');
            next.assertSettled();
            next.destroy();
        }

        assertThat(pve.get(CLUSTER + "/rules")).isEmpty();
    }

    @Test
    void twoResourcesShareAListWithAStranger() {
        addByHand(CLUSTER, "x");
        stack.resource("one", "Firewall", rulesOf("a", "b"))
                .resource("two", "Firewall", rulesOf("c", "d"))
                .up();
        addByHand(CLUSTER, "y");
        assertThat(rules(CLUSTER)).isIn("y x a b c d", "y x c d a b");
        stack.assertSettled();

        stack.resource("one", "Firewall", rulesOf("b", "e", "a"))
                .resource("two", "Firewall", rulesOf("d"))
                .up();
        assertThat(rules(CLUSTER)).isIn("y x b e a d", "y x d b e a");

        stack.destroy();
        assertThat(rules(CLUSTER)).isEqualTo("y x");
    }

    @Test
    void leavesAStrangersEqualRule() {
        addByHand(CLUSTER, "a");
        stack.resource("fw", "Firewall", rulesOf("b", "a")).up();
        assertThat(rules(CLUSTER)).isEqualTo("a b a");

        pve.delete(CLUSTER + "/rules/2");
        stack.up("--refresh");
        assertThat(rules(CLUSTER)).isEqualTo("a b a");

        pve.delete(CLUSTER + "/rules/2");
        stack.destroy();
        assertThat(rules(CLUSTER)).isEqualTo("a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"one", "two"})
    void twoResourcesMayDeclareTheSameRule(String first) {
        stack.resource("one", "Firewall", rulesOf("a")).up();
        stack.resource("two", "Firewall", rulesOf("a")).up();
        assertThat(rules(CLUSTER)).isEqualTo("a a");

        stack.remove(first).up();
        assertThat(rules(CLUSTER)).isEqualTo("a");
        stack.assertSettled();

        stack.destroy();
        assertThat(rules(CLUSTER)).isEmpty();
    }

    @Test
    void repairsRulesThatWereMovedDisabledOrDeleted() {
        stack.resource("fw", "Firewall", rulesOf("a", "b", "c", "d")).up();
        pve.delete(CLUSTER + "/rules/3");
        pve.put(CLUSTER + "/rules/1", "enable", 0);
        pve.put(CLUSTER + "/rules/2", "moveto", 0);

        assertThat(stack.up("--refresh").op("fw")).isEqualTo("update");

        assertThat(rules(CLUSTER)).isEqualTo("a b c d");
    }

    @Test
    void goesOnWhenAStrangerAddsARuleBetweenTwoWrites() {
        addByHand(CLUSTER, "x");
        simulator.faults().on("PUT", ".*/rules/0").before(() -> addByHand(CLUSTER, "y"));

        stack.resource("fw", "Firewall", rulesOf("a", "b")).up();

        assertThat(rules(CLUSTER)).isEqualTo("y x a b");
    }

    @Test
    void takesBackARuleThatProxmoxStoresOtherwise() {
        simulator
                .faults()
                .on("POST", ".*/rules")
                .nth(2)
                .after(() -> pve.put(CLUSTER + "/rules/0", "comment", "altered"));

        assertThat(stack.resource("fw", "Firewall", rulesOf("a")).failingUp().errors())
                .contains("rules[0]: Proxmox does not store this rule as it was sent");

        stack.destroy();
        assertThat(rules(CLUSTER)).isEmpty();
    }

    @Test
    void neverDoublesARuleThoughEveryReplyIsLost() {
        addByHand(CLUSTER, "a");
        simulator
                .faults()
                .on(request -> request.isWrite() && request.path().contains("/rules"))
                .always()
                .loseReply();

        stack.resource("fw", "Firewall", rulesOf("a", "b")).up();
        assertThat(rules(CLUSTER)).isEqualTo("a a b");

        stack.destroy();
        assertThat(rules(CLUSTER)).isEqualTo("a");
    }

    @Test
    @Tag("long")
    void resumesACreateAndAnUpdateThatAreKilledAtAnyWrite() {
        addByHand(CLUSTER, "a");
        boolean killed = true;
        for (int nth = 1; killed; nth++) {
            stack.resource("fw", "Firewall", rulesOf("a", "b")).set("fw.inputPolicy", "REJECT");
            killed = upKilledAfter(stack, nth, LoggedRequest::isWrite);
            stack.up("--skip-preview");
            assertThat(settledRules()).as("create, write %d", nth).isEqualTo("a a b");

            stack.resource("fw", "Firewall", rulesOf("b", "c", "a"));
            killed |= upKilledAfter(stack, nth, LoggedRequest::isWrite);
            stack.up("--skip-preview");
            assertThat(settledRules()).as("update, write %d", nth).isEqualTo("a b c a");

            stack.destroy();
            assertThat(rules(CLUSTER)).as("write %d", nth).isEqualTo("a");
            assertThat(pve.get(CLUSTER + "/options").has("policy_in"))
                    .as("write %d", nth)
                    .isFalse();
        }
    }

    @Test
    void takesBackWhatAKilledRunAddedIfTheProgramNoLongerWantsIt() {
        stack.resource("fw", "Firewall", rulesOf("a", "b")).set("fw.enabled", true);
        upKilledBeforeSaving(stack, "fw");

        stack.resource("fw", "Firewall", rulesOf("b")).set("fw.enabled", true).up();
        assertThat(rules(CLUSTER)).isEqualTo("b");

        stack.destroy();
        assertThat(pve.get(CLUSTER + "/options").has("enable")).isFalse();
    }

    @Test
    void isOnOnlyWhileTheRuleForTheApiIsInForce() {
        List<String> whileOn = new ArrayList<>();
        simulator.requests().listen(request -> {
            if (request.isWrite()
                    && pve.get(CLUSTER + "/options").path("enable").asBoolean()) whileOn.add(rules(CLUSTER));
        });

        stack.resource("fw", "Firewall", "{enabled: true, rules: [" + API + ", {action: DROP, comment: rest}]}")
                .up();
        stack.destroy();

        assertThat(whileOn).isNotEmpty().allMatch(list -> list.endsWith("api rest"));
        assertThat(rules(CLUSTER)).isEmpty();
    }

    @Test
    void doesNotShutTheApiOut() {
        stack.resource("api", "SecurityGroup", "{name: api, rules: [" + API + "]}")
                .resource("fw", "Firewall", "{enabled: true, rules: [{securityGroup: '${api.name}'}, {action: DROP}]}")
                .up();
        simulator.requests().clear();

        assertThat(stack.remove("api.rules").failingPreview().errors())
                .contains("would cut the provider off", "allowLockout");
        stack.failingUp("--skip-preview");
        assertThat(simulator.requests().writes()).isEmpty();

        stack.resource("api", "SecurityGroup", "{name: api, rules: [" + API + "]}")
                .resource(
                        "node",
                        "Firewall",
                        "{node: pve2, rules: [{action: REJECT, protocol: tcp, source: 192.0.2.0/24}]}");
        assertThat(stack.failingPreview().errors()).contains("on node pve2", "from 192.0.2.11");
        stack.set("node.allowLockout", true).up();
    }

    @Test
    void reachesAVmByItsIdAlone() {
        pve.post("/nodes/pve2/qemu", "vmid", 300);

        stack.resource("fw", "Firewall", rulesOf("a")).set("fw.vmId", 300).up();
        assertThat(rules("/nodes/pve2/qemu/300/firewall")).isEqualTo("a");

        pve.post("/nodes/pve2/qemu/300/migrate", "target", "pve3");
        stack.assertSettled();
        assertThat(stack.set("fw.vmId", 301).failingPreview().errors())
                .contains("vmId: the cluster has no VM or container 301");
        stack.failingUp("--skip-preview");
        assertThat(rules("/nodes/pve1/qemu/301/firewall")).isEmpty();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({"a new id, '${vm.vmId}', false", "the same id, '${vm.vmId}', true", "a literal id, 400, true"})
    void followsAVmThatIsReplaced(String name, String vmId, boolean isFixed) {
        stack.resource("vm", "VirtualMachine", isFixed ? "{vmId: 400, started: false}" : "started: false")
                .resource("alias", "FirewallAlias", "{vmId: '" + vmId + "', name: me, cidr: 192.0.2.50}")
                .resource(
                        "fw",
                        "Firewall",
                        "{vmId: '" + vmId
                                + "', enabled: true, rules: [{action: ACCEPT, destination: guest/me, comment: a}]}")
                .option("vm", "deleteBeforeReplace", isFixed)
                .option("alias", "dependsOn", List.of("${vm}"))
                .option("fw", "dependsOn", List.of("${vm}", "${alias}"));
        assertThat(stack.up().warnings()).as(name).isEmpty();

        stack.up("--replace=vm");

        String firewall = pve.path(stack.number("vm.vmId")) + "/firewall";
        assertThat(rules(firewall)).isEqualTo("a");
        assertThat(pve.get(firewall + "/options").path("enable").asBoolean()).isTrue();
        stack.assertSettled();
        stack.destroy();
        assertThat(pve.vmIds()).isEmpty();
    }

    @Test
    void reachesAContainerByItsIdAlone() {
        simulator.addContainer(300, "pve2");

        stack.resource("fw", "Firewall", rulesOf("a")).set("fw.vmId", 300).up();

        assertThat(simulator.requests().writes()).isNotEmpty().allMatch(request -> request.path()
                .startsWith("/nodes/pve2/lxc/300/firewall/"));
        assertThat(rules("/nodes/pve2/lxc/300/firewall")).isEqualTo("a");
    }

    @Test
    void leavesAloneAVmThatHasTakenTheId() {
        pve.vm(300);
        stack.resource("fw", "Firewall", rulesOf("a")).set("fw.vmId", 300).up();
        pve.delete(pve.path(300));
        pve.vm(300);
        addByHand(pve.path(300) + "/firewall", "a");

        stack.destroy();

        assertThat(rules(pve.path(300) + "/firewall")).isEqualTo("a");
    }

    @Test
    void keepsItsRulesAndOptionsWhenItIsReplacedOrRenamed() {
        stack.resource("fw", "Firewall", rulesOf("a", "b"))
                .set("fw.enabled", true)
                .up();

        stack.up("--replace=fw");
        assertThat(rules(CLUSTER)).isEqualTo("a b");
        stack.remove("fw")
                .resource("other", "Firewall", rulesOf("a", "b"))
                .set("other.enabled", true)
                .up();

        assertThat(rules(CLUSTER)).isEqualTo("a b");
        stack.assertSettled();
        stack.remove("other.rules").up();
        assertThat(rules(CLUSTER)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"'{}', /cluster", "node: pve2, /nodes/pve2", "vmId: 300, /nodes/pve1/qemu/300"})
    void leavesNothingBehindAfterARenameAndAReplacement(String scope, String owner) {
        pve.vm(300);
        pve.post(CLUSTER + "/groups", "group", "web");
        String firewall = owner + "/firewall";
        Object rules = Values.yaml("[{securityGroup: web}, {action: ACCEPT, log: info, comment: a}]");
        stack.resource("fw", "Firewall", scope)
                .set("fw.enabled", true)
                .set("fw.rules", rules)
                .up();

        stack.remove("fw")
                .resource("other", "Firewall", scope)
                .set("other.enabled", true)
                .set("other.rules", rules)
                .up();
        stack.assertSettled();
        assertThat(stack.text("other.rules[1].comment")).isEqualTo("a");
        stack.up("--replace=other");
        stack.remove("other.enabled").up();
        assertThat(pve.get(firewall + "/options").has("enable")).isFalse();

        stack.destroy();
        assertThat(pve.get(firewall + "/rules")).isEmpty();
        assertThat(pve.get(CLUSTER + "/aliases")).isEmpty();
        assertThat(pve.get(pve.path(300) + "/firewall/aliases")).isEmpty();
    }

    @Test
    void keepsAnOptionThatMovesToAnotherResource() {
        stack.resource("one", "Firewall", "inputPolicy: REJECT").up();

        stack.resource("two", "Firewall", "inputPolicy: REJECT")
                .remove("one.inputPolicy")
                .option("one", "dependsOn", List.of("${two}"))
                .up();
        stack.assertSettled();

        stack.destroy();
        assertThat(pve.get(CLUSTER + "/options").has("policy_in")).isFalse();
    }

    @Test
    void aDestroyRestoresAnOptionThatTwoResourcesDeclare() {
        stack.resource("one", "Firewall", "inputPolicy: REJECT").up();
        stack.resource("two", "Firewall", "inputPolicy: REJECT")
                .option("one", "dependsOn", List.of("${two}"))
                .up();

        stack.destroy();

        assertThat(pve.get(CLUSTER + "/options").has("policy_in")).isFalse();
    }

    @Test
    void leavesAloneAContainerThatHasTakenTheId() {
        String template = "shared:vztmpl/debian-13.tar.zst";
        simulator.putFile("pve1", template, new byte[] {1});
        Object[] container = {"vmid", 300, "ostemplate", template, "rootfs", "local-lvm:4"};
        pve.post("/nodes/pve1/lxc", container);
        stack.resource("fw", "Firewall", rulesOf("a")).set("fw.vmId", 300).up();
        pve.put(pve.path(300) + "/config", "hostname", "renamed", "net0", "name=eth0,bridge=vmbr0");
        stack.assertSettled();
        pve.delete(pve.path(300));
        pve.post("/nodes/pve1/lxc", container);
        addByHand(pve.path(300) + "/firewall", "a");

        stack.destroy();

        assertThat(rules(pve.path(300) + "/firewall")).isEqualTo("a");
    }

    @Test
    void checksTheRulesOfAGuestThatHasNoIdYet() {
        stack.resource("vm", "VirtualMachine", "started: false")
                .resource(
                        "fw",
                        "Firewall",
                        "{vmId: '${vm.vmId}', rules: [{action: ACCEPT, macro: SHH, source: inherited}]}");

        assertThat(stack.failingPreview().errors())
                .contains("Proxmox has no such macro")
                .doesNotContain("inherited");
    }

    @Test
    void keepsAnImportedRuleThatLeavesTheProgram() {
        List.of("c", "b", "a").forEach(name -> addByHand(CLUSTER, name));
        stack.importResource("fw", "Firewall", "cluster");
        stack.up();

        assertThat(stack.resource("fw", "Firewall", rulesOf("a", "c", "d")).up().warnings())
                .contains("rules: fw keeps what it had when it was imported");

        assertThat(rules(CLUSTER)).isEqualTo("a b c d");
        assertThat(stack.preview().warnings()).isEmpty();
        stack.assertSettled();
    }

    @Test
    void ownsOfAnImportOnlyWhatTheProgramDeclares() {
        List.of("c", "b", "a").forEach(name -> addByHand(CLUSTER, name));
        pve.put(CLUSTER + "/options", "policy_in", "REJECT");
        assertThat(stack.importResource("fw", "Firewall", "cluster").errors()).isEmpty();
        assertThat(stack.program().at("/resources/fw/properties/rules/0"))
                .isEqualTo(Values.yaml("{direction: in, action: ACCEPT, comment: a}"));

        assertThat(stack.resource("fw", "Firewall", rulesOf("a", "b")).up().changes())
                .isEmpty();
        stack.resource("fw", "Firewall", rulesOf("a", "d")).up();
        assertThat(rules(CLUSTER)).isEqualTo("a d c");

        stack.destroy();
        assertThat(rules(CLUSTER)).isEqualTo("a c");
        assertThat(pve.get(CLUSTER + "/options").path("policy_in").asText()).isEqualTo("REJECT");
    }

    @Test
    void takesARuleAsPeopleTypeIt() {
        stack.resource(
                        "fw",
                        "Firewall",
                        "rules: [{direction: IN, action: accept, protocol: TCP, port: '80, 8000-8010', source: '192.0.2.1 , 10.0.0.0/8', comment: \" é #1 \\n\"}, {action: DROP, macro: ssh}]")
                .up();

        assertThat(pve.get(CLUSTER + "/rules/0").path("dport").asText()).isEqualTo("80,8000:8010");
        stack.assertSettled();
        assertThat(stack.resource(
                                "fw",
                                "Firewall",
                                "rules: [{action: ACCEPT, protocol: tcp, port: '8000:8010,80', source: '10.0.0.0/8,192.0.2.1/32', comment: 'é #1'}, {action: DROP, macro: SSH, log: nolog}]")
                        .preview()
                        .changes())
                .isEmpty();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            rules: [{port: 22}]                                            | rules[0].action: a rule needs an action
            rules: [{action: DROP, port: 22}]                              | rules[0].port: it needs a protocol that has ports
            rules: [{action: DROP, protocol: tcp, port: 0}]                | cannot store the port 0
            rules: [{action: DROP, protocol: tcp, port: '90:80'}]          | it is not a list of ports
            rules: [{action: DROP, protocol: tcpp}]                        | Did you mean "tcp"?
            rules: [{action: DROP, source: 10.0.0.1/8}]                    | has host bits set
            rules: [{action: DROP, source: '::1', protocol: icmp}]         | it mixes IPv4 and IPv6
            rules: [{action: DROP, source: +nope}]                         | rules[0].source: there is no IP set "nope"
            rules: [{action: DROP, macro: SHH}]                            | Proxmox has no such macro
            rules: [{action: DROP, macro: SSH, protocol: tcp, port: 2222}] | rules[0].macro: a macro brings its own
            rules: [{action: DROP, macro: SSH, protocol: udp}]             | rules[0].macro: a macro brings its own
            rules: [{securityGroup: nope}]                                 | has no security group "nope"
            rules: [{securityGroup: web, protocol: tcp}]                   | a rule with securityGroup cannot have it
            {vmId: 100, rules: [{action: DROP, networkInterface: eth0}]}   | a guest's rule names a slot
            {vmId: 100, node: pve1}                                        | found by vmId alone
            {node: pve1, inputPolicy: DROP}                                | the firewall of a node has no such option
            node: pve9                                                     | the cluster has no node "pve9"
            """)
    void refusesInThePreview(String properties, String error) {
        assertThat(stack.resource("fw", "Firewall", properties).failingPreview().errors())
                .contains(error);
    }

    @Test
    void namesThePrivilegesThatATokenLacks() {
        pve.vm(300);
        stack.env("PROXMOX_VE_API_TOKEN", simulator.token("narrow", "/storage", "PVEAuditor"))
                .resource("fw", "Firewall", rulesOf("a"))
                .set("fw.vmId", 300);

        String errors = stack.failingPreview().errors();
        assertThat(errors).contains("lacks VM.Audit, VM.Config.Network on /vms/300.");
        runCommandsIn(errors);
        stack.up();

        assertThat(rules(pve.path(300) + "/firewall")).isEqualTo("a");
    }

    @Test
    @Tag("cli")
    void makesAVmItsBridgeAndItsFirewallThroughTheCli() {
        Stack cli = cli().resource("lab", "Bridge", "{node: pve1, name: vmbr1}")
                .resource(
                        "vm",
                        "VirtualMachine",
                        "{node: pve1, networks: {net0: {bridge: '${lab.name}', firewall: true}}}")
                .resource("fw", "Firewall", rulesOf("a", "b"))
                .set("fw.vmId", "${vm.vmId}");

        assertThat(cli.up().warnings()).isEmpty();
        assertThat(rules(pve.path(100) + "/firewall")).isEqualTo("a b");
        assertThat(pve.get("/nodes/pve1/network/vmbr1").has("comments")).isFalse();
        assertThat(cli.preview("--refresh").changes()).isEmpty();

        cli.destroy();
        assertThat(pve.get("/nodes/pve1/network").findValuesAsText("iface")).doesNotContain("vmbr1");
    }

    private static String rule(String comment) {
        return "{action: ACCEPT, comment: " + comment + "}";
    }

    private static String rulesOf(String... comments) {
        return Stream.of(comments).map(FirewallRulesTest::rule).collect(Collectors.joining(", ", "rules: [", "]"));
    }

    private void addByHand(String firewall, String comment) {
        pve.post(firewall + "/rules", "type", "in", "action", "ACCEPT", "enable", 1, "comment", comment);
    }

    private String rules(String firewall) {
        return pve.get(firewall + "/rules")
                .valueStream()
                .map(rule ->
                        rule.path("comment").asText() + (rule.path("enable").asBoolean() ? "" : "-"))
                .collect(Collectors.joining(" "));
    }

    /** A kill after the result was saved may leave a mark, which goes with the next write. */
    private String settledRules() {
        return rules(CLUSTER).replaceAll("Pulumi is still changing .*?]- ", "");
    }

    /** The cluster's rules after each write from now on. */
    private List<String> watch() {
        List<String> seen = Collections.synchronizedList(new ArrayList<>());
        simulator.requests().listen(request -> {
            if (request.isWrite()) seen.add(rules(CLUSTER));
        });
        return seen;
    }
}
