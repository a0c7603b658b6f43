package dev.pulumiproxmox.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.simulator.core.Release;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import dev.pulumiproxmox.simulator.storage.StorageType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Clusters whose storages are not all directories and LVM-thin. */
class MixedStorageTest extends PlainHttpClusterTest {
    private static final StorageSpec LOCAL = StorageSpec.dir("local", "iso,import");

    @Test
    void defaultsAvoidStoragesThatCannotBeWritten() {
        useSan();
        stack.resource("image", "Image", "{url: '%s'}".formatted(imageUrl("debian.qcow2")));

        vm("disks: {scsi0: {fileId: '${image.fileId}'}}", "cloudInit: {user: ops, delivery: disk}")
                .up();

        assertThat(stack.text("image.storage")).isEqualTo("local");
        assertThat(pve.volumes("pve1", "san-lvm")).hasSize(2);
        stack.assertSettled();
    }

    @Test
    void aNamedStorageThatCannotBeWrittenIsRefusedInPreview() {
        useSan();
        stack.resource("image", "Image", "{url: '%s', storage: esxi1}".formatted(imageUrl("debian.qcow2")));
        assertThat(stack.failingPreview().errors()).contains("storage esxi1 is of type esxi", "Use local");

        useSan();
        assertThat(vm("disks: {scsi0: {storage: san, size: 8G}}")
                        .failingPreview()
                        .errors())
                .contains("storage san is of type iscsi", "Use san-lvm");
    }

    @Test
    void aLunIsAttachedAndOutlivesTheVm() {
        useSan();
        String lun = simulator.addLun("san", 8);

        vm("disks: {scsi0: {volume: '%s'}}".formatted(lun)).up();
        stack.assertSettled();
        stack.destroy();

        assertThat(pve.volumes("pve1", "san")).containsExactly(lun);
    }

    @Test
    void aFormatChoosesItsStorageOrIsRefused() {
        useCluster(cluster()
                .storages(
                        StorageSpec.of("big", StorageType.LVM),
                        StorageSpec.of("nas", StorageType.NFS).withCapacityGib(100)));

        assertThat(vm("disks: {scsi0: {storage: big, size: 8G, format: qcow2}}")
                        .failingPreview()
                        .errors())
                .contains("storage big", "qcow2");
        vm("disks: {scsi0: {size: 8G, format: qcow2}}").up();

        assertThat(pve.config(100).get("scsi0")).startsWith("nas:100/vm-100-disk-0.qcow2");
    }

    @Test
    void theDefaultIsAStorageThatTheTokenMayFill() {
        useCluster(cluster()
                .storages(
                        StorageSpec.of("big", StorageType.RBD),
                        StorageSpec.of("small", StorageType.LVMTHIN).withCapacityGib(100)));
        useToken("narrow", "/vms", "PVEVMAdmin", "/storage/big", "PVEAuditor", "/storage/small", "PVEDatastoreUser");

        vm("disks: {scsi0: {size: 8G}}").up();

        assertThat(pve.config(100).get("scsi0")).startsWith("small:");
    }

    @ParameterizedTest
    @EnumSource(names = {"DRBD", "BTRFS", "NFS", "CIFS", "ZFSPOOL", "RBD", "LVM"})
    void aDiskGrowsMigratesMovesAndIsFreedOnEveryType(StorageType type) {
        useCluster(cluster().storage(StorageSpec.of("tank", type)));
        vm("node: pve1", "disks: {scsi0: {storage: tank, size: 8G}}", "cloudInit: {user: ops}")
                .up();
        String data = simulator.dataId(100, "scsi0");

        stack.set("vm.disks.scsi0.size", "10G").set("vm.node", "pve2").up();
        stack.assertSettled();
        stack.set("vm.disks.scsi0.storage", "shared").up();

        assertThat(pve.config(100).get("scsi0")).startsWith("shared:").contains("size=10G");
        assertThat(simulator.dataId(100, "scsi0")).isEqualTo(data);
        stack.destroy();
        assertThat(allVolumes()).isEmpty();
    }

    @Test
    void aPluginsDiskThatLeavesTheProgramComesBackWithItsData() {
        useCluster(cluster().storage(StorageSpec.of("tank", StorageType.DRBD)));
        String both = "disks: {scsi0: {storage: tank, size: 8G}, scsi1: {storage: tank, size: 1G}}";
        vm(both).up();
        String data = simulator.dataId(100, "scsi1");

        vm("disks: {scsi0: {storage: tank, size: 8G}}").up();
        assertThat(pve.config(100)).containsKey("unused0");
        vm(both).up();

        assertThat(simulator.dataId(100, "scsi1")).isEqualTo(data);
        stack.assertSettled();
    }

    @Test
    void aPluginsVolumeOfAnotherVmIsNotGrown() {
        useCluster(cluster().storage(StorageSpec.of("tank", StorageType.DRBD)));
        String other = pve.post("/nodes/pve1/storage/tank/content", "vmid", 9999, "filename", "", "size", "8G")
                .asText();
        vm("disks: {scsi0: {storage: tank, size: 8G}}").up();
        pve.configure(100, "scsi1", other);

        assertThat(stack.set("vm.disks.scsi1.size", "10G").failingPreview().errors())
                .contains(other + ", which does not belong to this VM");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            tpmstate0 | tank:1,version=v2.0 | cannot copy tpmstate0 from tank (zfspool)
            ide2      | tank:cloudinit      | cannot copy ide2 from tank (zfspool)
            scsi1     | tank:0.0009765      | Grow the disk to a multiple of 4M
            """)
    void whatALiveMigrationCannotCopyIsRefusedInPreview(String slot, String drive, String refusal) {
        useZfsAndLvm();
        pve.configure(100, slot, drive);
        pve.power(100, "stop");
        pve.power(100, "start");

        assertThat(toLvm().failingPreview().errors()).contains(refusal);
    }

    @Test
    void aLiveMigrationCrossesTypesOnceItsUnusedDiskIsGone() {
        useZfsAndLvm();
        pve.configure(100, "scsi1", "tank:1");
        pve.configure(100, "delete", "scsi1");
        assertThat(toLvm().failingPreview().errors()).contains("cannot copy unused0", "Delete that unused disk");

        pve.configure(100, "delete", "unused0");
        stack.up();

        assertThat(pve.config(100).get("scsi0")).startsWith("thin:");
        stack.assertSettled();
    }

    @ParameterizedTest
    @CsvSource({"PVE_8, 8G, LVM, io_uring", "PVE_8, 8G, CIFS, io_uring", "PVE_9, 1025M, LVMTHIN, no multiple of 4M"})
    void aLiveMoveThatProxmoxRefusesIsDoneWithTheVmStopped(
            Release release, String size, StorageType type, String refusal) {
        useCluster(cluster().release(release).storage(StorageSpec.of("target", type)));
        vm("started: true", "disks: {scsi0: {storage: shared, size: %s}}".formatted(size))
                .up();

        assertThat(stack.set("vm.disks.scsi0.storage", "target")
                        .failingPreview()
                        .errors())
                .contains(refusal, "Set started to false");
        simulator.requests().clear();
        assertThat(stack.failingUp("--skip-preview").errors()).contains(refusal, "Set started to false");
        assertThat(simulator.requests().writes()).isEmpty();
        stack.set("vm.started", false).up();

        assertThat(pve.config(100).get("scsi0")).startsWith("target:");
    }

    @Test
    void aCloneOfARunningVmIsRefusedWhereItsDiskCannotBeMirrored() {
        pve.power(pve.vm(9000, "scsi0", "shared:0.001"), "start");

        assertThat(vm("cloneFrom: {vmId: 9000, storage: local-lvm}")
                        .failingPreview()
                        .errors())
                .contains("Stop VM 9000");
        simulator.requests().clear();
        assertThat(stack.failingUp("--skip-preview").errors()).contains("Stop VM 9000");
        assertThat(simulator.requests().writes()).isEmpty();
        pve.power(9000, "stop");
        stack.up();
    }

    private void useSan() {
        useCluster(cluster()
                .storages(
                        StorageSpec.of("esxi1", StorageType.ESXI).shared(),
                        LOCAL,
                        StorageSpec.of("san", StorageType.ISCSI),
                        StorageSpec.of("san-lvm", StorageType.LVM).shared()));
    }

    private void useZfsAndLvm() {
        useCluster(cluster()
                .storages(
                        LOCAL,
                        StorageSpec.of("tank", StorageType.ZFSPOOL).onlyOn("pve1"),
                        StorageSpec.of("thin", StorageType.LVMTHIN).onlyOn("pve2")));
        vm("node: pve1", "disks: {scsi0: {storage: tank, size: 8G}}").up();
    }

    private Stack toLvm() {
        return stack.set("vm.node", "pve2").set("vm.disks.scsi0.storage", "thin");
    }
}
