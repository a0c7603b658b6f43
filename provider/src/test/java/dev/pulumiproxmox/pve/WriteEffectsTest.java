package dev.pulumiproxmox.pve;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WriteEffectsTest {
    @ParameterizedTest(name = "{0} changes {1}: {2}")
    @CsvSource({
        "pools, pools, true",
        "pools/web, pools, true",
        "pools, nodes, false",
        "nodes/pve1/network/vmbr1, nodes/pve1/network, true",
        "nodes/pve1/network, nodes/pve2/network, false",
        "nodes/pve10/network, nodes/pve1, false",
        "cluster/sdn, nodes/pve2/network, true",
        "storage/nfs, nodes/pve1/storage, true",
        "access/acl, access/permissions, true",
        "cluster/options, cluster/nextid, true",
        "nodes/pve1/qemu/100/config, nodes/pve1/qemu, false",
        "nodes/pve1/storage/local/upload, nodes/pve1/storage, false",
    })
    void aWriteInvalidatesOnlyWhatItAffects(String written, String read, boolean changes) {
        assertThat(WriteEffects.changes(path(written), path(read))).isEqualTo(changes);
    }

    private static ApiPath path(String text) {
        return new ApiPath(List.of(text.split("/")));
    }
}
