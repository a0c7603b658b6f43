package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.simulator.SimulatorBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A reboot or a conversion that ended half way is finished by the next run. */
class InterruptedStepsTest extends VmTest {
    @Override
    protected SimulatorBuilder cluster() {
        return super.cluster().clockSpeed(1000);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void startsAVmThatAKilledRebootLeftOff(boolean refresh) {
        create(PLAIN + "rebootOnChange: true\nforceStopAfter: 0\ndescription: notes");
        stack.set("vm.memory.sizeMb", 4096);
        assertThat(upKilledAfter(stack, 1, request -> request.path().endsWith("/status/stop")))
                .isTrue();
        if (refresh) stack.refresh();

        stack.up();

        assertThat(pve.status(ID)).isEqualTo("running");
        assertThat(config()).containsEntry("description", "notes");
        stack.assertSettled();
    }

    @Test
    void startsAVmWhoseRebootFailedToStartIt() {
        create(PLAIN + "rebootOnChange: true\nforceStopAfter: 0");
        simulator.faults().task("qmstart").fails("no memory");
        stack.set("vm.memory.sizeMb", 4096).failingUp();

        stack.set("vm.memory.sizeMb", 3072).up();

        assertThat(pve.status(ID)).isEqualTo("running");
        assertThat(config()).doesNotContainKey("description");
    }

    @Test
    void startsAVmThatShutDownAfterItsRebootWasGivenUp() {
        simulator.guests().vm(ID).ignoresShutdown();
        create(PLAIN + "rebootOnChange: true");
        stack.set("vm.memory.sizeMb", 4096).failingUp();
        pve.power(ID, "stop");

        stack.up();

        assertThat(pve.status(ID)).isEqualTo("running");
    }

    @Test
    void leavesAVmOffThatWasStoppedAfterItsReboot() {
        create(PLAIN + "rebootOnChange: true");
        stack.set("vm.memory.sizeMb", 4096).up();
        pve.power(ID, "stop");

        stack.set("vm.memory.sizeMb", 3072).up();

        assertThat(pve.status(ID)).isEqualTo("stopped");
    }

    @ParameterizedTest
    @ValueSource(strings = {"create", "update", "killed update", "killed update and refresh"})
    void convertsTheDisksThatAFailedConversionLeft(String run) {
        declare("{disks: {scsi0: {storage: local-lvm, size: 1G}, scsi1: {storage: shared, size: 1G}}, started: false}");
        if (!run.equals("create")) stack.up();
        simulator.faults().task("qmtemplate").fails("got timeout");
        stack.set("vm.template", true);
        if (run.startsWith("killed")) {
            assertThat(upKilledAfter(stack, 1, request -> request.path().contains(":qmtemplate:")))
                    .isTrue();
        } else {
            stack.failingUp();
        }
        if (run.endsWith("refresh")) stack.refresh();

        stack.up();

        assertThat(allVolumes()).isNotEmpty().allMatch(volume -> volume.contains("base-100-disk"));
        stack.assertSettled();
    }
}
