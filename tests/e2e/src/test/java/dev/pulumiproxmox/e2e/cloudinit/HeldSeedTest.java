package dev.pulumiproxmox.e2e.cloudinit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A VM's old seed stays for as long as any guest needs it, and no longer. */
class HeldSeedTest extends SeedTest {
    private List<String> before;

    @BeforeEach
    void template() {
        pve.template(9000);
        before = allVolumes();
    }

    @Test
    void aCloneMadeByHandKeepsTheIsoThroughAnEditAndADestroy() {
        cloneWith("user: first, delivery: cdrom").up();
        String first = seed(VM).volume();
        pve.post(pve.path(VM) + "/clone", "newid", 200);

        assertThat(stack.set("vm.cloudInit.user", "second").up().warnings()).contains(first + " stays", "VM 200");
        assertThat(stack.destroy().warnings()).contains(first + " stays", "VM 200");

        pve.power(200, "start");
        assertThat(files(200).get("user-data")).contains("first");
        assertThat(pve.volumes("pve1", "shared")).containsExactly(first);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cdrom", "disk"})
    void aSnapshotCountsThoughTheVmHasNoParent(String delivery) {
        cloneWith("user: first, delivery: " + delivery).up();
        pve.post(pve.path(VM) + "/snapshot", "snapname", "one");
        pve.post(pve.path(VM) + "/snapshot", "snapname", "two");
        pve.post(pve.path(VM) + "/snapshot/one/rollback");
        pve.delete(pve.path(VM) + "/snapshot/one");
        assertThat(pve.config(VM)).doesNotContainKey("parent");

        assertThat(stack.set("vm.cloudInit.user", "second").up("--refresh").warnings())
                .contains("snapshot");
        stack.assertSettled();

        pve.post(pve.path(VM) + "/snapshot/two/rollback");
        pve.power(VM, "start");
        assertThat(files(VM).get("user-data")).contains("first");
        stack.destroy();
        assertThat(allVolumes()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cdrom", "disk"})
    void onlyTheSeedThatASnapshotHoldsStaysAndOnlyUntilTheSnapshotIsGone(String delivery) {
        cloneWith("user: first, delivery: " + delivery).up();
        String first = seed(VM).volume();
        pve.post(pve.path(VM) + "/snapshot", "snapname", "one");
        stack.set("vm.cloudInit.user", "second").up();
        stack.upgradeProvider();

        stack.remove("vm.cloudInit").up();
        assertThat(added()).containsExactlyInAnyOrder("local-lvm:vm-120-disk-0", first);

        pve.delete(pve.path(VM) + "/snapshot/one");
        stack.set("vm.description", "any edit").up();
        assertThat(added()).containsExactly("local-lvm:vm-120-disk-0");
        stack.assertSettled();
    }

    @Test
    void aDiskThatTookTheNameOfAnOldSeedDiskStays() {
        cloneWith("user: first, delivery: disk").up();
        String first = seed(VM).volume();
        pve.post(pve.path(VM) + "/snapshot", "snapname", "one");
        stack.set("vm.cloudInit.user", "second").up();
        pve.delete(pve.path(VM) + "/snapshot/one");
        pve.configure(VM, "delete", "unused0");
        pve.configure(VM, "scsi5", "local-lvm:1");
        pve.configure(VM, "delete", "scsi5");
        assertThat(pve.config(VM)).containsEntry("unused0", first);

        stack.set("vm.description", "any edit").up();

        assertThat(added()).contains(first);
    }

    @Test
    void aGuestThatRefusesTheUnplugLeavesNoIso() {
        cloneWith("user: ops, delivery: cdrom").up();
        simulator.guests().vm(VM).refusesUnplug();

        stack.set("vm.cloudInit.delivery", "disk").up();

        assertThat(seed(VM).cdrom()).isFalse();
        assertThat(pve.volumes("pve1", "shared")).noneMatch(volume -> volume.contains("iso/"));
        stack.destroy();
        assertThat(allVolumes()).isEqualTo(before);
    }

    @Test
    void anIsoWhoseRemovalIsPendingGoesWithTheVm() {
        cloneWith("user: ops, delivery: cdrom, slot: ide2").up();
        pve.configure(VM, "delete", "ide2");

        stack.destroy();

        assertThat(allVolumes()).isEqualTo(before);
    }

    @Test
    void aRefreshThatFindsTheVmGoneNamesTheSeedThatIsLeft() {
        cloneWith("user: ops, delivery: cdrom").set("vm.started", false).up();
        String iso = seed(VM).volume();
        pve.delete(pve.path(VM));

        assertThat(stack.refresh().warnings()).contains(iso);

        stack.up();
        assertThat(pve.volumes("pve1", "shared")).containsExactly(seed(VM).volume());
    }

    private List<String> added() {
        return allVolumes().stream()
                .filter(volume -> !before.contains(volume))
                .map(volume -> volume.replaceFirst("^pve\\d ", ""))
                .distinct()
                .toList();
    }

    @Test
    void anIsoThatAKilledRunSwappedOutIsDeletedAfterARenameAndARefresh() {
        cloneWith("user: first, delivery: cdrom").up();
        String first = seed(VM).volume();
        stack.rename("vm", "web").up();
        stack.set("web.cloudInit.user", "second");
        assertThat(upKilledAfter(
                        stack, 1, request -> request.isWrite() && request.path().endsWith("/config")))
                .isTrue();

        stack.up("--refresh");

        assertThat(added()).hasSize(2).doesNotContain(first);
    }
}
