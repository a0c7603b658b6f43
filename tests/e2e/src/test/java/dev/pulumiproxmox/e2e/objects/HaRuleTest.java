package dev.pulumiproxmox.e2e.objects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.simulator.SimulatorBuilder;
import dev.pulumiproxmox.simulator.core.Release;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** HA rules, and the groups of Proxmox 8. */
class HaRuleTest extends ClusterTest {
    private static final String RESOURCES = "/cluster/ha/resources";
    private static final String RULES = "/cluster/ha/rules";
    private static final String GROUPS = "/cluster/ha/groups";

    @Override
    protected SimulatorBuilder cluster() {
        return super.cluster().haDelay(Duration.ofMillis(50));
    }

    @Test
    void aGroupStillWorksAfterTheUpgradeHasMadeItARule() {
        start(Release.PVE_8);
        stack.resource("rule", "HaRule", "{name: db, vmIds: [100, 101], nodes: {pve2: 2, pve1: 0}, strict: true}")
                .up();
        assertThat(pve.get(GROUPS + "/db").toString())
                .contains("pve2:2", "\"restricted\":1")
                .doesNotContain("comment");
        assertThat(members()).containsExactly("vm:100", "vm:101");
        stack.assertSettled();

        // Until every node is upgraded, Proxmox 9 still has the group.
        simulator.haDaemons(false);
        simulator.upgrade();
        stack.set("rule.vmIds", List.of(100, 102)).up();
        stack.assertSettled();
        simulator.haDaemons(true);
        simulator.skip(Duration.ofSeconds(1));
        stack.assertSettled();

        assertThat(stack.set("rule.nodes.pve3", 1).up().changes()).containsExactly("update rule");
        assertThat(pve.get(RULES))
                .singleElement()
                .asString()
                .contains("ha-group-db", "pve1,pve2:2,pve3:1", "vm:100,vm:102");
        stack.destroy();
        assertThat(pve.get(RULES)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Release.class)
    void ownsOnlyItsOwnGuestsAndNodes(Release release) {
        start(release);
        stack.resource("rule", "HaRule", "{name: db, vmIds: [100, 101], nodes: {pve1: 2, pve2: 1}, comment: One}")
                .up();
        if (release == Release.PVE_8) {
            pve.put(GROUPS + "/db", "nodes", "pve1:2,pve2:1,pve3");
            pve.put(RESOURCES + "/102", "group", "db");
        } else {
            pve.put(
                    RULES + "/db",
                    "type",
                    "node-affinity",
                    "nodes",
                    "pve1:2,pve2:1,pve3",
                    "resources",
                    "vm:100,vm:101,vm:102");
        }
        stack.assertSettled();

        stack.set("rule.vmIds", List.of(101))
                .remove("rule.nodes.pve1")
                .remove("rule.comment")
                .up();

        assertThat(members()).containsExactly("vm:101", "vm:102");
        assertThat(stack.output("rule.nodes"))
                .asString()
                .contains("pve2", "pve3")
                .doesNotContain("pve1");
        assertThat(stack.output("rule.comment")).isNull();
        assertThat(stack.run("destroy").errors()).contains("used by guest 102, which the program does not list");
        pve.delete(RESOURCES + "/102");
        stack.destroy();
        assertThat(pve.get(release == Release.PVE_8 ? GROUPS : RULES)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Release.class)
    @Tag("long")
    void aGuestMovesBetweenTwoRulesInOneRunButIsNeverTaken(Release release) {
        start(release);
        stack.resource("b", "HaRule", "{vmIds: [102], nodes: {pve2: 1}}")
                .resource("a", "HaRule", "{vmIds: [100, 101], nodes: {pve1: 1}}")
                .up();

        stack.set("a.vmIds", List.of(100)).set("b.vmIds", List.of(101, 102)).up("--skip-preview");
        stack.assertSettled();
        assertThat(stack.set("a.name", "renamed").up().op("a")).isEqualTo("replace");

        Run run = stack.set("b.vmIds", List.of(100, 101, 102)).failingUp();
        assertThat(run.errors())
                .containsPattern("already used in another node affinity rule|is in the HA group renamed");
        assertThat(stack.set("b.vmIds", List.of(101, 102)).up().succeeded()).isTrue();
    }

    @ParameterizedTest
    @EnumSource(Release.class)
    void aGuestInTheErrorStateLeavesItsRuleAndTheProgramInOneRun(Release release) {
        start(release);
        stack.resource("vm", "VirtualMachine", "vmId: 200")
                .resource("ha", "HaResource", "vmId: ${vm.vmId}")
                .resource("rule", "HaRule", "{name: db, vmIds: [100, '${ha.vmId}'], nodes: {pve1: 1}}")
                .up();
        simulator.haFail(200);

        stack.remove("vm").remove("ha").set("rule.vmIds", List.of(100)).up();

        assertThat(members()).containsExactly("vm:100");
        assertThat(pve.vmIds()).containsExactly(100, 101, 102);
        assertThat(pve.get(RESOURCES)).hasSize(3);
    }

    @Test
    void takesContainersBesideVms() {
        start(Release.PVE_9);
        simulator.addContainer(200, "pve1");
        stack.resource("ha", "HaResource", "vmId: 200")
                .resource("rule", "HaRule", "{name: db, vmIds: [100, 200], affinity: positive}")
                .up();

        assertThat(members()).containsExactly("ct:200", "vm:100");
        assertThat(pve.get(RESOURCES + "/ct:200").path("state").asText()).isEqualTo("stopped");
        stack.assertSettled();
        assertThat(newStack().importResource("ha", "HaResource", " CT:200").errors())
                .isEmpty();
        stack.destroy();
        assertThat(pve.get(RESOURCES)).hasSize(3);
    }

    @Test
    void thePreviewWarnsOfAGuestThatAnotherNodeRuleHas() {
        start(Release.PVE_9);
        pve.post(RULES, "rule", "theirs", "type", "node-affinity", "resources", "vm:100", "nodes", "pve1");

        assertThat(stack.resource("rule", "HaRule", "{vmIds: [100], nodes: {pve2: 1}}")
                        .preview()
                        .warnings())
                .contains("guest 100 is in the node rule theirs");
    }

    @ParameterizedTest
    @EnumSource(Release.class)
    void isImportedAndSurvivesAKillAfterEachWrite(Release release) {
        start(release);
        stack.resource("rule", "HaRule", "{name: db, vmIds: [100, 101], nodes: {pve1: 2}}");
        for (int nth = 1; upKilledAfter(stack, nth, request -> !request.method().equals("GET")); nth++) {
            stack.up();
            assertThat(members()).containsExactly("vm:100", "vm:101");
            stack.destroy();
        }

        var other = newStack();
        other.importResource("rule", "HaRule", "db");
        assertThat(other.program().at("/resources/rule/properties").toString()).contains("[100,101]", "{\"pve1\":2}");
        other.assertSettled();
    }

    @Test
    void aGuestThatIsNotInHaIsWaitedFor() {
        pve.vm(100);
        stack.resource("rule", "HaRule", "{vmIds: [100], nodes: {pve1: 1}}")
                .option("rule", "customTimeouts", Map.of("create", "1s"));

        assertThat(stack.failingUp().progress()).contains("guest 100 to be put in HA");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            PVE_9 | {vmIds: [100]}                                        | nodes: a rule has either nodes or an affinity
            PVE_9 | {vmIds: [100, 101], nodes: {pve1: 1}, affinity: positive} | affinity: a rule has either
            PVE_9 | {vmIds: [100, 100], affinity: negative}               | an affinity needs two guests
            PVE_9 | {vmIds: [100, 101], affinity: negative, strict: true} | only a rule with nodes
            PVE_9 | {vmIds: [], nodes: {pve1: 1}}                         | it names no guest
            PVE_9 | {vmIds: [99], nodes: {pve1: 1}}                       | vmIds[0]
            PVE_9 | {vmIds: [100], nodes: {pve1: -1}}                     | nodes.pve1
            PVE_9 | {vmIds: [100], nodes: {}}                             | it names no node
            PVE_9 | {vmIds: [100], nodes: {pve4: 1}}                      | the cluster has no node "pve4"
            PVE_9 | {vmIds: [100, 101, 102, 103], affinity: negative}     | 4 guests cannot be kept apart on 3 nodes
            PVE_8 | {vmIds: [100, 101], affinity: negative}               | cannot keep guests together or apart
            PVE_8 | {vmIds: [100], nodes: {pve1: 1}, enabled: false}      | cannot be disabled
            """)
    void failsInThePreview(Release release, String properties, String error) {
        start(release);

        assertThat(stack.resource("rule", "HaRule", properties).failingPreview().errors())
                .contains(error);
    }

    @Test
    void aCommentOfZeroIsNoDiff() {
        start(Release.PVE_9);

        stack.resource("rule", "HaRule", "{name: db, vmIds: [100], nodes: {pve1: 1}, comment: '0'}")
                .up();

        stack.assertSettled();
    }

    private void start(Release release) {
        useCluster(cluster().release(release));
        for (int id = 100; id < 103; id++) {
            pve.vm(id);
            pve.post(RESOURCES, "sid", id, "state", "stopped");
        }
    }

    private List<String> members() {
        List<String> grouped = pve.get(RESOURCES)
                .valueStream()
                .filter(resource -> resource.has("group"))
                .map(resource -> resource.path("sid").asText())
                .toList();
        return grouped.isEmpty()
                ? List.of(pve.get(RULES + "/db").path("resources").asText().split(",", -1))
                : grouped;
    }
}
