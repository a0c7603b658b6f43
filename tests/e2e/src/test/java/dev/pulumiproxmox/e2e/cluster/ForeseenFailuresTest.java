package dev.pulumiproxmox.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.simulator.SimulatorBuilder;
import dev.pulumiproxmox.simulator.cluster.NodeSpec;
import dev.pulumiproxmox.simulator.image.ImageServer;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import dev.pulumiproxmox.simulator.storage.StorageType;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What Proxmox would refuse half way is refused in the preview, and before the first write of a run without one. */
class ForeseenFailuresTest extends PlainHttpClusterTest {
    private static final String LINKED = "cloneFrom: {vmId: 9000, full: false}";

    @Override
    protected SimulatorBuilder cluster() {
        return super.cluster()
                .storage(StorageSpec.of("thick", StorageType.LVM))
                .storage(StorageSpec.of("tank", StorageType.ZFSPOOL))
                .storage(StorageSpec.dir("files", "images"))
                .node(NodeSpec.named("pve1").withCpus(4).withMemoryMb(262_144));
    }

    @Test
    void moreCoresThanTheNodeHas() {
        vm("node: pve1", "cpu: {cores: 4, sockets: 2}");
        assertRefused("cpu: node pve1 has 4 CPUs, and does not start a VM with 8");

        assertThat(stack.set("vm.started", false).preview().warnings()).contains("node pve1 has 4 CPUs");
        stack.up();
        stack.set("vm.started", true).set("vm.cpu.sockets", 1).up();

        stack.set("vm.cpu.cores", 6).set("vm.rebootOnChange", true);
        assertRefused("does not start a VM with 6");
    }

    @Test
    void aLargeVmIsPlacedOnANodeThatCanStartIt() {
        vm("cpu: {cores: 8}", "started: false").up();
        assertThat(stack.text("vm.node")).isEqualTo("pve2");

        stack.set("vm.started", true).up();
        stack.set("vm.node", "pve1");
        assertRefused("node pve1 has 4 CPUs");
    }

    @Test
    void aLinkedCloneOnThickLvm() {
        pve.template(9000, "scsi0", "thick:1");

        vm(LINKED);
        assertRefused("cloneFrom.full: scsi0 of template 9000 is on thick (lvm), which has no linked clones");
    }

    @Test
    void aLinkedCloneOfATemplateThatTheSameRunPutsOnThickLvm() {
        stack.resource(
                "base", "VirtualMachine", "{vmId: 9000, template: true, disks: {scsi0: {storage: thick, size: 1G}}}");

        assertThat(vm("cloneFrom: {vmId: '${base.vmId}', full: false}")
                        .failingPreview()
                        .errors())
                .contains("scsi0 of template base is on thick (lvm)");
    }

    @Test
    void aLinkedCloneOfAVmThatTheSameRunTurnsIntoATemplateIsAccepted() {
        stack.resource(
                        "base",
                        "VirtualMachine",
                        "{vmId: 9000, started: false, disks: {scsi0: {storage: local-lvm, size: 1G}}}")
                .up();

        stack.set("base.template", true);
        vm("cloneFrom: {vmId: '${base.vmId}', full: false}").up();

        assertThat(pve.status(100)).isEqualTo("running");
    }

    @Test
    void aLinkedCloneOfATemplateWithNoBaseImage() {
        pve.vm(9000);
        pve.configure(9000, "template", 1);

        vm(LINKED);
        assertRefused("local-lvm:vm-9000-disk-0, which was never made a base image");
    }

    @Test
    void aCloneOfARunningVmWithATpm() {
        pve.power(pve.vm(9000, "tpmstate0", "local-lvm:1"), "start");

        vm(CLONE);
        assertRefused("VM 9000 runs, and Proxmox cannot copy the state of its TPM");
    }

    @Test
    void anInheritedIsoThatIsGone() {
        simulator.putFile("pve1", "shared:iso/setup.iso", new byte[2048]);
        pve.template(9000, "ide2", "shared:iso/setup.iso,media=cdrom");
        pve.delete("/nodes/pve1/storage/shared/content/shared:iso%2Fsetup.iso");

        vm(CLONE);
        assertRefused("cloneFrom: the VM could not start, since its ide2 names shared:iso/setup.iso");

        stack.set("vm.started", false).up();
        stack.set("vm.started", true);
        assertRefused("set cdroms.ide2.fileId to none");

        stack.set("vm.cdroms.ide2.fileId", "none").up();
        assertThat(pve.status(100)).isEqualTo("running");
    }

    @Test
    void growingATemplatesDisk() {
        vm("template: true", "disks: {scsi0: {storage: files, size: 1G}, scsi1: {storage: thick, size: 1G}}")
                .up();

        stack.set("vm.disks.scsi1.size", "2G").up();
        assertThat(pve.config(100).get("scsi1")).contains("size=2G");

        stack.set("vm.disks.scsi0.size", "2G");
        assertRefused("disks.scsi0.size: a template's disk is read-only on files (dir)");

        simulator.admin().upload("pve1", "shared", "import", "a.qcow2", ImageServer.blankQcow2(2));
        stack.set("vm.disks.scsi0.size", "1G")
                .set("vm.disks.scsi2", Map.of("storage", "files", "size", "3G", "fileId", "shared:import/a.qcow2"));
        assertRefused("so scsi2 cannot grow");
    }

    @Test
    void migratingATemplateAwayFromItsLinkedClones() {
        vm("node: pve1", "vmId: 9000", "template: true", "disks: {scsi0: {storage: tank, size: 1G}}")
                .up();
        pve.post(pve.path(9000) + "/clone", "newid", 500);

        stack.set("vm.node", "pve2");
        assertRefused("the linked clone tank:base-9000-disk-0/vm-500-disk-0 needs the template's disk on node pve1");
    }

    @Test
    void migratingWithADeviceOfTheHost() {
        vm("node: pve1", "started: false").up();
        simulator.root().put(pve.path(100) + "/config", "usb0", "host=1-2");

        stack.set("vm.node", "pve2");
        assertRefused("usb0 is a device of node pve1");
    }

    @Test
    void twoResourcesThatDeclareOneId() {
        vm("vmId: 500").resource("twin", "VirtualMachine", "vmId: 500");

        assertThat(stack.failingPreview().errors()).contains("declares 500 too");
    }

    @Test
    void aDeclaredIdThatAnEarlierVmGetsAsTheNextFreeOne() {
        vm().resource("later", "VirtualMachine", "{vmId: 100, description: 'beside ${vm.vmId}'}");

        assertThat(stack.failingPreview().errors()).contains("gets 100 as the next free one");
    }

    @Test
    void editingAHibernatedVm() {
        vm("started: false").up();
        simulator.root().put(pve.path(100) + "/config", "lock", "suspended");

        stack.set("vm.cpu.cores", 2);
        assertRefused("VM 100 is hibernated");
    }

    @Test
    void aDeclaredIdThatAVmOfAnotherNameHas() {
        pve.vm(500);
        vm("vmId: 500");

        assertThat(stack.failingPreview().errors()).contains("vmId: guest 500 already exists, under another name");
    }

    @Test
    void aRefreshShowsThatAVmOfAnotherNameIsTheOneToReplace() {
        vm("vmId: 500").up();
        stack.rename("vm", "web").option("web", "deleteBeforeReplace", true).up();

        assertThat(stack.failingPreview("--replace=web").errors()).contains("add --refresh");
        assertThat(stack.up("--replace=web", "--refresh").op("web")).isEqualTo("replace");
    }
}
