package dev.pulumiproxmox.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.core.Text;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a configuration reads back, and when a change takes effect. */
class ConfigurationTest extends SimulatorFixture {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            tags=Web,db;web                                   | tags     | db;web
            net0=tag=3,model=e1000,macaddr=bc:24:11:00:00:0a  | net0     | e1000=bc:24:11:00:00:0a,tag=3
            scsi0=local-lvm:0.5,ssd=on,size=9G                | scsi0    | local-lvm:vm-100-disk-0,size=512M,ssd=1
            agent=enabled=yes                                 | agent    | enabled=yes
            ostype=win11                                      | machine  | pc-i440fx-10.0+pve1
            cipassword=secret                                 | cipassword | **********
            cdrom=none                                        | ide2     | none,media=cdrom
            net1=virtio sata0=shared:1 virtio0=shared:1       | boot     | order=virtio0;net1
            """)
    void rewritesValues(String settings, String key, String expected) {
        create(settings);

        assertThat(config(100, key)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                                          | name=web onboot=1 ciuser=dev              |
                                          | cores=2 memory=4096                       | cores memory
            hotplug=memory numa=1         | memory=4096                               |
                                          | net1=virtio,bridge=vmbr0                  |
            hotplug=0                     | net1=virtio,bridge=vmbr0                  | net1
                                          | scsi2=local-lvm:1 sata0=local-lvm:1       | sata0
                                          | scsi1=local-lvm:vm-100-disk-1,backup=0    |
                                          | scsi1=local-lvm:vm-100-disk-1,discard=on  | scsi1
                                          | delete=scsi1                              |
                                          | ide3=none,media=cdrom                     | boot ide3
            agent=1                       | agent=1,fstrim_cloned_disks=1             |
            agent=1                       | delete=agent                              | agent
            """)
    void aRunningVmTakesOnlySomeChanges(String extra, String change, String waiting) {
        create("start=1 memory=2048 scsi0=local-lvm:1 scsi1=local-lvm:1 " + Objects.toString(extra, ""));

        update(change);

        assertThat(pendingKeys()).isEqualTo(Text.list(waiting));
        admin.post(VM + "/status/stop");
        assertThat(pendingKeys()).isEmpty();
    }

    @Test
    void aFailedUpdateStaysHalfApplied() {
        create("");

        assertThat(outcome(() -> update("cores=3 ide2=local:iso/gone.iso,media=cdrom")))
                .endsWith("does not exist");

        assertThat(config(100, "cores")).isEqualTo("3");
        assertThat(pendingKeys()).containsExactly("cores");
        update("name=later");
        assertThat(pendingKeys()).isEmpty();
    }

    @Test
    void aBootDiskCannotBeUnplugged() {
        create("start=1 scsi0=local-lvm:1");

        assertThat(outcome(() -> update("delete=scsi0"))).endsWith("hotplug problem - can't unplug bootdisk 'scsi0'");
        assertThat(pendingKeys()).containsExactly("boot", "scsi0");
    }

    @Test
    void aSlotThatIsOverwrittenKeepsItsOldDiskAsUnused() {
        create("scsi0=local-lvm:1");
        String data = simulator.dataId(100, "scsi0");

        update("scsi0=local-lvm:1");

        assertThat(simulator.dataId(100, "unused0")).isEqualTo(data).isNotEqualTo(simulator.dataId(100, "scsi0"));
        update("delete=unused0");
        assertThat(volumes("pve1", "local-lvm")).containsExactly("local-lvm:vm-100-disk-1");
    }

    @ParameterizedTest
    @CsvSource({"none, 0", "local:iso/a.iso, 1"})
    void onlyEjectingFreesTheCloudInitVolumeOfARunningVm(String medium, int left) {
        admin.upload("pve1", "local", "iso", "a.iso", new byte[2048]);
        create("start=1 ide2=local-lvm:cloudinit");

        update("ide2=" + medium + ",media=cdrom");

        assertThat(volumes("pve1", "local-lvm")).hasSize(left);
    }

    @Test
    void refusesAStaleDigestAndAProtectedDrive() {
        create("protection=1 scsi0=local-lvm:1");
        String digest = config(100, "digest");
        update("cores=2 digest=" + digest);

        assertThat(outcome(() -> update("cores=3 digest=" + digest))).startsWith("checksum mismatch");
        assertThat(outcome(() -> update("protection=0 delete=scsi0"))).endsWith("protection mode enabled");
    }

    @Test
    void resourcesLagByOneCycleEvenForAReusedId() {
        create("name=old");
        assertThat(resources().findValuesAsText("status")).containsExactly("unknown");
        simulator.skip(Duration.ofSeconds(10));

        admin.delete(VM);
        create("name=new");

        assertThat(resources().findValuesAsText("name")).containsExactly("old");
        simulator.skip(Duration.ofSeconds(10));
        assertThat(resources().findValuesAsText("name")).containsExactly("new");
    }

    private JsonNode resources() {
        return admin.get("/cluster/resources", "type", "vm");
    }

    private List<String> pendingKeys() {
        return admin.get(VM + "/pending")
                .valueStream()
                .filter(row -> row.has("pending") || row.has("delete"))
                .map(row -> row.path("key").asText())
                .toList();
    }

    @Test
    void aDescriptionLosesUnicodeSpaceAtItsEndAndMayNotBeZero() {
        create("description=web\u00a0");
        assertThat(config(100, "description")).isEqualTo("web");

        update("description=0");
        assertThat(config(100, "description")).isEmpty();
    }

    @Test
    void anUpdateHashesThePasswordUnlessItIsAHash() {
        create("name=web");

        update("cipassword=secret");
        assertThat(admin.get(VM + "/cloudinit/dump", "type", "user").asText())
                .contains("password: $5$")
                .doesNotContain("secret");
        update("cipassword=$6$salt$hash");
        assertThat(admin.get(VM + "/cloudinit/dump", "type", "user").asText()).contains("password: $6$salt$hash");
    }
}
