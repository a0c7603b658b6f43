package dev.pulumiproxmox.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.cluster.NodeSpec;
import dev.pulumiproxmox.simulator.image.ImageServer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a preview finds out from the cluster. */
class PreflightTest extends PlainHttpClusterTest {
    @Test
    void everythingMissingIsNamedTogether() {
        useToken("auditor", "/", "PVEAuditor");
        vm(
                "cloneFrom: {vmId: 9001}",
                "node: pve2",
                "pool: labs",
                "disks: {scsi1: {storage: local-lmv, size: 1G}, scsi2: {storage: local, size: 1G}}",
                "cdroms: {ide3: {fileId: 'local:iso/tools.iso'}}",
                "networks: {net0: {bridge: vmbr7}}",
                "cloudInit: {user: ops, delivery: cdrom, storage: local-lvm}");

        assertThat(stack.failingPreview().errors())
                .contains(
                        "cloneFrom.vmId: the cluster has no template or VM 9001",
                        "pool: the cluster has no pool \"labs\"",
                        "disks.scsi1.storage: node pve2 has no storage \"local-lmv\". Did you mean \"local-lvm\"?",
                        "disks.scsi2.storage: storage local does not take images content",
                        "cdroms.ide3.fileId: node pve2 has no local:iso/tools.iso",
                        "networks.net0.bridge: node pve2 has no bridge \"vmbr7\"",
                        "cloudInit.storage: storage local-lvm does not take iso content",
                        "VM.Allocate",
                        "pveum acl modify");
        assertThat(simulator.requests().writes()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cloneFrom: {vmId: 9000}",
                "cloneFrom: {vmId: 9000, full: false}, vmId: 300, cpu: {cores: 2}, tags: [web], onBoot: true",
                "cloneFrom: {vmId: 9000}, pool: lab, node: pve2, disks: {scsi0: {size: 20G}}, cloudInit: {user: ops}",
                "cloneFrom: {vmId: 9000, storage: shared}, networks: {net0: {bridge: vmbr1, vlan: 5}}, node: pve1",
                "cloneFrom: {vmId: 9000}, cloudInit: {user: ops, password: hunter2hunter2, delivery: builtin}",
                "cloneFrom: {vmId: 9000}, cloudInit: {user: ops, delivery: disk, installGuestAgent: true}",
                "cloneFrom: {vmId: 9000}, removeDevices: [ide2, net0], startup: {order: 1}, protection: true",
                "template: true, disks: {scsi0: {fileId: 'shared:import/a.qcow2', size: 9G}}, efiDisk: {}, bios: ovmf",
                "pool: lab, tags: [a], networks: {net0: {bridge: vmbr0}}, tpm: {}, cloudInit: {user: ops}"
            })
    void thePrintedCommandsAreEnoughToCreate(String properties) {
        furnish();
        useToken("ci", "/", "PVEAuditor");

        grantWhatIsPrinted(vm(properties).failingPreview());

        assertThat(stack.up().warnings()).doesNotContain("Datastore.Allocate");
        stack.assertSettled();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "node: pve2, cloudInit: {user: ops, storage: local}",
                "cloudInit: {user: dev, storage: local}, rebootOnChange: false, memory: {sizeMb: 4096}",
                "disks: {scsi0: {storage: shared, size: 20G}, scsi1: {size: 2G}}, pool: lab",
                "networks: {net1: {bridge: vmbr1}}, started: false",
                "template: true"
            })
    void thePrintedCommandsAreEnoughToUpdate(String properties) {
        furnish();
        vm(CLONE, "node: pve1", "cloudInit: {user: ops, storage: local}").up();
        useToken("ci", "/", "PVEAuditor");

        grantWhatIsPrinted(vm(CLONE, properties).failingPreview());

        assertThat(stack.up().warnings()).doesNotContain("Datastore.Allocate");
        stack.assertSettled();
    }

    @Test
    void theCommandsGrantNoMoreThanThePlanNeeds() {
        vm("vmId: 120").up();
        useToken("ci", "/vms/120", "PVETemplateUser");

        assertThat(stack.set("vm.cpu.cores", 4).failingPreview().errors())
                .contains("The API token pulumi@pve!ci lacks VM.Config.CPU on /vms/120.")
                .containsPattern("pveum role add (Pulumi-\\w+) --privs VM.Audit,VM.Clone,VM.Config.CPU\n"
                        + " *pveum acl modify /vms/120 --roles \\1 --tokens 'pulumi@pve!ci'");
    }

    @Test
    void whatTheSameRunCreatesIsNotMissing() {
        stack.resource("image", "Image", "url: " + imageUrl("base.qcow2"))
                .resource(
                        "base",
                        "VirtualMachine",
                        "{vmId: 9000, template: true, disks: {scsi0: {fileId: '${image.fileId}'}}}")
                .resource("byId", "VirtualMachine", "{cloneFrom: {vmId: '${base.vmId}'}, disks: {scsi0: {size: 9G}}}")
                .resource("byName", "VirtualMachine", "cloneFrom: {name: base}")
                .option("byName", "dependsOn", List.of("${base}"));

        stack.up();

        assertThat(guests()).hasSize(2);
    }

    @Test
    void aTakenIdIsAnErrorUnlessItsVmMayBeTheOneThatIsReplaced() {
        pve.vm(120, "name", "vm");
        pve.vm(121, "name", "other");

        assertThat(vm("vmId: 120").preview().warnings()).contains("vmId: VM 120 exists");
        assertThat(vm("vmId: 121").failingPreview().errors()).contains("vmId: guest 121 already exists");
    }

    @Test
    void rootOnlySettingsAreNamedAndOtherwiseLeftAlone() {
        vm(
                "node: pve1, started: false",
                "args: -no-hpet",
                "usbDevices: {usb0: {host: '1234:5678'}}",
                "disks: {scsi1: {volume: /dev/sdb}}");
        assertThat(stack.failingPreview().errors())
                .contains(
                        "args: Proxmox lets only the root@pam login",
                        "usbDevices.usb0",
                        "disks.scsi1",
                        "UsbMapping resource");

        stack.remove("vm.disks")
                .config("username", "root@pam")
                .config("password", simulator.password())
                .up();
        stack.config("username", null)
                .config("password", null)
                .set("vm.cpu.cores", 2)
                .up();

        assertThat(pve.config(100)).containsEntry("args", "-no-hpet").containsEntry("cores", "2");
        assertThat(simulator.requests().writes()).last().matches(write -> write.identity()
                .equals(Simulator.USER + "!admin"));
    }

    @Test
    void aCheckThatTheTokenMayNotMakeIsSkipped() {
        furnish();
        var refusal = simulator
                .faults()
                .on("GET", ".+/(network|dns|content)|/pools")
                .always()
                .answer(403, "Permission check failed");

        vm(CLONE, "pool: lab", "cloudInit: {user: ops, networks: {net0: {ipv4: 192.0.2.5/24}}}")
                .up();

        assertThat(refusal.fired()).isPositive();

        stack.assertSettled();
    }

    @Test
    void withPreflightOffAPreviewSendsNothing() {
        vm(CLONE).config("preflight", false).preview();

        assertThat(simulator.requests().all()).isEmpty();
    }

    private void furnish() {
        useCluster(cluster().node(NodeSpec.named("pve1").withBridges("vmbr0", "vmbr1")));
        pve.post("/pools", "poolid", "lab");
        pve.template(9000, "ide2", "local-lvm:cloudinit");
        simulator.admin().upload("pve1", "shared", "import", "a.qcow2", ImageServer.blankQcow2(2));
    }

    private void grantWhatIsPrinted(Run preview) {
        runCommandsIn(preview.warnings() + "\n" + preview.errors());
    }
}
