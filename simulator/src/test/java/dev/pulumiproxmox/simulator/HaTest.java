package dev.pulumiproxmox.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.simulator.core.Release;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the recording of HA does not show, as pve-ha-manager's source has it. */
class HaTest extends SimulatorFixture {
    private static final String RESOURCES = "/cluster/ha/resources";
    private static final String RULES = "/cluster/ha/rules";
    private static final String GROUPS = "/cluster/ha/groups";

    @Test
    void refusesANegativeRuleUntilTheManagerHasRunAndThenSpreadsTheGuests() {
        addThree();
        assertThat(outcome(() -> rule("apart", "negative 100,101,102")))
                .contains("more resources than available nodes");

        cycles(1);
        rule("apart", "negative 100,101,102");
        cycles(5);

        assertThat(nodes()).containsExactlyInAnyOrder("pve1", "pve2", "pve3");
        admin.post(admin.vmPath(100) + "/migrate", "target", nodes().get(1), "online", true);
        cycles(5);
        assertThat(nodes()).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource({"é, \uFFFD", "5% %41, 5% A", "%C3%A9, é", "0, ''"})
    void aRulesCommentIsDecodedOnItsWayIn(String sent, String kept) {
        addThree();
        rule("home", "pve3 101");

        admin.put(RULES + "/home", "type", "node-affinity", "comment", sent);

        assertThat(admin.get(RULES + "/home").path("comment").asText()).isEqualTo(kept);
    }

    @Test
    void guestsOfAPositiveRuleMoveTogetherAndShareANodeRule() {
        addThree();
        rule("close", "positive 100,101");
        admin.post(VM + "/migrate", "target", "pve2", "online", true);
        cycles(5);
        assertThat(nodes()).containsExactly("pve2", "pve2", "pve1");

        rule("home", "pve3 101");
        cycles(5);
        assertThat(nodes()).containsExactly("pve3", "pve3", "pve1");
    }

    @Test
    void withoutFailbackOnlyAStrictRuleMovesAGuest() {
        addThree();
        admin.put(RESOURCES + "/100", "failback", false);
        rule("home", "pve2:2,pve3:1 100,101");
        cycles(5);
        assertThat(nodes()).containsExactly("pve1", "pve2", "pve1");

        admin.put(RULES + "/home", "type", "node-affinity", "strict", true);
        cycles(5);
        assertThat(nodes()).containsExactly("pve2", "pve2", "pve1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            positive 100,101; positive 101,102 | negative 100,102 | shares two or more resources with a positive
            pve1 100; pve2 101                 | positive 100,101 | resources are in multiple node affinity rules
            positive 100,101; pve1 100         | pve2 101         | in at least one other node affinity rule already
            pve1 100,101                       | negative 100,101 | restricted to less nodes
            negative 100,101                   | pve1 100,101     | would restrict these to less nodes
            negative 100,101                   | pve1:2,pve2 100  | cannot be in a node affinity rule with multiple priorities
            negative 100,101                   | pve1,pve2 100,101 | accepted
            """)
    void judgesARuleByTheOthers(String existing, String added, String answer) {
        addThree();
        cycles(1);
        List<String> rules = List.of(existing.split("; ", -1));
        rules.forEach(rule -> rule("rule" + rules.indexOf(rule), rule));

        assertThat(outcome(() -> rule("added", added))).contains(answer);
    }

    @Test
    void startsThatFailEndInTheErrorStateWhichOnlyDisablingClears() {
        create("memory=64");
        simulator.faults().task("qmstart").fails("no").times(4);
        admin.post(RESOURCES, "sid", 100);
        cycles(10);

        assertThat(haState()).isEqualTo("error");
        assertThat(admin.vmPath(100)).contains("pve2");
        assertThat(outcome(() -> admin.post(admin.vmPath(100) + "/status/start")))
                .contains("exit code 255");
        assertThat(outcome(() -> admin.put(RESOURCES + "/100", "state", "stopped")))
                .contains("in error state");
        admin.put(RESOURCES + "/100", "state", "disabled");
        cycles(1);
        assertThat(haState()).isEqualTo("stopped");
        admin.put(RESOURCES + "/100", "state", "started");
        cycles(1);
        assertThat(status(100)).isEqualTo("running");
    }

    @Test
    void losesAStopThatArrivesDuringAMigration() {
        addThree();
        rule("home", "pve2 100");
        cycles(1);
        assertThat(haState()).isEqualTo("migrate");

        admin.post(admin.vmPath(100) + "/status/stop");
        cycles(5);

        assertThat(status(100)).isEqualTo("running");
    }

    @Test
    void startsRelocatesAndPurgesAContainer() {
        String template = "shared:vztmpl/debian-13-standard_13.1-2_amd64.tar.zst";
        simulator.putFile("pve1", template, new byte[] {1});
        admin.post("/nodes/pve1/lxc", "vmid", 100, "ostemplate", template, "storage", "local-lvm");
        admin.post(RESOURCES, "sid", 100);
        cycles(2);
        admin.post(RULES, "rule", "home", "type", "node-affinity", "resources", "ct:100", "nodes", "pve2");
        cycles(1);
        assertThat(haState()).isEqualTo("relocate");
        cycles(2);
        assertThat(status(100)).isEqualTo("running");

        admin.post("/nodes/pve2/lxc/100/status/shutdown");
        cycles(2);
        admin.delete("/nodes/pve2/lxc/100", "purge", true);

        assertThat(List.of(admin.get(RESOURCES), admin.get(RULES))).allMatch(list -> list.size() == 0);
    }

    @Test
    void theUpgradeTurnsGroupsIntoRules() {
        restart(Simulator.builder().release(Release.PVE_8));
        addThree();
        admin.post(GROUPS, "group", "db", "nodes", "pve2:2,pve3", "restricted", true, "nofailback", true);
        admin.post(GROUPS, "group", "empty", "nodes", "pve1");
        admin.put(RESOURCES + "/100", "group", "db");
        cycles(5);
        assertThat(nodes()).containsExactly("pve2", "pve1", "pve1");
        assertThat(outcome(() -> admin.get(RULES))).startsWith("501");
        assertThat(outcome(() -> admin.delete(GROUPS + "/db"))).contains("used by service 'vm:100'");

        simulator.upgrade();
        assertThat(admin.get(GROUPS)).hasSize(2);
        assertThat(outcome(() -> rule("early", "pve1 101"))).contains("have not been migrated yet");
        cycles(1);

        assertThat(outcome(() -> admin.get(GROUPS))).contains("migrated to rules");
        assertThat(admin.get(RULES))
                .singleElement()
                .asString()
                .contains(
                        "\"rule\":\"ha-group-db\"",
                        "\"nodes\":\"pve2:2,pve3\"",
                        "\"strict\":1",
                        "\"resources\":\"vm:100\"",
                        "Generated from HA group 'db'.");
        assertThat(admin.get(RESOURCES + "/100").toString())
                .contains("\"failback\":0")
                .doesNotContain("group");
    }

    private void addThree() {
        for (int id = 100; id < 103; id++) {
            admin.post(QEMU, "vmid", id, "start", true);
            admin.post(RESOURCES, "sid", id);
        }
    }

    /** An affinity or nodes, and then the ids of VMs. */
    private void rule(String name, String text) {
        String first = text.substring(0, text.indexOf(' '));
        String resources = text.substring(first.length() + 1).replaceAll("\\d+", "vm:$0");
        boolean ofNodes = first.startsWith("pve");
        admin.post(
                RULES,
                "rule",
                name,
                "resources",
                resources,
                "type",
                ofNodes ? "node-affinity" : "resource-affinity",
                ofNodes ? "nodes" : "affinity",
                first);
    }

    private void cycles(int count) {
        simulator.skip(Duration.ofSeconds(count));
    }

    private List<String> nodes() {
        return IntStream.range(100, 103)
                .mapToObj(id -> admin.vmPath(id).replaceAll("/nodes/|/qemu.*", ""))
                .toList();
    }

    private String haState() {
        return admin.get(admin.vmPath(100) + "/status/current").at("/ha/state").asText();
    }
}
