package dev.pulumiproxmox.e2e.objects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.simulator.SimulatorBuilder;
import dev.pulumiproxmox.simulator.core.Release;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A guest and its HaResource. */
class HaResourceTest extends ClusterTest {
    private static final String RESOURCES = "/cluster/ha/resources";

    @Override
    protected SimulatorBuilder cluster() {
        return super.cluster().haDelay(Duration.ofMillis(50));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void followsTheGuestsOwnPower(boolean first) {
        declare("started: " + first, "").up();

        for (boolean started : new boolean[] {first, !first, first}) {
            stack.set("vm.started", started).up();
            letHaAct();

            assertThat(pve.status(100)).isEqualTo(started ? "running" : "stopped");
            assertThat(state()).isEqualTo(started ? "started" : "stopped");
            stack.assertSettled();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"rebootOnChange: true", "rebootOnChange: true, forceStopAfter: 0"})
    void aRebootLeavesTheStateAsDeclared(String policy) {
        declare(policy, "state: started").up();

        assertThat(stack.set("vm.cpu.cores", 4).up().changes()).containsExactly("update vm");

        assertThat(pve.status(100)).isEqualTo("running");
        assertThat(pve.get(pve.path(100) + "/config", "current", true)
                        .path("cores")
                        .asInt())
                .isEqualTo(4);
        assertThat(state()).isEqualTo("started");
        stack.assertSettled();
    }

    @ParameterizedTest
    @CsvSource({"true, stopped", "true, disabled", "false, started"})
    void aStateThatContradictsTheGuestIsRefused(boolean started, String state) {
        declare("started: " + started, "").up();

        assertThat(stack.set("ha.state", state).failingPreview().errors())
                .contains("Guest 100 has `started: %s`, but its HaResource has `state: %s`".formatted(started, state));
    }

    @Test
    void aDeclaredStateIsReachedWithoutCuttingTheGuestOff() {
        useCluster(cluster().clockSpeed(2000));
        simulator.guests().vm(100).shutdownTakes(Duration.ofMinutes(2));
        pve.vm(100);
        stack.resource("ha", "HaResource", "{vmId: 100, state: started}").up();
        assertThat(pve.status(100)).isEqualTo("running");

        stack.set("ha.state", "stopped").up();

        assertThat(pve.status(100)).isEqualTo("stopped");
        assertThat(simulator.tasks().stream().flatMap(task -> task.log().stream()))
                .noneMatch(line -> line.contains("SIGTERM"));
        stack.assertSettled();
        stack.remove("ha.state").up();
        assertThat(state()).isEqualTo("stopped");
    }

    @Test
    void aRunningGuestThatWasIgnoredGoesOnRunning() {
        declare("started: true", "state: ignored").up();

        stack.remove("ha.state").up();
        letHaAct();

        assertThat(state()).isEqualTo("started");
        stack.remove("ha").up();
        assertThat(pve.get(RESOURCES)).isEmpty();
        assertThat(pve.status(100)).isEqualTo("running");
    }

    @Test
    void theErrorStateTakesOnlyADisableOrADestroy() {
        declare("", "").up();
        simulator.haFail(100);
        assertThat(stack.set("ha.maxRestart", 3).failingPreview().errors()).contains("in its error state", "disabled");

        stack.set("ha.state", "disabled").up();
        letHaAct();
        stack.set("ha.state", "started").up();
        assertThat(pve.status(100)).isEqualTo("running");

        simulator.haFail(100);
        stack.destroy();
        assertThat(pve.vmIds()).isEmpty();
        assertThat(pve.get(RESOURCES)).isEmpty();
    }

    @Test
    void waitsForAGuestThatItNamesByNumber() {
        simulator.faults().task("qmcreate").takes(Duration.ofMillis(700));
        stack.resource("ha", "HaResource", "vmId: 100").resource("vm", "VirtualMachine", "vmId: 100");

        assertThat(stack.preview().warnings()).isEmpty();
        stack.up();

        assertThat(state()).isEqualTo("started");
    }

    @Test
    void leavesTheRulesOfOthersAloneWhileItsGuestStays() {
        declare("", "").up();
        pve.post(
                "/cluster/ha/rules", "rule", "theirs", "type", "node-affinity", "resources", "vm:100", "nodes", "pve1");

        stack.remove("ha").up();

        assertThat(pve.get("/cluster/ha/rules").findValuesAsText("resources")).containsExactly("vm:100");
    }

    @Test
    void aDestroyedGuestLeavesTheRulesOfOthers() {
        declare("", "").up();
        pve.post(RESOURCES, "sid", pve.vm(200), "state", "stopped");
        pve.post(
                "/cluster/ha/rules",
                "rule",
                "theirs",
                "type",
                "node-affinity",
                "resources",
                "vm:100,vm:200",
                "nodes",
                "pve1,pve2,pve3");

        stack.destroy();

        assertThat(pve.get("/cluster/ha/rules").findValuesAsText("resources")).containsExactly("vm:200");
        assertThat(pve.get(RESOURCES).findValuesAsText("sid")).containsExactly("vm:200");
    }

    @Test
    void thePreviewOfANewGuestNamesWhatTheClusterOrTheTokenLacks() {
        useCluster(cluster().release(Release.PVE_8));
        declare("", "failback: false").env("PROXMOX_VE_API_TOKEN", simulator.token("narrow", "/", "PVEVMAdmin"));

        assertThat(stack.failingPreview().errors())
                .contains("failback: Proxmox 8", "lacks Sys.Audit, Sys.Console on /");
    }

    @Test
    void needsItsGuestAndNeverAdopts() {
        assertThat(stack.resource("ha", "HaResource", "vmId: 100")
                        .failingPreview()
                        .errors())
                .contains("the cluster has no guest 100");

        pve.vm(100);
        pve.post(RESOURCES, "sid", 100);
        assertThat(stack.failingUp().errors()).contains("pulumi import proxmox:index:HaResource ha '100'");
    }

    private Stack declare(String vm, String ha) {
        return stack.resource("vm", "VirtualMachine", "{" + vm + "}")
                .resource("ha", "HaResource", "{vmId: '${vm.vmId}', " + ha + "}");
    }

    private void letHaAct() {
        simulator.skip(Duration.ofSeconds(1));
    }

    private String state() {
        return pve.get(RESOURCES + "/100").path("state").asText();
    }
}
