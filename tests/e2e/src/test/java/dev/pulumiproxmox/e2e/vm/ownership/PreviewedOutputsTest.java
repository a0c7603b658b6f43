package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Values;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** An output that a preview shows as known has that value after the update. */
class PreviewedOutputsTest extends VmTest {
    @Test
    void previewsOutputsAsProxmoxWillSpellThem() {
        declare(PLAIN + "osType: L26").up();
        assertThat(stack.forecast("vm").path("osType").asText()).isEqualTo("l26");

        stack.remove("vm.networks").up();

        assertThat(stack.forecast("vm").path("bootOrder")).isEqualTo(Values.yaml("[scsi0]"));
    }

    @Test
    void thePreviewPromisesNoAddressWhenARebootTakesTheAgentAway() {
        stack.resource("vm", "VirtualMachine", "{rebootOnChange: true, agent: {enabled: true}, networks: {net0: {}}}")
                .resource("user", "VirtualMachine", "description: at ${vm.ipv4Address}")
                .up();

        assertThat(stack.remove("vm.agent").preview().op("user")).isEqualTo("update");
    }

    @Test
    void thePreviewDoesNotPromiseABootOrderWithAnEmptySlotInIt() {
        create(PLAIN);
        pve.configure(ID, "delete", "net0");
        pve.configure(ID, "ide2", "none,media=cdrom");
        stack.remove("vm.networks").up("--refresh");

        stack.set("vm.onBoot", true).up();

        assertThat(config()).containsEntry("boot", "order=scsi0;net0;ide2").doesNotContainKey("net0");
        assertThat(stack.forecast("vm").path("bootOrder")).isEqualTo(Values.UNKNOWN);
    }

    @Test
    void thePreviewDoesNotPromiseTheSizeOfADiskThatGrowsAfterTheReboot() {
        create(PLAIN);
        pve.configure(ID, "ide0", "local-lvm:4");

        stack.set("vm.disks.ide0.size", "12G").set("vm.rebootOnChange", true).up("--refresh");

        assertThat(stack.forecast("vm").at("/disks/ide0/size")).isEqualTo(Values.UNKNOWN);
        assertThat(stack.text("vm.disks.ide0.size")).isEqualTo("12G");
    }

    @Test
    void aDriveIsPluggedInByTheWriteThatTurnsDiskHotplugOff() {
        create(PLAIN);

        stack.set("vm.hotplug", List.of("network"))
                .set("vm.cdroms.scsi1", Map.of())
                .up();

        assertThat(stack.state("vm").outputs().path("pendingChanges")).isEmpty();
        assertThat(stack.forecast("vm").path("pendingChanges"))
                .isEqualTo(stack.state("vm").outputs().path("pendingChanges"));
    }

    @Test
    void thePreviewDoesNotCallAbsentWhatAnUnknownInputMayBring() {
        create(PLAIN);

        stack.set("vm.startup.order", Values.UNKNOWN).preview();

        assertThat(stack.forecast("vm").path("startup")).isEqualTo(Values.UNKNOWN);
    }
}
