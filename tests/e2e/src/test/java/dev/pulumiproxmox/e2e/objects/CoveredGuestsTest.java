package dev.pulumiproxmox.e2e.objects;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.simulator.SimulatorBuilder;
import dev.pulumiproxmox.simulator.core.Release;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Guests with HA, a rule and a backup job in one program, which stay covered when a guest is replaced. */
class CoveredGuestsTest extends ClusterTest {
    private static final String RESOURCES = "/cluster/ha/resources";
    private static final String RULES = "/cluster/ha/rules";
    private static final String JOBS = "/cluster/backup";

    @Override
    protected SimulatorBuilder cluster() {
        return super.cluster().haDelay(Duration.ofMillis(50));
    }

    @ParameterizedTest
    @ValueSource(strings = {"'${a.vmId}', '${b.vmId}'", "'${aHa.vmId}', '${bHa.vmId}'", "100, 101"})
    void oneRunMakesAllAndOneDestroysAll(String ids) {
        simulator.haDaemons(false);
        simulator.faults().on("POST", RULES).after(() -> simulator.haDaemons(true));
        life(stack, ids);
    }

    @Test
    @Tag("cli")
    void throughTheCli() {
        Stack cli = cli();
        declare(cli, "'${a.vmId}', '${b.vmId}'", "", "").up("--skip-preview");
        assertCovered(cli);

        cli.option("a", "deleteBeforeReplace", true).up("--skip-preview", "--replace=a");

        assertCovered(cli);
        assertThat(cli.preview().changes()).isEmpty();
        cli.destroy("--skip-preview");
        assertThat(List.of(pve.get(RESOURCES), pve.get(RULES), pve.get(JOBS))).allMatch(JsonNode::isEmpty);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            a declared id stays        | vmId: 100 | true  | '${a.vmId}', '${b.vmId}'
            the same, named by number  | vmId: 100 | true  | 100, 101
            a free id, old guest first | ""        | true  | '${a.vmId}', '${b.vmId}'
            the same, through HA       | ""        | true  | '${aHa.vmId}', '${bHa.vmId}'
            a free id, new guest first | ""        | false | '${a.vmId}', '${b.vmId}'
            """)
    void aReplacedGuestIsCoveredAfterTheSameRun(String name, String id, boolean deletesFirst, String ids) {
        declare(stack, ids, id, "vmId: 101")
                .option("a", "deleteBeforeReplace", deletesFirst)
                .up("--skip-preview");

        Run preview = stack.preview("--replace=a");
        Run run = stack.up("--skip-preview", "--replace=a");

        assertThat(preview.warnings()).as(name).doesNotContain("HA", "job", "vmIds");
        assertThat(run.op("a")).isEqualTo("replace");
        assertCovered(stack);
        stack.assertSettled();
    }

    @Test
    void aNewVmIdIsCoveredInPlaceOfTheOld() {
        declare(stack, "'${a.vmId}', '${b.vmId}'", "vmId: 100", "vmId: 101").up("--skip-preview");

        assertThat(stack.set("a.vmId", 200).up().warnings()).isEmpty();

        assertThat(pve.vmIds()).containsExactly(101, 200);
        assertCovered(stack);
        stack.assertSettled();
    }

    @Test
    @Tag("long")
    void aRunThatFailsDuringAReplacementIsMadeUpForByTheNext() {
        declare(stack, "'${a.vmId}', '${b.vmId}'", "", "vmId: 101")
                .option("a", "deleteBeforeReplace", true)
                .up("--skip-preview");
        var fault = simulator
                .faults()
                .on("POST|PUT", "/cluster/(ha|backup).*")
                .always()
                .answer(500, "no quorum");
        stack.failingUp("--skip-preview", "--replace=a");
        assertThat(stack.number("a.vmId")).isEqualTo(100);
        assertThat(pve.get(RESOURCES)).hasSize(1);
        fault.cancel();

        stack.up();

        assertCovered(stack);
        stack.assertSettled();
    }

    @Test
    void guestsThatHaIsStillMovingCanBeEditedAndDestroyed() {
        simulator.faults().task("qmigrate").always().takes(Duration.ofMillis(500));
        declare(stack, "'${a.vmId}', '${b.vmId}'", "", "").up("--skip-preview");

        stack.set("a.started", false).set("b.description", "Moved").up("--skip-preview");
        assertThat(pve.status(stack.number("a.vmId"))).isEqualTo("stopped");
        stack.destroy();

        assertThat(pve.vmIds()).isEmpty();
    }

    @Test
    void aGroupGetsItsReplacedGuestBack() {
        useCluster(cluster().release(Release.PVE_8));
        declare(stack, "'${a.vmId}', '${b.vmId}'", "vmId: 100", "vmId: 101")
                .remove("rule.affinity")
                .set("rule.nodes.pve1", 1)
                .option("a", "deleteBeforeReplace", true)
                .up();

        stack.up("--replace=a");

        assertThat(pve.get(RESOURCES).findValuesAsText("group"))
                .containsExactly(stack.text("rule.name"), stack.text("rule.name"));
        stack.assertSettled();
        stack.destroy();
        assertThat(pve.get("/cluster/ha/groups")).isEmpty();
    }

    private void life(Stack target, String ids) {
        boolean byNumber = ids.startsWith("100");
        declare(target, ids, byNumber ? "vmId: 100" : "", byNumber ? "vmId: 101" : "");

        assertThat(target.preview().warnings()).isEmpty();
        Run run = target.up("--skip-preview");

        assertThat(run.warnings()).isEmpty();
        assertThat(run.progress()).contains("waiting for the HA manager to start");
        assertCovered(target);
        target.assertSettled();
        target.destroy();
        assertThat(pve.vmIds()).isEmpty();
        assertThat(List.of(pve.get(RESOURCES), pve.get(RULES), pve.get(JOBS))).allMatch(JsonNode::isEmpty);
    }

    /** Both VMs start on one node, so HA has to move them. */
    private static Stack declare(Stack target, String ids, String a, String b) {
        String vm = "{node: pve1, disks: {scsi0: {storage: shared, size: 1}}, %s}";
        return target.resource("rule", "HaRule", "{affinity: negative, vmIds: [" + ids + "]}")
                .resource("both", "BackupJob", "{name: both, schedule: daily, vmIds: [" + ids + "]}")
                .resource(
                        "one",
                        "BackupJob",
                        "{name: one, schedule: daily, vmIds: [" + ids.replaceFirst(",.*", "") + "]}")
                .resource(
                        "rest",
                        "BackupJob",
                        "{name: rest, schedule: daily, exclude: [" + ids.replaceFirst(",.*", "") + "]}")
                .resource("a", "VirtualMachine", vm.formatted(a))
                .resource("b", "VirtualMachine", vm.formatted(b))
                .resource("aHa", "HaResource", "{vmId: '${a.vmId}', maxRestart: 2}")
                .resource("bHa", "HaResource", "{vmId: '${b.vmId}'}");
    }

    private void assertCovered(Stack target) {
        int a = target.number("a.vmId");
        int b = target.number("b.vmId");
        int low = Math.min(a, b);
        int high = Math.max(a, b);
        simulator.skip(Duration.ofSeconds(2));

        assertThat(pve.get(RESOURCES).findValuesAsText("sid")).containsExactly("vm:" + low, "vm:" + high);
        assertThat(pve.get(RESOURCES + "/" + a).path("max_restart").asInt()).isEqualTo(2);
        assertThat(pve.get(RULES).findValuesAsText("resources")).containsExactly("vm:" + low + ",vm:" + high);
        assertThat(pve.get(JOBS + "/both").path("vmid").asText()).isEqualTo(low + "," + high);
        assertThat(pve.get(JOBS + "/one").path("vmid").asInt()).isEqualTo(a);
        assertThat(pve.get(JOBS + "/rest").path("exclude").asInt()).isEqualTo(a);
        assertThat(pve.node(a)).isNotEqualTo(pve.node(b));
        assertThat(List.of(pve.status(a), pve.status(b))).containsOnly("running");
        assertThat(simulator.requests().matching("DELETE", ".+/storage/.+")).isEmpty();
    }
}
