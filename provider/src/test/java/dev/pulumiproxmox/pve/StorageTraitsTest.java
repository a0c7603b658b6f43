package dev.pulumiproxmox.pve;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StorageTraitsTest {
    @Test
    void anUnknownTypeIsNeverAssumedToFail() {
        StorageTraits plugin = StorageTraits.of("storpool");
        StorageTraits zfs = StorageTraits.of("zfspool");

        assertThat(List.of(
                        plugin.allocates(),
                        plugin.takesUploads(),
                        plugin.hasLinkedClones(),
                        plugin.growsBaseImages(),
                        plugin.allowsIoUring(),
                        plugin.migratesSnapshots("raw"),
                        plugin.streamsTo(zfs, "raw", true),
                        zfs.streamsTo(plugin, "raw", true),
                        zfs.mirrorsTo(plugin, new DiskSize(1024)),
                        plugin.mirrorsTo(zfs, new DiskSize(1024))))
                .containsOnly(true);
    }

    @ParameterizedTest
    @CsvSource({
        "zfspool, zfspool, raw, true, true",
        "zfspool, lvmthin, raw, false, false",
        "dir, zfspool, raw, false, false",
        "dir, lvmthin, raw, false, true",
        "dir, lvmthin, qcow2, false, false",
        "dir, nfs, qcow2, true, true",
        "dir, btrfs, qcow2, false, false",
        "btrfs, btrfs, raw, true, true",
        "btrfs, dir, raw, true, false",
        "lvm, iscsi, raw, false, false"
    })
    void aStreamNeedsAFormatThatBothTypesKnow(
            String from, String to, String format, boolean snapshots, boolean possible) {
        assertThat(StorageTraits.of(from).streamsTo(StorageTraits.of(to), format, snapshots))
                .isEqualTo(possible);
    }
}
