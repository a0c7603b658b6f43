package dev.pulumiproxmox.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.simulator.SimulatorBuilder;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Starting, stopping and destroying a guest that an administrator has put in HA. */
class UnderHaTest extends ClusterTest {
    private static final String RESOURCES = "/cluster/ha/resources";
    private static final String RULES = "/cluster/ha/rules";
    private static final String JOBS = "/cluster/backup";

    /** So long that the manager runs only when a test moves the clock. */
    private static final Duration CYCLE = Duration.ofMinutes(10);

    @Override
    protected SimulatorBuilder cluster() {
        return super.cluster().haDelay(CYCLE);
    }

    @Test
    void aStartIsAwaitedOnTheNodeThatHaChooses() {
        create("started: false", "stopped");
        nodeRule("pve3");

        Run run = stack.set("vm.started", true).up("--skip-preview");

        assertThat(run.progress()).contains("waiting for HA to start VM 100");
        assertThat(pve.status(100)).isEqualTo("running");
        assertThat(stack.text("vm.node")).isEqualTo("pve3");
        stack.assertSettled();
    }

    @Test
    void aStartThatHaGivesUpOnIsAnError() {
        create("started: false", "stopped");
        pve.put(RESOURCES + "/100", "max_restart", 0, "max_relocate", 0);
        simulator.faults().task("qmstart").fails("no memory");

        assertThat(stack.set("vm.started", true).failingUp().errors()).contains("HA holds VM 100 in its error state");
        assertThat(stack.failingUp().errors()).contains("ha-manager set 100 --state disabled");
    }

    @Test
    void aStopThatHaDropsDuringAMigrationIsSentAgain() {
        create("started: true", "started");
        nodeRule("pve2");
        simulator.skip(CYCLE);

        stack.set("vm.started", false).up("--skip-preview");

        assertThat(pve.status(100)).isEqualTo("stopped");
        assertThat(simulator.requests().matching("POST", ".+/shutdown")).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aVmInTheErrorStateIsTakenOutOfHaStoppedAndDestroyed(boolean running) {
        create("started: " + running, running ? "started" : "stopped");
        simulator.haFail(100);

        stack.remove("vm").up();

        assertThat(pve.vmIds()).isEmpty();
        assertThat(pve.get(RESOURCES)).isEmpty();
    }

    @Test
    void jobsAndRulesKeepAnIdThatASuccessorTakes() {
        create("started: true", "started");
        nodeRule("pve1");
        pve.post(JOBS, "id", "nightly", "schedule", "daily", "vmid", 100);

        stack.option("vm", "deleteBeforeReplace", true).up("--replace=vm");

        assertThat(pve.get(JOBS).findValuesAsText("vmid")).containsExactly("100");
        assertThat(pve.get(RULES).findValuesAsText("resources")).containsExactly("vm:100");

        pve.post(RESOURCES, "sid", 100);
        stack.destroy();
        assertThat(pve.get(JOBS)).isEmpty();
        assertThat(pve.get(RULES)).isEmpty();
    }

    @Test
    void aReplicationJobStillGoesWithAReplacedVm() {
        create("started: false", "stopped");
        simulator.replicate(100, "pve2");

        assertThat(stack.option("vm", "deleteBeforeReplace", true)
                        .up("--replace=vm")
                        .op("vm"))
                .isEqualTo("replace");
        assertThat(pve.vmIds()).containsExactly(100);
    }

    /** Once the provider has asked for a start or a stop, each of its polls is followed by one cycle. */
    private void runHaAfterEachPoll() {
        simulator.requests().clear();
        simulator.faults().on("GET", ".+/status/current").always().after(() -> {
            if (!simulator.requests().matching("POST", ".+/status/.+").isEmpty()) simulator.skip(CYCLE);
        });
    }

    private void create(String properties, String state) {
        stack.resource("vm", "VirtualMachine", "{vmId: 100, node: pve1, " + properties + "}")
                .up();
        pve.post(RESOURCES, "sid", 100, "state", state);
        runHaAfterEachPoll();
    }

    private void nodeRule(String node) {
        pve.post(RULES, "rule", "home", "type", "node-affinity", "resources", "vm:100", "nodes", node);
    }
}
