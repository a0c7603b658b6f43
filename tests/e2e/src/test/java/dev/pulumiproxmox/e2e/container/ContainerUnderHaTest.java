package dev.pulumiproxmox.e2e.container;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.simulator.SimulatorBuilder;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A container with an HaResource, a rule and a backup job. */
class ContainerUnderHaTest extends ContainerFixture {
    private static final String RESOURCES = "/cluster/ha/resources";

    @Override
    protected SimulatorBuilder cluster() {
        return super.cluster().haDelay(Duration.ofMillis(50));
    }

    @BeforeEach
    void createAll() {
        declare("{rebootOnChange: true, started: true}")
                .resource("ha", "HaResource", "vmId: ${ct.vmId}")
                .resource("rule", "HaRule", "{vmIds: ['${ct.vmId}'], nodes: {pve1: 0, pve2: 0}}")
                .resource("job", "BackupJob", "{schedule: daily, vmIds: ['${ct.vmId}']}");
        assertThat(stack.preview().warnings()).isEmpty();
        stack.up("--skip-preview");
    }

    @Test
    void restartsMovesAndStopsThroughHa() {
        stack.set("ct.dnsServers", List.of("192.0.2.9")).up();
        assertThat(pve.get(pve.path(ID) + "/config", "current", true)
                        .path("nameserver")
                        .asText())
                .isEqualTo("192.0.2.9");
        assertIs("running", "started");

        stack.set("ct.node", "pve2").up();
        assertThat(pve.node(ID)).isEqualTo("pve2");
        assertIs("running", "started");

        stack.set("ct.started", false).up();
        assertIs("stopped", "stopped");
    }

    @Test
    void isCoveredAfterAReplacementFromTheErrorState() {
        simulator.haFail(ID);

        stack.option("ct", "deleteBeforeReplace", true).up("--replace=ct");

        assertThat(pve.get("/cluster/ha/rules").findValuesAsText("resources")).containsExactly("ct:" + ID);
        assertThat(pve.get("/cluster/backup").findValuesAsText("vmid")).containsExactly("" + ID);
        assertIs("running", "started");
        stack.destroy();
        assertThat(pve.get(RESOURCES)).isEmpty();
    }

    private void assertIs(String status, String state) {
        assertThat(stack.text("ct.status")).isEqualTo(status);
        simulator.skip(Duration.ofSeconds(1));
        assertThat(pve.status(ID)).isEqualTo(status);
        assertThat(pve.get(RESOURCES + "/ct:" + ID).path("state").asText()).isEqualTo(state);
        stack.assertSettled();
    }
}
