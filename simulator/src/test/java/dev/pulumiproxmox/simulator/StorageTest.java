package dev.pulumiproxmox.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.simulator.core.Digests;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.http.HttpServer;
import dev.pulumiproxmox.simulator.http.Response;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import dev.pulumiproxmox.simulator.storage.StorageType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Volumes on each type of storage, and what becomes of their data. */
class StorageTest extends SimulatorFixture {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            DIR     | st:100/vm-100-disk-0.raw | 10486K | st:100/base-100-disk-0.raw/101/vm-101-disk-0.qcow2 | is still in use
            LVMTHIN | st:vm-100-disk-0         | 12M    | st:vm-101-disk-0                                   | accepted
            LVM     | st:vm-100-disk-0         | 12M    | Linked clone feature is not supported             | accepted
            ZFSPOOL | st:vm-100-disk-0         | 11M    | st:base-100-disk-0/vm-101-disk-0                   | is still in use
            RBD     | st:vm-100-disk-0         | 11M    | st:base-100-disk-0/vm-101-disk-0                   | is still in use
            """)
    void eachTypeNamesRoundsAndClonesItsVolumes(
            StorageType type, String volume, String size, String linked, String destroyed) {
        restart(Simulator.builder().storages(StorageSpec.of("st", type)));
        create("scsi0=st:0.01");
        assertThat(config(100, "scsi0")).isEqualTo(volume + ",size=10486K");
        assertThat(Sizes.print(simulator.volume("pve1", volume).virtualSize())).isEqualTo(size);
        admin.post(VM + "/template");

        String cloned = outcome(() -> admin.post(VM + "/clone", "newid", 101));

        assertThat(cloned.equals("accepted") ? config(101, "scsi0") : cloned).startsWith(linked);
        assertThat(outcome(() -> admin.delete(VM))).contains(destroyed);
    }

    @Test
    void dataKeepsItsIdentityThroughResizeMoveAndMigration() {
        create("scsi0=shared:1");
        String data = simulator.dataId(100, "scsi0");

        admin.put(VM + "/resize", "disk", "scsi0", "size", "+1G");
        admin.post(VM + "/move_disk", "disk", "scsi0", "storage", "local-lvm", "delete", true);
        admin.post(VM + "/migrate", "target", "pve2");
        admin.post("/nodes/pve2/qemu/100/clone", "newid", 101);

        assertThat(config(100, "scsi0")).isEqualTo("local-lvm:vm-100-disk-0,size=2G");
        assertThat(simulator.dataId(100, "scsi0")).isEqualTo(data).isNotEqualTo(simulator.dataId(101, "scsi0"));
        assertThat(volumes("pve1", "local-lvm")).isEmpty();
        assertThat(volumes("pve1", "shared")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            ide2=local:iso/a.iso,media=cdrom | target=pve2                                | local cdrom image
            scsi0=local-lvm:1 start=1        | target=pve2 online=1                       | without with-local-disks option
            scsi0=local-lvm:1 start=1        | target=pve2 online=1 with-local-disks=1    | finished successfully
            scsi0=local-lvm:1,ro=1 start=1   | target=pve2 online=1 with-local-disks=1    | Cannot export read-only node
            ide2=local-lvm:cloudinit start=1 | target=pve2 online=1                       | finished successfully
            scsi0=local-lvm:1                | target=pve2 targetstorage=local-lvm:shared | is 'shared:100/vm-100-disk-0.raw' on
            scsi0=local-lvm:1                | target=pve2 targetstorage=tank             | type 'lvmthin' to 'zfspool'
            """)
    void migrationTellsItsCauseOnlyInTheLog(String settings, String request, String logged) {
        restart(Simulator.builder().storage(StorageSpec.of("tank", StorageType.ZFSPOOL)));
        admin.upload("pve1", "local", "iso", "a.iso", new byte[2048]);
        create(settings);

        String outcome = outcome(() -> admin.post(VM + "/migrate", params(request)));

        assertThat(simulator.tasks()).last().satisfies(task -> assertThat(task.log())
                .anyMatch(line -> line.contains(logged)));
        assertThat(outcome).isEqualTo(admin.vmPath(100).equals(VM) ? "migration aborted" : "accepted");
        assertThat(config(100, "lock")).isEmpty();
    }

    @Test
    void importedBytesOutliveTheirSourceAndGoWithTheirLastVolume() {
        byte[] image = ByteBuffer.allocate(512)
                .putInt(0x514649fb)
                .putLong(24, 3 * Sizes.GIB)
                .array();
        String source = admin.upload("pve1", "local", "import", "a.qcow2", image);
        create("scsi0=local-lvm:0,import-from=" + source);
        Path file = simulator.volume("pve1", source).file().orElseThrow();

        admin.delete("/nodes/pve1/storage/local/content/" + source);

        assertThat(config(100, "scsi0")).endsWith("size=3G");
        assertThat(simulator.volumeBytes("pve1", "local-lvm:vm-100-disk-0")).isEqualTo(image);
        admin.delete(VM);
        assertThat(file).doesNotExist();
    }

    @Test
    void aDownloadNeverOverwrites() throws IOException {
        try (var web = new HttpServer(0, null, request -> Response.plain(200, "OK", "image"))) {
            String url = "http://127.0.0.1:" + web.port() + "/a.iso";
            assertThat(download(url, "")).isEqualTo("accepted");
            assertThat(download(url, "")).startsWith("refusing to override existing file");
            assertThat(download(url, "checksum-algorithm=sha1 checksum=" + Digests.sha1("image")))
                    .isEqualTo("accepted");
        }
    }

    @Test
    void aDownloadDoesNotLeaveLoopback() throws IOException {
        assertThat(download("http://images.invalid/a.iso", "")).isEqualTo("download failed: exit code 4");
        assertThat(simulator.tasks().get(0).log()).anyMatch(line -> line.contains("from loopback only"));
    }

    @Test
    void aStorageCanBeLimitedToSomeNodes() {
        restart(Simulator.builder()
                .storage(StorageSpec.of("fast", StorageType.LVM).onlyOn("pve2")));

        assertThat(outcome(() -> create("scsi0=fast:1"))).endsWith("storage 'fast' is not available on node 'pve1'");
        assertThat(admin.get("/cluster/resources", "type", "storage").findValuesAsText("id"))
                .contains("storage/pve2/fast")
                .doesNotContain("storage/pve1/fast");
    }

    private String download(String url, String more) {
        return outcome(() -> admin.post(
                "/nodes/pve1/storage/local/download-url",
                params("content=iso filename=a.iso url=" + url + " " + more)));
    }
}
