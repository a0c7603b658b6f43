package dev.pulumiproxmox.e2e.objects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Text that Proxmox would accept and then garble is refused before anything is written. */
class GarbledTextTest extends ClusterTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            HaResource       | {vmId: 100, comment: 5 €}
            HaRule           | {name: ab, vmIds: [100], nodes: {pve1: 1}, comment: café}
            HaRule           | {name: ab, vmIds: [100], nodes: {pve1: 1}, comment: a%20b}
            BackupJob        | {schedule: daily, storage: local, all: true, notesTemplate: a – b}
            BackupJob        | {schedule: daily, storage: local, all: true, excludePaths: [/€]}
            DirectoryMapping | {name: ab, description: 5 €, directories: [{node: pve1, path: /srv}]}
            DirectoryMapping | {name: ab, directories: [{node: pve1, path: /srv/€}]}
            UsbMapping       | {name: ab, devices: [{node: pve1, id: "046d:c52b", description: 5 €}]}
            """)
    void thePreviewRefusesIt(String type, String properties) {
        assertThat(stack.resource("it", type, properties).failingPreview().errors())
                .contains("Proxmox garbles");
    }
}
