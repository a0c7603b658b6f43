package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Values;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReplacementTest extends VmTest {
    private static final String ADDRESS = "cloudInit: {networks: {net0: {ipv4: 10.0.0.9/24}}}";

    @Test
    void aRefreshOfAHalfMadeVmDoesNotSetOffReplaceOnChanges() {
        pve.template(9000);
        stack.resource("vm", "VirtualMachine", "{cloneFrom: {vmId: 9000}, tags: [green]}")
                .option("vm", "replaceOnChanges", List.of("tags"));
        simulator.faults().on(request -> request.params().containsKey("tags")).answer(400, "refused");
        stack.failingUp();

        assertThat(stack.up("--refresh").op("vm")).isEqualTo("update");

        assertThat(config()).containsEntry("tags", "green");
        stack.assertSettled();
    }

    @Test
    void previewsAClashOfACloneWhoseTemplateIsMadeInTheSameRun() {
        pve.vm(500, "name", "web", "net0", "virtio,bridge=vmbr0", "ipconfig0", "ip=192.0.2.10/24");
        pve.power(500, "start");
        stack.resource("template", "VirtualMachine", "{template: true, networks: {net0: {}}}")
                .resource("web", "VirtualMachine", "{name: web, cloneFrom: {vmId: '${template.vmId}'}}")
                .set("web.cloudInit.networks.net0.ipv4", "192.0.2.10/24");

        assertThat(stack.preview().warnings()).contains("the running VM 500 has the same static address");
    }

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
        assertThat(edit.warnings()).contains("used only when the VM is created", "replaceOnChanges", "--replace");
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
    void showsAReplacementForAnIdThatIsNotKnownYet() {
        create(PLAIN);
        Run preview = stack.resource("other", "VirtualMachine", "")
                .set("vm.vmId", "${other.cpu.cores}00")
                .preview();

        assertThat(preview.op("vm")).isEqualTo("replace");
        assertThat(preview.warnings()).contains("vmId is not known yet", "local-lvm:vm-100-disk-0");
        assertThat(stack.up().op("vm")).isEqualTo("same");
    }

    @Test
    void keepsAVmWhoseIdComesFromAResourceThatIsDeletedFirst() {
        stack.resource("other", "VirtualMachine", "{vmId: 200, cpu: {cores: 1}}")
                .option("other", "replaceOnChanges", List.of("description"));
        create("vmId: '${other.cpu.cores}00'");
        String uuid = stack.text("vm.uuid");

        stack.set("other.description", "2").up();

        assertThat(stack.text("vm.uuid")).isEqualTo(uuid);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "vmId | 300 | guest 300 already exists",
                "disks.scsi0.storage | missing | has no storage",
                "networks.net0.bridge | vmbr9 | has no bridge",
                "cloneFrom.vmId | 9999 | no template or VM 9999",
                "cloneFrom.vmId | 100 | destroyed before it is cloned",
                "disks.scsi1.volume | local-lvm:vm-100-disk-0 | would be freed with it"
            })
    @Tag("long")
    void keepsTheOldVmWhenItsSuccessorIsImpossible(String path, String value, String error) {
        create(PLAIN + ADDRESS);
        pve.vm(300, "name", "vm");
        stack.set("vm.vmId", 200).set("vm." + path, Values.yaml(value));

        assertThat(stack.failingPreview().errors()).contains(error);
        assertThat(stack.config("preflight", false).failingUp("--skip-preview").errors())
                .contains(error);
        assertNoWrite();
    }

    @Test
    void keepsAVmThatIsTheOnlyOneWithItsSourcesName() {
        pve.template(9000, "name", "vm");
        create("{vmId: 100, cloneFrom: {name: vm}}");
        pve.delete(pve.path(9000));

        stack.set("vm.description", "2").option("vm", "replaceOnChanges", List.of("description"));

        assertThat(stack.failingUp("--skip-preview").errors()).contains("destroyed before it is cloned");
        assertNoWrite();
    }

    @Test
    void refusesToReplaceAProtectedVmBeforeItMakesAnother() {
        create("protection: true");
        stack.set("vm.vmId", 200);

        assertThat(stack.failingPreview().errors()).contains("protected");
        assertThat(stack.failingUp("--skip-preview").errors()).contains("protected");
        assertNoWrite();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "networks: {net0: {mac: '02:00:00:00:00:01'}}",
                PLAIN + ADDRESS,
                PLAIN + "cloudInit: {delivery: cdrom, networks: {net0: {ipv4: 10.0.0.9/24}}}",
                PLAIN + "cloudInit: {delivery: builtin, networks: {net0: {ipv4: 10.0.0.9/24}}}"
            })
    void refusesAForcedReplacementThatWouldClashWithTheOldVm(String properties) {
        create(properties);

        assertThat(stack.failingUp("--replace=vm").errors()).contains("running VM 100", "deleteBeforeReplace");
        assertNoWrite();
        assertThat(stack.option("vm", "deleteBeforeReplace", true)
                        .up("--replace=vm")
                        .op("vm"))
                .isEqualTo("replace");
    }

    @Test
    void createsAVmBesideAnotherStacksOfTheSameName() {
        create(PLAIN + ADDRESS);

        assertThat(newStack()
                        .resource("vm", "VirtualMachine", PLAIN + ADDRESS.replace(".9/", ".10/"))
                        .up()
                        .warnings())
                .isEmpty();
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
