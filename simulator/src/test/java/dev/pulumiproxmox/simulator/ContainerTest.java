package dev.pulumiproxmox.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.simulator.container.Container;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import dev.pulumiproxmox.simulator.storage.StorageType;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules for containers that the recording does not reach, as pve-container's source has them. */
class ContainerTest extends SimulatorFixture {
    private static final String LXC = "/nodes/pve1/lxc";
    private static final String CT = LXC + "/100";
    private static final String TEMPLATE = "shared:vztmpl/debian-13-standard_13.1-2_amd64.tar.zst";
    private static final String KEY =
            "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJ3vB0dQm7xk1TzY8uWc5HfLr2NaEo6GiSp4VbXy9KjD";

    @BeforeEach
    void addZfsAndTemplate() {
        restart(Simulator.builder()
                .storage(StorageSpec.of("tank", StorageType.ZFSPOOL).withContent("rootdir")));
        simulator.putFile("pve1", TEMPLATE, new byte[] {1});
    }

    @Test
    void aCloneKeepsWhatItsSourceWasCreatedWith() {
        admin.post(
                LXC,
                "vmid",
                100,
                "ostemplate",
                TEMPLATE,
                "storage",
                "local-lvm",
                "password",
                "secret",
                "ssh-public-keys",
                KEY);

        admin.post(CT + "/clone", "newid", 101);

        assertThat(simulator.origin(101)).isEqualTo(new Container.Origin(TEMPLATE, KEY, Optional.of("secret")));
        assertThat(config(101, "ostype")).isEqualTo("debian");
        assertThat(simulator.dataId(101, "rootfs")).isNotEqualTo(simulator.dataId(100, "rootfs"));
    }

    @ParameterizedTest
    @CsvSource({
        "local-lvm, local-lvm:vm-101-disk-0, accepted",
        "tank, tank:basevol-100-disk-0/subvol-101-disk-0, base volume 'basevol-100-disk-0' is still in use by linked clones"
    })
    void aTemplateHasLinkedClones(String storage, String volume, String destroyingTheTemplate) {
        container("rootfs=" + storage + ":1");
        admin.post(CT + "/template");

        admin.post(CT + "/clone", "newid", 101);

        assertThat(config(101, "rootfs")).isEqualTo(volume + ",size=1G");
        assertThat(outcome(() -> admin.delete(CT))).isEqualTo(destroyingTheTemplate);
    }

    @Test
    void aSourceServesOneCloneAtATimeAndAFailedCloneLeavesNothing() throws IOException {
        container("rootfs=local-lvm:1");
        simulator.faults().task("vzclone").takes(Duration.ofSeconds(5)).fails("no space");

        send("POST", CT + "/clone", "newid=101");

        assertThat(config(101, "lock")).isEqualTo("create");
        assertThat(outcome(() -> admin.post(CT + "/clone", "newid", 102))).isEqualTo("CT is locked (disk)");
        simulator.skip(Duration.ofSeconds(6));
        assertThat(simulator.inventory().containers()).hasSize(1);
        assertThat(volumes("pve1", "local-lvm")).containsExactly("local-lvm:vm-100-disk-0");
        assertThat(config(100, "lock")).isEmpty();
    }

    @Test
    void onlyAForcedShutdownEndsAContainerThatIgnoresIt() {
        container("rootfs=local-lvm:1 start=1");
        simulator.guests().container(100).ignoresShutdown();
        admin.put(CT + "/config", "tty", 4);

        assertThat(outcome(() -> admin.post(CT + "/status/shutdown", "timeout", 1)))
                .isEqualTo("container did not stop");
        assertThat(outcome(() -> admin.post(CT + "/migrate", "target", "pve2", "restart", 1, "timeout", 1)))
                .isEqualTo("migration aborted");
        assertThat(status(100)).isEqualTo("running");
        admin.post(CT + "/status/shutdown", "timeout", 1, "forceStop", 1);
        assertThat(admin.get(CT + "/config", "current", 1).path("tty").asInt()).isEqualTo(4);
    }

    @Test
    void aMigrationRestartsItAndKeepsItsData() {
        container("rootfs=local-lvm:1 mp0=local-lvm:1,mp=/srv net0=name=eth0,bridge=vmbr0,ip=dhcp start=1");
        String data = simulator.dataId(100, "mp0");

        admin.post(CT + "/migrate", "target", "pve2", "restart", 1, "target-storage", "local-lvm:shared");

        assertThat(config(100, "mp0")).isEqualTo("shared:100/vm-100-disk-1.raw,mp=/srv,size=1G");
        assertThat(simulator.dataId(100, "mp0")).isEqualTo(data);
        assertThat(volumes("pve1", "local-lvm")).isEmpty();
        assertThat(admin.get("/nodes/pve2/lxc/100/interfaces").at("/1/inet").asText())
                .startsWith("10.");
    }

    @Test
    void aSnapshotHoldsAVolume() {
        container("rootfs=local-lvm:1 mp0=local-lvm:1,mp=/srv");
        admin.post(CT + "/snapshot", "snapname", "before");

        assertThat(outcome(() -> admin.post(CT + "/move_volume", "volume", "mp0", "storage", "tank", "delete", 1)))
                .isEqualTo("you can't move a volume with snapshots and delete the source");
        assertThat(outcome(() -> admin.post(CT + "/migrate", "target", "pve2"))).isEqualTo("migration aborted");
        admin.put(CT + "/config", "delete", "mp0");
        admin.put(CT + "/config", "delete", "unused0");
        assertThat(volumes("pve1", "local-lvm")).hasSize(2);
        admin.post(CT + "/snapshot/before/rollback");
        assertThat(config(100, "mp0")).startsWith("local-lvm:vm-100-disk-1,");
    }

    @Test
    void aVolumeMovesToAnotherStorageAndToAnotherContainer() {
        container("rootfs=local-lvm:1 mp0=local-lvm:1,mp=/srv");
        admin.post(LXC, "vmid", 101, "ostemplate", TEMPLATE, "storage", "shared");
        String data = simulator.dataId(100, "mp0");

        admin.post(CT + "/move_volume", "volume", "mp0", "storage", "tank", "delete", 1);
        admin.post(CT + "/move_volume", "volume", "mp0", "target-vmid", 101, "target-volume", "mp3");

        assertThat(config(101, "mp3")).isEqualTo("tank:subvol-101-disk-0,mp=/srv,size=1G");
        assertThat(simulator.dataId(101, "mp3")).isEqualTo(data);
        assertThat(volumes("pve1", "local-lvm")).hasSize(1);
    }

    @Test
    void aFailedHotPlugStoresNothingButLeavesItsNewVolume() {
        container("rootfs=local-lvm:1 start=1");

        String refusal =
                outcome(() -> admin.put(CT + "/config", "mp0", "local-lvm:1,mp=/srv", "net0", "name=eth0,bridge=none"));

        assertThat(refusal).endsWith("unable to hotplug net0: bridge 'none' does not exist");
        assertThat(config(100, "mp0")).isEmpty();
        assertThat(volumes("pve1", "local-lvm")).hasSize(2);
    }

    @Test
    void aRunningContainerRefusesASecondNicOfOneName() {
        container("rootfs=local-lvm:1 start=1 net0=name=eth0,bridge=vmbr0");

        assertThat(outcome(() -> admin.put(CT + "/config", "net1", "name=eth0,bridge=vmbr0")))
                .endsWith("command 'lxc-device -n 100 add veth100i1p eth0' failed: exit code 1");
    }

    @Test
    void aDeleteDoesNotTakeBackAPendingValue() {
        container("rootfs=local-lvm:1 start=1 tty=1");
        admin.put(CT + "/config", "tty", 3, "nameserver", "192.0.2.53", "cpuunits", 0);

        admin.put(CT + "/config", "delete", "tty,nameserver");
        admin.post(CT + "/status/stop");

        assertThat(config(100, "tty")).isEqualTo("3");
        assertThat(config(100, "nameserver")).isEqualTo("192.0.2.53");
        assertThat(config(100, "cpuunits")).isEqualTo("0");
    }

    @Test
    void destroyingItFreesOnlyItsOwnVolumesAndItsPlaceInAPool() {
        create("scsi0=local-lvm:1");
        admin.post("/pools", "poolid", "team");
        admin.post(
                LXC,
                params("vmid=101 pool=team rootfs=local-lvm:1 mp0=local-lvm:vm-100-disk-0,mp=/a ostemplate="
                        + TEMPLATE));
        assertThat(admin.get("/pools/team").findValuesAsText("id")).containsExactly("lxc/101");

        admin.delete(LXC + "/101");

        assertThat(volumes("pve1", "local-lvm")).containsExactly("local-lvm:vm-100-disk-0");
        assertThat(outcome(() -> admin.delete("/pools/team"))).isEqualTo("accepted");
    }

    @Test
    void anAuditorDoesNotSeeTheEnvironment() {
        container("rootfs=local-lvm:1 env=TOKEN=abc");
        ApiClient auditor = simulator.client(simulator.token("auditor", "/", "PVEAuditor"));

        assertThat(config(100, "env")).isEqualTo("TOKEN=abc");
        assertThat(auditor.get(CT + "/config").toString() + auditor.get(CT + "/pending"))
                .doesNotContain("TOKEN");
    }

    @Test
    void aZeroThatWaitsToBeDeletedStillShows() {
        container("rootfs=local-lvm:1 start=1 console=0 tty=1");

        admin.put(CT + "/config", "delete", "console,tty");

        assertThat(config(100, "console")).isEqualTo("0");
        assertThat(config(100, "tty")).isEmpty();
    }

    @Test
    void haStartsAndMovesIt() {
        container("rootfs=shared:1");
        admin.post("/cluster/ha/resources", "sid", "ct:100");
        simulator.skip(Duration.ofSeconds(30));

        assertThat(admin.post(CT + "/migrate", "target", "pve2", "restart", 1).asText())
                .contains(":hamigrate:");
        simulator.skip(Duration.ofSeconds(30));

        assertThat(admin.get("/nodes/pve2/lxc/100/status/current")
                        .path("status")
                        .asText())
                .isEqualTo("running");
        assertThat(outcome(() -> admin.delete("/nodes/pve2/lxc/100"))).contains("used in HA resources");
    }

    private void container(String settings) {
        admin.post(LXC, params("vmid=100 ostemplate=" + TEMPLATE + " " + settings));
    }
}
