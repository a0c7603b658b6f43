package dev.pulumiproxmox.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.simulator.core.Release;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import dev.pulumiproxmox.simulator.storage.StorageType;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each type of storage is named for its type here. */
class StorageTypesTest extends SimulatorFixture {
    @BeforeEach
    void addEveryType() {
        restart(withEveryType());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            nfs   | nfs:100/base-100-disk-0.raw/101/vm-101-disk-0.qcow2,size=1G
            btrfs | btrfs:101/vm-101-disk-0.raw,size=1G
            lvm   | Linked clone feature is not supported for 'lvm:vm-100-disk-0' (scsi0)
            """)
    void eachTypeNamesOrRefusesALinkedClone(String storage, String expected) {
        create("template=1 scsi0=" + storage + ":1");

        String outcome = outcome(() -> admin.post(VM + "/clone", "newid", 101));

        assertThat(outcome.equals("accepted") ? config(101, "scsi0") : outcome).isEqualTo(expected);
    }

    @Test
    void iscsiAndEsxiCannotBeWritten() {
        assertThat(outcome(() -> create("scsi0=iscsi:1"))).endsWith("can't allocate space in iscsi storage");
        assertThat(outcome(() -> admin.upload("pve1", "esxi", "import", "a.raw", new byte[512])))
                .isEqualTo("can't upload to storage type 'esxi'");

        String lun = simulator.addLun("iscsi", 2);
        create("scsi0=" + lun);
        assertThat(config(100, "scsi0")).isEqualTo(lun + ",size=2G");
        admin.delete(VM);
        assertThat(volumes("pve2", "iscsi")).containsExactly(lun);
    }

    @Test
    void aPluginNamesVolumesItsOwnWayAndListsTheirOwner() {
        create("scsi0=drbd:1");

        assertThat(config(100, "scsi0")).matches("drbd:pm-\\p{XDigit}{8}_100,size=1G");
        assertThat(admin.get("/nodes/pve2/storage/drbd/content", "vmid", 100).findValuesAsText("vmid"))
                .containsExactly("100");
        admin.delete(VM);
        assertThat(volumes("pve1", "drbd")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            scsi0=zfspool:1           | lvmthin | finished successfully
            scsi0=zfspool:0.0009765   | lvmthin | different sizes
            tpmstate0=zfspool:1       | lvmthin | cannot migrate from storage type 'zfspool' to 'lvmthin'
            ide2=zfspool:cloudinit    | lvmthin | cannot migrate from storage type 'zfspool' to 'lvmthin'
            ide2=dir:cloudinit        | lvmthin | unsupported format 'qcow2' for storage type lvmthin
            tpmstate0=lvmthin:1       | btrfs   | finished successfully
            """)
    void aLiveMigrationCopiesOnlyWhatBothTypesAllow(String drive, String target, String lastLine) {
        create("start=1 " + drive);

        outcome(() ->
                admin.post(VM + "/migrate", params("target=pve2 online=1 with-local-disks=1 targetstorage=" + target)));

        assertThat(String.join(
                        "\n",
                        simulator.tasks().get(simulator.tasks().size() - 1).log()))
                .contains(lastLine);
    }

    @Test
    void aMirroredDiskArrivesWithItsFormatNamed() {
        create("start=1 scsi0=lvmthin:1");

        admin.post(VM + "/migrate", params("target=pve2 online=1 with-local-disks=1"));

        assertThat(config(100, "scsi0")).isEqualTo("lvmthin:vm-100-disk-0,format=raw,size=1G");
    }

    @ParameterizedTest
    @CsvSource({
        "PVE_8, '', lvm, false",
        "PVE_8, '', cifs, false",
        "PVE_8, ',aio=native', lvm, true",
        "PVE_9, '', lvm, true",
        "PVE_9, ',aio=io_uring', lvm, false"
    })
    void ioUringBlocksALiveMove(Release release, String options, String target, boolean moves) {
        restart(withEveryType().release(release));
        create("start=1 scsi0=lvmthin:1" + options);

        assertThat(outcome(() -> admin.post(VM + "/move_disk", "disk", "scsi0", "storage", target)))
                .contains(moves ? "accepted" : "aio=io_uring");
    }

    @ParameterizedTest
    @CsvSource({"dir, Operation not permitted", "btrfs, Read-only file system", "zfspool, accepted"})
    void aBaseImageGrowsOnlyWhereItIsWritable(String storage, String expected) {
        create("template=1 scsi0=" + storage + ":1");

        assertThat(outcome(() -> admin.put(VM + "/resize", "disk", "scsi0", "size", "2G")))
                .endsWith(expected);
    }

    private static SimulatorBuilder withEveryType() {
        return Simulator.builder()
                .storages(Arrays.stream(StorageType.values())
                        .map(type -> StorageSpec.of(type.apiName(), type))
                        .toArray(StorageSpec[]::new));
    }
}
