package dev.pulumiproxmox.e2e.cloudinit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A guest that closes the tray while Proxmox changes its CD-ROM. */
class ClosedTrayTest extends SeedTest {
    @BeforeEach
    void template() {
        pve.template(9000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"disk,network", "disk,network,cloudinit"})
    void proxmoxsOwnDriveIsRebuiltAgain(String hotplug) {
        cloneWith("user: old, delivery: builtin").up();
        pve.configure(VM, "hotplug", hotplug);
        simulator.guests().vm(VM).closesTray(2);

        stack.set("vm.cloudInit.user", "new").up();

        assertThat(pve.config(VM)).containsEntry("ciuser", "new");
        stack.assertSettled();
    }

    @Test
    void onlyTheIsoIsSentAgain() {
        cloneWith("user: old, delivery: cdrom").up();
        String boot = pve.config(VM).get("boot");
        simulator.guests().vm(VM).closesTray(2);

        stack.set("vm.cloudInit.user", "new").set("vm.disks.scsi1", Map.of("size", "1G"));
        assertThat(stack.up().warnings()).doesNotContain("could not take a change");

        assertThat(pve.get(pve.path(VM) + "/pending").findValues("pending")).isEmpty();
        assertThat(pve.config(VM))
                .containsEntry("boot", boot)
                .containsKey("scsi1")
                .doesNotContainKey("unused0");
        assertThat(files(VM).get("user-data")).contains("new");
        stack.assertSettled();
    }

    @Test
    void aVmMigratesWithItsLocalIso() {
        cloneWith("user: old, delivery: cdrom, storage: local")
                .set("vm.node", "pve1")
                .up();
        simulator.guests().vm(VM).closesTray(1);

        stack.set("vm.node", "pve2").up();

        assertThat(pve.node(VM)).isEqualTo("pve2");
        stack.assertSettled();
    }

    @Test
    void anIsoWaitsForARebootIfTheTrayNeverStaysOpen() {
        cloneWith("hostname: old, delivery: cdrom").up();
        simulator.guests().vm(VM).closesTray(Integer.MAX_VALUE);

        assertThat(stack.set("vm.cloudInit.hostname", "new").up().warnings())
                .contains("waits for a reboot", "is not open");

        restart();
        assertThat(files(VM).get("meta-data")).contains("new");
        stack.assertSettled();
    }
}
