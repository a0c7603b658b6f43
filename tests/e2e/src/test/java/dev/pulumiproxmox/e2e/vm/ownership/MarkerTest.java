package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.simulator.fault.RequestFault;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A create is resumed after a kill at any instant, by its own stack alone, and its marker is never a diff. */
class MarkerTest extends VmTest {
    @Test
    void previewsThatANewIdWouldTwinTheVmOfAKilledRun() {
        stack.resource("template", "VirtualMachine", "{template: true}").up();
        stack.resource("vm", "VirtualMachine", "{started: false}");
        upKilledBeforeSaving(stack, "vm");

        assertThat(stack.set("vm.vmId", 300).failingPreview().errors()).contains("VM 300 would be its twin");
    }

    @Test
    void resumesAVmThatWasFinishedButNotSaved() {
        declare(PLAIN + "description: notes");
        upKilledBeforeSaving(stack, "vm");

        assertThat(stack.up().infos()).contains("Resuming VM 100");

        assertThat(pve.vmIds()).containsExactly(ID);
        assertThat(config()).containsEntry("description", "notes");
        stack.assertSettled();
    }

    @Test
    void leavesTheUnfinishedVmOfAStackWithTheSameName() {
        declare(PLAIN);
        upKilledBeforeSaving(stack, "vm");

        Stack other = newStack().resource("vm", "VirtualMachine", PLAIN);
        assertThat(other.up().warnings()).contains("VM 100", "another stack");
        other.destroy();

        assertThat(stack.up().infos()).contains("Resuming VM 100");
    }

    @Test
    void makesNoSecondVmUnderAnIdThatWasDeclaredAfterTheKill() {
        declare(PLAIN);
        upKilledBeforeSaving(stack, "vm");

        assertThat(stack.set("vm.vmId", 300).failingUp().errors()).contains("as VM 100", "vmId: 100");
        stack.set("vm.vmId", 100).up();
        stack.set("vm.vmId", 300).up();

        assertThat(pve.vmIds()).containsExactly(300);
    }

    @Test
    void resumesAfterTheStackWasRenamed() {
        declare(PLAIN);
        upKilledBeforeSaving(stack, "vm");
        stack.renameStack("prod");

        stack.up();

        assertThat(pve.vmIds()).containsExactly(ID);
    }

    @Test
    void takesAMarkerThatStayedForNoChangeAndClearsItWithTheNextUpdate() {
        createWithLateMarker();

        stack.assertSettled();
        assertThat(stack.text("vm.description")).isEqualTo("notes");
        assertNoWrite();

        stack.set("vm.cpu.cores", 2).up();
        assertThat(config()).containsEntry("description", "notes");
    }

    @Test
    void rebuildsAVmWhoseMarkerStayed() {
        createWithLateMarker();

        stack.set("vm.cpu.cores", 2)
                .option("vm", "replaceOnChanges", List.of("cpu"))
                .up();

        assertThat(pve.vmIds()).containsExactly(101);
    }

    @Test
    void neverDestroysAResumedVmThroughItsOlderEntryInALaterRun() {
        createWithLateMarker();
        stack.resource(
                "late", "VirtualMachine", "{description: '${vm.uuid}', disks: {scsi0: {storage: missing, size: 1G}}}");
        stack.failingUp("--replace=vm", "--skip-preview");
        assertThat(stack.resources()).containsExactly("vm", "vm");

        assertThat(stack.remove("late").up().warnings()).contains("nothing was rebuilt");

        assertThat(pve.vmIds()).containsExactly(ID);
        stack.assertSettled();
    }

    @Test
    void leavesNoMarkerWhereTheEngineGivesNoStackId() {
        stack.useOldCli();

        create(PLAIN);

        assertThat(config()).doesNotContainKey("description");
    }

    @Test
    void keepsTheMarkerOfATemplateOutOfItsClones() {
        declare(PLAIN + "template: true\ndescription: notes")
                .resource("clone", "VirtualMachine", "cloneFrom: {vmId: '${vm.vmId}'}")
                .up();

        assertThat(pve.config(101)).containsEntry("description", "notes");
        assertThat(stack.text("clone.description")).isEqualTo("notes");
    }

    @Test
    void refusesANewDescriptionThatLeavesNoRoomForTheMarker() {
        assertThat(declare("description: " + "x".repeat(8_101)).failingPreview().errors())
                .contains("description:", "8100 characters");
        create("description: " + "x".repeat(8_100));
        stack.set("vm.description", "x".repeat(8_192)).up();
        stack.assertSettled();
    }

    private void createWithLateMarker() {
        RequestFault unwritten = simulator
                .faults()
                .on(request -> request.method().equals("PUT") && request.path().endsWith("/config"))
                .always()
                .answer(400);
        create(PLAIN + "description: notes");
        unwritten.cancel();
        assertThat(config().get("description")).contains("still building");
    }
}
