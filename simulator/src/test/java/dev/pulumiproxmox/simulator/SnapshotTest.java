package dev.pulumiproxmox.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SnapshotTest extends SimulatorFixture {
    @Test
    void holdsItsDisksUntilItIsDeleted() {
        create("scsi0=local-lvm:1");
        admin.post(VM + "/snapshot", "snapname", "before");
        update("delete=scsi0");

        assertThat(config(100, "parent")).isEqualTo("before");
        assertThat(outcome(() -> update("delete=unused0"))).endsWith("volume is still in use (snapshot?)");
        assertThat(outcome(() -> admin.post(VM + "/template"))).endsWith("VM contains snapshots");
        admin.delete(VM + "/snapshot/before");
        update("delete=unused0");
        assertThat(config(100, "parent")).isEmpty();
        assertThat(volumes("pve1", "local-lvm")).isEmpty();
    }

    @Test
    void rollingBackFreesANewerCloudInitDrive() {
        create("scsi0=local-lvm:1");
        admin.post(VM + "/snapshot", "snapname", "before");
        update("ide2=local-lvm:cloudinit");

        admin.post(VM + "/snapshot/before/rollback");

        assertThat(volumes("pve1", "local-lvm")).containsExactly("local-lvm:vm-100-disk-0");
    }

    @Test
    void needsAFormatThatHasSnapshots() {
        create("scsi0=shared:1");

        assertThat(outcome(() -> admin.post(VM + "/snapshot", "snapname", "before")))
                .isEqualTo("snapshot feature is not available");
    }

    @Test
    void aLocalIsoInItBlocksMigration() {
        create("ide2=" + admin.upload("pve1", "local", "iso", "a.iso", new byte[2048]) + ",media=cdrom");
        admin.post(VM + "/snapshot", "snapname", "before");
        update("delete=ide2");

        assertThat(outcome(() -> admin.post(VM + "/migrate", "target", "pve2"))).isEqualTo("migration aborted");
    }

    @Test
    void rollingBackRestoresTheConfigurationAndKeepsNewerDisks() {
        create("start=1 name=old scsi0=local-lvm:1");
        admin.post(VM + "/snapshot", "snapname", "before");
        update("name=new scsi1=local-lvm:1");

        admin.post(VM + "/snapshot/before/rollback");

        assertThat(List.of(status(100), config(100, "name"), config(100, "scsi1"), config(100, "unused0")))
                .containsExactly("stopped", "old", "", "local-lvm:vm-100-disk-1");
    }
}
