package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.pulumiproxmox.e2e.harness.Run;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReplacementTest extends VmTest {
    @Test
    void replacesOnlyForAnotherIdAndNamesTheVolumesThatGo() {
        create(PLAIN);
        stack.set("vm.vmId", ID).assertSettled();

        Run preview = stack.set("vm.vmId", 200).preview();
        Run run = stack.up();

        assertThat(preview.diff("vm")).containsOnly(entry("vmId", "add-replace"));
        assertThat(preview.warnings()).contains("destroys VM 100 with the data on local-lvm:vm-100-disk-0");
        assertThat(run.changes()).containsExactly("create-replacement vm", "replace vm", "delete-replaced vm");
        assertThat(pve.vmIds()).containsExactly(200);
        stack.remove("vm.vmId").assertSettled();
    }

    @Test
    void deletesFirstWhenTheSuccessorNeedsTheSameMac() {
        create("networks: {net0: {mac: '02:00:00:00:00:01'}}");

        assertThat(stack.set("vm.vmId", 200).up().changes()).startsWith("delete-replaced vm");
    }

    @Test
    void rebuildsForAnotherSourceOnlyWhenAskedTo() {
        pve.template(9000);
        pve.template(9001, "cores", 3);
        create("{vmId: 100, cloneFrom: {vmId: 9000}}");

        Run edit = stack.set("vm.cloneFrom.vmId", 9001).up();

        assertThat(edit.op("vm")).isEqualTo("update");
        assertThat(edit.warnings()).contains("matters at birth only", "replaceOnChanges", "--replace");
        assertNoWrite();
        stack.assertSettled();

        stack.set("vm.cloneFrom.vmId", 9000).up();
        Run rebuild = stack.set("vm.cloneFrom.vmId", 9001)
                .option("vm", "replaceOnChanges", List.of("cloneFrom"))
                .up();

        assertThat(rebuild.op("vm")).isEqualTo("replace");
        assertThat(config()).containsEntry("cores", "3");
    }

    @Test
    void neverReplacesForAnUnknownId() {
        create("");

        Run preview = stack.resource("other", "VirtualMachine", "")
                .set("vm.vmId", "${other.vmId}")
                .preview();

        assertThat(preview.op("vm")).isEqualTo("update");
    }

    @Test
    void keepsDependantsQuietThroughAnUpdate() {
        create(PLAIN + "agent: {enabled: true}\nwaitFor: ip");
        stack.resource(
                        "dependant",
                        "VirtualMachine",
                        "description: ${vm.vmId} ${vm.node} ${vm.name} ${vm.uuid} ${vm.status} ${vm.ipv4Address}"
                                + " ${vm.macAddresses.net0} ${vm.disks.scsi0.volume} ${vm.cpu.cores}")
                .up();

        stack.set("vm.memory.sizeMb", 4096).set("vm.disks.scsi0.size", "20G").set("vm.disks.scsi1.size", "1G");

        assertThat(stack.preview().changes()).containsExactly("update vm");
        assertThat(stack.up().changes()).containsExactly("update vm");
        assertThat(stack.set("vm.disks.scsi0.storage", "shared").preview().changes())
                .containsExactly("update vm", "update dependant");
    }
}
