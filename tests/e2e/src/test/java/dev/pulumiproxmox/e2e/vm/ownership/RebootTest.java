package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Run;
import java.util.List;
import org.junit.jupiter.api.Test;

class RebootTest extends VmTest {
    private static final String REBOOT = ".+/status/(reboot|start|stop|shutdown|reset)";

    @Test
    void plugsMemoryInWithoutAReboot() {
        create("{hotplug: [memory], cpu: {numa: true}, rebootOnChange: true}");

        Run run = stack.set("vm.memory.sizeMb", 4096).up();

        assertThat(run.warnings()).isEmpty();
        assertThat(simulator.requests().matching("POST", REBOOT)).isEmpty();
        assertThat(runningMemory()).isEqualTo(4096);
        stack.assertSettled();
    }

    @Test
    void leavesAStoppedVmStopped() {
        create("{started: false, rebootOnChange: true}");

        stack.set("vm.memory.sizeMb", 4096).up();

        assertThat(simulator.requests().matching("POST", REBOOT)).isEmpty();
        assertThat(runningMemory()).isEqualTo(4096);
        stack.assertSettled();
    }

    @Test
    void rebootsOnceWhenAllowed() {
        create("rebootOnChange: true");
        stack.set("vm.memory.sizeMb", 4096).set("vm.cpu.cores", 2);

        assertThat(stack.preview().warnings()).contains("VM 100 reboots");
        stack.up();

        assertThat(simulator.requests().matching("POST", REBOOT)).hasSize(1);
        assertThat(runningMemory()).isEqualTo(4096);
        assertThat(stack.output("vm.pendingChanges")).isEqualTo(List.of());
        stack.assertSettled();
    }

    @Test
    void reportsAPendingChangeAndSendsItOnce() {
        create("");
        stack.set("vm.memory.sizeMb", 4096).set("vm.tags", List.of("web"));

        assertThat(stack.preview().warnings())
                .isEqualTo(
                        "memory.sizeMb: the change waits for a reboot of VM 100. Reboot it when it suits you, or set rebootOnChange.");
        stack.up();
        stack.up("--refresh");

        assertThat(simulator.requests().writes()).hasSize(1);
        assertThat(runningMemory()).isEqualTo(2048);
        assertThat(stack.output("vm.pendingChanges")).isEqualTo(List.of("memory.sizeMb"));
        stack.assertSettled();

        pve.power(ID, "stop");
        assertThat(stack.refresh().changes()).isEmpty();
        assertThat(stack.output("vm.pendingChanges")).isEqualTo(List.of());
    }

    @Test
    void doesNotRebootForWhatAnAdminLeftPending() {
        create("rebootOnChange: true");
        pve.configure(ID, "cores", 2);

        stack.set("vm.onBoot", true).up("--refresh");

        assertThat(simulator.requests().matching("POST", REBOOT)).isEmpty();
        stack.assertSettled();
    }

    private int runningMemory() {
        return pve.get(pve.path(ID) + "/config", "current", 1).path("memory").asInt();
    }
}
