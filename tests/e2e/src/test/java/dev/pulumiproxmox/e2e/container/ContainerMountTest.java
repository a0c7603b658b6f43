package dev.pulumiproxmox.e2e.container;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Values;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Mounts grow, move and detach, and are never lost. */
class ContainerMountTest extends ContainerFixture {
    @Test
    void makesOneVolumeHoweverOftenTheProgramRuns() {
        create("mounts: {mp0: {path: /srv/data/, storage: local-lvm, size: 2G}}");

        stack.up();
        stack.up("--refresh");

        assertNoWrite();
        assertThat(config()).containsEntry("mp0", "local-lvm:vm-100-disk-1,mp=/srv/data,size=2G");
        assertThat(pve.volumes("pve1", "local-lvm")).hasSize(2);
        stack.assertSettled();
    }

    @Test
    void swapsOneExistingVolumeForAnother() {
        byHand(200, "mp0", "local-lvm:1,mp=/a", "mp1", "local-lvm:1,mp=/b");
        String first = volumeIn(200, "mp0");
        String second = volumeIn(200, "mp1");
        create("{rebootOnChange: true, mounts: {mp0: {path: /srv, volume: '" + first + "'}}}");

        assertThat(stack.set("ct.mounts.mp0.volume", second).preview().diff("ct"))
                .containsOnlyKeys("mounts.mp0.volume");
        stack.up();

        assertThat(volumeIn(ID, "mp0")).isEqualTo(second);
        assertThat(config()).doesNotContainKey("unused0");
        stack.assertSettled();
        stack.destroy();
        assertThat(pve.volumes("pve1", "local-lvm")).contains(first, second);
    }

    @Test
    void mountsAnExistingVolumeOnlyOnceTheTemplateIsUnpacked() {
        byHand(200, "mp0", "local-lvm:1,mp=/a");

        declare("{protection: true, mounts: {mp0: {path: /var, volume: '" + volumeIn(200, "mp0") + "'}}}")
                .up();

        assertThat(simulator
                        .requests()
                        .matching("POST", "/nodes/pve1/lxc")
                        .get(0)
                        .params())
                .doesNotContainKey("mp0");
        assertThat(config()).containsKey("mp0").containsEntry("protection", "1");
        stack.assertSettled();
    }

    @Test
    void refusesASecondWriter() {
        byHand(200, "mp0", "local-lvm:1,mp=/a");
        pve.power(200, "start");

        declare("mounts: {mp0: {path: /srv, volume: '" + volumeIn(200, "mp0") + "'}}");

        assertThat(stack.failingPreview().errors())
                .contains("in use by the running container 200", "mounts.mp0.multiAttach");
        stack.set("ct.mounts.mp0.multiAttach", true).up();
        stack.assertSettled();
    }

    @Test
    void detachesARemovedMountAndGivesItBack() {
        create("{rebootOnChange: true, mounts: {mp0: {path: /srv, size: 2G}}}");
        String data = simulator.dataId(ID, "mp0");

        assertThat(stack.remove("ct.mounts").up().warnings()).contains("kept as an unused disk");
        assertThat(config()).containsKey("unused0").doesNotContainKey("mp0");
        stack.assertSettled();

        stack.set("ct.mounts.mp0", Map.of("path", "/data", "size", "3G")).up();
        assertThat(simulator.dataId(ID, "mp0")).isEqualTo(data);
        assertThat(config().get("mp0")).contains("mp=/data", "size=3G");
        stack.assertSettled();
    }

    @Test
    void takesBackARemovalThatIsPending() {
        create("mounts: {mp0: {path: /srv, size: 2G}}");
        String mount = config().get("mp0");

        stack.remove("ct.mounts").up();
        assertThat(stack.output("ct.pendingChanges")).isEqualTo(List.of("mounts.mp0"));
        stack.assertSettled();
        stack.set("ct.mounts.mp0", Map.of("path", "/srv", "size", "2G")).up();

        assertThat(config()).containsEntry("mp0", mount);
        assertThat(stack.output("ct.pendingChanges")).isEqualTo(List.of());
        stack.assertSettled();
    }

    @Test
    void growsWhileRunningAndNeverShrinks() {
        create("{rootDisk: {size: 4G}, mounts: {mp0: {path: /srv, size: 2G}}}");

        stack.set("ct.rootDisk.size", "6G").set("ct.mounts.mp0.size", 3).up();
        stack.assertSettled();

        assertThat(config().get("rootfs")).endsWith("size=6G");
        assertThat(config().get("mp0")).endsWith("size=3G");
        assertThat(simulator.requests().matching("POST", POWER)).isEmpty();
        assertThat(stack.set("ct.rootDisk.size", "5G").failingPreview().errors())
                .contains("rootDisk.size: Proxmox cannot shrink rootfs from 6G to 5G");
    }

    @Test
    void growsAVolumeWhoseOptionsArePending() {
        create("rootDisk: {size: 4G}");
        stack.set("ct.rootDisk.acl", true).set("ct.protection", true).up();

        assertThat(stack.set("ct.rootDisk.size", "6G").failingPreview().errors())
                .contains("is protected");
        stack.set("ct.protection", false).up();
        pve.power(ID, "reboot");

        assertThat(config().get("rootfs")).contains("acl=1", "size=6G");
        stack.assertSettled();
    }

    @Test
    void movesAVolumeOnlyIfTheContainerMayStop() {
        create("mounts: {mp0: {path: /srv, storage: local-lvm, size: 2G}}");
        String data = simulator.dataId(ID, "mp0");
        stack.set("ct.mounts.mp0.backup", true).up();

        assertThat(stack.set("ct.mounts.mp0.storage", "shared").failingPreview().errors())
                .contains("mounts.mp0.storage: container 100 runs", "rebootOnChange");
        stack.set("ct.rebootOnChange", true).up();

        assertThat(config().get("mp0")).startsWith("shared:").contains("backup=1");
        assertThat(simulator.dataId(ID, "mp0")).isEqualTo(data);
        assertThat(pve.status(ID)).isEqualTo("running");
        assertThat(pve.volumes("pve1", "local-lvm")).noneMatch(volume -> volume.endsWith("disk-1"));
        stack.assertSettled();
    }

    @Test
    void neverMountsAVolumeTwice() {
        create("mounts: {mp0: {path: /srv, size: 2G}}");

        stack.remove("ct.mounts.mp0").set("ct.mounts.mp1", Map.of("path", "/srv", "volume", volumeIn(ID, "mp0")));

        assertThat(stack.failingPreview().errors()).contains("must stop to take", "from mp0 to mp1");
        stack.set("ct.rebootOnChange", true).up();
        assertThat(config()).containsKey("mp1").doesNotContainKeys("mp0", "unused0");
        stack.assertSettled();
    }

    @Test
    void refusesAHostFolderToAToken() {
        declare("mounts: {mp0: {path: /srv, volume: /tank/share}}");

        assertThat(stack.failingPreview().errors()).contains("mounts.mp0.volume: Proxmox lets only the root@pam login");
        assertNoWrite();
    }

    @Test
    void leavesAloneAHostFolderThatRootAdded() {
        create("started: false");
        simulator.root().put(pve.path(ID) + "/config", "mp0", "/tank/share,mp=/srv");

        stack.set("ct.cpu.cores", 2)
                .set("ct.mounts.mp1", Map.of("path", "/data", "size", 1))
                .up("--refresh");

        assertThat(config()).containsEntry("mp0", "/tank/share,mp=/srv").containsEntry("cores", "2");
        stack.assertSettled();
        assertThat(stack.set("ct.node", "pve2").failingPreview().errors())
                .contains("mp0 mounts /tank/share of node pve1");
    }

    @Test
    void changesNoMountOfAProtectedContainer() {
        create("{protection: true, started: false}");

        stack.set("ct.mounts.mp0", Map.of("path", "/srv", "size", 1));

        assertThat(stack.failingPreview().errors()).contains("mounts.mp0: container 100 is protected");
        stack.set("ct.protection", false).up();
        stack.assertSettled();
    }

    @Test
    void keepsAVolumeThatAnotherGuestHolds() {
        create("{started: false, mounts: {mp0: {path: /srv, size: 1}}}");
        configure(byHand(200), "mp0", volumeIn(ID, "mp0") + ",mp=/srv");

        assertThat(stack.run("destroy").errors())
                .contains("container 100 cannot be destroyed", "held by container 200");
        assertThat(pve.vmIds()).contains(ID);
    }

    @Test
    void makesNoVolumeForASlotThatTheRunningContainerStillHolds() {
        create("mounts: {mp0: {path: /srv, size: 2G}}");
        stack.remove("ct.mounts").up();

        stack.set("ct.mounts.mp0", Map.of("path", "/srv", "size", "1G"));

        assertThat(stack.failingPreview().errors()).contains("must stop to get a new volume in mp0");
        stack.set("ct.rebootOnChange", true).up();
        assertThat(config().get("mp0")).endsWith("size=1G");
        assertThat(config()).containsKey("unused0");
    }

    @Test
    void hidesNoMountThatItDoesNotDeclare() {
        create("started: false");
        configure(ID, "mp0", "local-lvm:1,mp=/srv/");

        stack.set("ct.mounts.mp1", Map.of("path", "/srv", "size", 1));

        assertThat(stack.failingPreview().errors()).contains("mounts.mp1.path: mp0 is mounted there too");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{mp1: {path: /old, size: 1}, mp2: {path: /srv/data, size: 2}}",
                "{mp2: {path: /srv/data, size: 2}}",
                "{mp0: {path: /srv, size: 2}, mp1: {path: /srv/data, size: 1}}"
            })
    void hidesNoMountOfARunningContainer(String mounts) {
        create("mounts: {mp1: {path: /srv/data, size: 1}}");

        stack.set("ct.mounts", Values.yaml(mounts));

        assertThat(stack.failingUp().errors()).contains("must stop to mount", "without hiding mp1");
        assertNoWrite();
        stack.set("ct.rebootOnChange", true).up();
        assertThat(stack.output("ct.pendingChanges")).isEqualTo(List.of());
        stack.assertSettled();
    }

    @Test
    void addsAMountInsideOrBesideAnotherAtOnce() {
        create("mounts: {mp2: {path: /srv/data, size: 1}}");

        stack.set("ct.mounts.mp10", Map.of("path", "/srv/data/logs", "size", 1))
                .set("ct.mounts.mp11", Map.of("path", "/srv/dat", "size", 1))
                .up();

        assertThat(config()).containsKeys("mp10", "mp11");
        assertThat(simulator.requests().matching("POST", POWER)).isEmpty();
    }

    @Test
    void previewsACloneOfAMountThatTheSameRunGivesItsTemplate() {
        create("{template: true, rootDisk: {storage: local-lvm}}");
        stack.set("ct.mounts.mp0", Map.of("path", "/srv", "size", 1))
                .resource("clone", "Container", "{cloneFrom: {vmId: '${ct.vmId}'}, mounts: {mp0: {backup: true}}}");

        assertThat(stack.set("clone.cloneFrom.full", false).failingPreview().errors())
                .contains("cloneFrom.full: mp0 was added to container 100 after");
        stack.remove("clone.cloneFrom.full").up();

        assertThat(pve.config(ID + 1).get("mp0")).contains("mp=/srv", "backup=1");
        stack.assertSettled();
    }

    @Test
    void previewsARootDiskThatIsNotKnownYet() {
        assertThat(declare("").set("ct.rootDisk", Values.UNKNOWN).preview().changes())
                .containsExactly("create ct");
    }

    @Test
    void refusesInThePreviewAMissingVolumeWithItsOwnId() {
        create("");

        stack.set("ct.mounts.mp0", Map.of("path", "/srv", "volume", "local-lvm:vm-100-disk-7"));

        assertThat(stack.failingPreview().errors()).contains("node pve1 has no local-lvm:vm-100-disk-7");
    }

    @Test
    void refusesALinkedCloneOfAMountThatCameAfterTheTemplate() {
        create("{template: true, rootDisk: {storage: local-lvm}}");
        stack.set("ct.mounts.mp0", Map.of("path", "/srv", "size", 1)).up();

        stack.resource("clone", "Container", "cloneFrom: {vmId: 100, full: false}");

        assertThat(stack.failingPreview().errors()).contains("cloneFrom.full: mp0 was added to container 100 after");
    }
}
