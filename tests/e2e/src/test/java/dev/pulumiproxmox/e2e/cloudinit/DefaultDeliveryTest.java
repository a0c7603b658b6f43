package dev.pulumiproxmox.e2e.cloudinit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.simulator.storage.StorageSpec;
import dev.pulumiproxmox.simulator.storage.StorageType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a VM gets when its program names no delivery. */
class DefaultDeliveryTest extends SeedTest {
    @Test
    void theSeedTravelsWithItsVmOnAClusterWithNoSharedStorage() {
        useCluster(cluster()
                .storages(StorageSpec.dir("local", "iso,import"), StorageSpec.of("local-lvm", StorageType.LVMTHIN)));
        pve.template(9000);

        assertThat(cloneWith("user: ops").up().warnings()).isEmpty();

        assertThat(allVolumes()).noneMatch(volume -> volume.contains(":iso/") || volume.contains(":import/"));
        pve.post(pve.path(VM) + "/migrate", "target", "pve2", "online", true, "with-local-disks", true);
        pve.post(pve.path(VM) + "/snapshot", "snapname", "first");
        assertThat(seed(VM).node()).isEqualTo("pve2");
        assertThat(files(VM).get("user-data")).contains("ops");
        assertThat(pve.config(VM).get(seed(VM).slot())).doesNotContain("backup=0", "ro=1");
    }

    @ParameterizedTest
    @CsvSource({"local-lvm:10, local-lvm:vm-120-disk-1", "'shared:10,format=qcow2', shared:120/vm-120-disk-1.qcow2"})
    void itLiesBesideTheOtherDisksInWholeExtentsAndAllowsSnapshots(String disk, String volume) {
        pve.template(9000, "scsi0", disk);

        cloneWith("user: ops").up();

        assertThat(seed(VM).volume()).isEqualTo(volume);
        assertThat(pve.config(VM).get(seed(VM).slot())).contains("size=4M");
        pve.post(pve.path(VM) + "/snapshot", "snapname", "first");
        stack.assertSettled();
    }

    @ParameterizedTest(name = "{0} on {1}")
    @CsvSource({
        "scsi0, virtio-scsi-single, virtio15",
        "sata0, virtio-scsi-pci, virtio15",
        "virtio0, virtio-scsi-single, scsi30",
        "virtio0, lsi, virtio15"
    })
    void itCannotTakeTheNameOfAnotherDisk(String disk, String controller, String slot) {
        pve.template(9000, "scsi0", null, disk, "local-lvm:10", "scsihw", controller);

        cloneWith("user: ops").up();

        assertThat(seed(VM).slot()).isEqualTo(slot);
        assertThat(pve.config(VM).get("boot")).isEqualTo(pve.config(9000).get("boot"));
    }

    @ParameterizedTest(name = "{0} with {1}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            win11 | user: ops
            l26 | userData: '{"ignition": {"version": "3.4.0"}}'
            l26 | userData: "version: v1alpha1\\nmachine: {}"
            l26 | slot: ide2
            l26 | storage: shared
            """)
    void otherReadersAndAPlaceForAnIsoGetACdrom(String osType, String cloudInit) {
        pve.template(9000, "ostype", osType);

        cloneWith(cloudInit).up();

        assertThat(seed(VM).cdrom()).isTrue();
        stack.assertSettled();
    }

    @Test
    void aClusterThatCannotImportGetsACdrom() {
        useCluster(
                cluster().storages(StorageSpec.dir("local", "iso"), StorageSpec.of("local-lvm", StorageType.LVMTHIN)));
        pve.template(9000);

        assertThat(cloneWith("user: ops").up().warnings()).contains("blocks migration");

        assertThat(seed(VM).volume()).startsWith("local:iso/");
        stack.assertSettled();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cdrom", "disk"})
    void aVmKeepsTheKindOfSeedThatItHas(String delivery) {
        pve.template(9000);
        cloneWith("user: first, delivery: " + delivery).up();
        Seed first = seed(VM);

        assertThat(stack.remove("vm.cloudInit.delivery").up().changes()).isEmpty();
        stack.set("vm.cloudInit.user", "second").up();

        assertThat(seed(VM).cdrom()).isEqualTo(first.cdrom());
        assertThat(seed(VM).slot()).isEqualTo(first.slot());
        assertThat(files(VM).get("user-data")).contains("second");
        stack.assertSettled();
    }

    @Test
    void itFollowsTheLastDiskToAnotherStorage() {
        pve.template(9000, "scsi1", "local-lvm:1");
        cloneWith("user: ops").up();

        stack.set("vm.disks.scsi0.storage", "shared").up();
        assertThat(seed(VM).volume()).startsWith("local-lvm:");
        stack.set("vm.disks.scsi1.storage", "shared").up();

        assertThat(seed(VM).volume()).startsWith("shared:").endsWith(".qcow2");
        assertThat(files(VM).get("user-data")).contains("ops");
        assertThat(allVolumes()).noneMatch(volume -> volume.contains("local-lvm:vm-120"));
        stack.assertSettled();
    }

    @ParameterizedTest
    @ValueSource(strings = {"scsi0", "virtio0"})
    void anUnplugThatTheGuestRefusesStaysPendingAndFailsNothing(String disk) {
        pve.template(9000, "scsi0", null, disk, "local-lvm:10");
        simulator.guests().vm(VM).refusesUnplug();
        cloneWith("user: first").up();

        for (String user : List.of("second", "third")) {
            assertThat(stack.set("vm.cloudInit.user", user).up().warnings()).contains("waits for a reboot");
            assertThat(stack.output("vm.pendingChanges")).isEqualTo(List.of("cloudInit"));
            stack.assertSettled();
        }
        restart();

        assertThat(files(VM).get("user-data")).contains("third");
        assertThat(allVolumes()).filteredOn(volume -> volume.contains("vm-120")).hasSize(2);
        assertThat(pve.config(VM)).doesNotContainKey("unused0");
        stack.assertSettled();
    }

    @ParameterizedTest
    @CsvSource({"started, false, false", "started, false, true", "rebootOnChange, true, false"})
    void aSnapshotOfASeedThatWaitsToGoBlocksNothing(String property, boolean value, boolean protection) {
        pve.template(9000);
        simulator.guests().vm(VM).refusesUnplug();
        cloneWith("user: first").set("vm.protection", protection).up();
        stack.set("vm.cloudInit.user", "second").up();
        pve.post(pve.path(VM) + "/snapshot", "snapname", "between");

        stack.set("vm.cpu.cores", 2).set("vm." + property, value).up();

        assertThat(stack.output("vm.pendingChanges")).isEqualTo(List.of());
        assertThat(files(VM).get("user-data")).contains("second");
        assertThat(pve.config(VM)).containsKey("unused0");
        stack.assertSettled();
    }

    @Test
    void aTokenThatMayUploadOnlyIsosGetsACdrom() {
        useCluster(cluster().storage(StorageSpec.dir("isos", "iso")));
        pve.template(9000);
        simulator.pveum("pveum role add Vms --privs VM.Allocate,VM.Audit,VM.Clone,VM.PowerMgmt,VM.Config.Options,"
                + "VM.Config.Disk,VM.Config.CDROM,SDN.Use,Datastore.Audit,Datastore.AllocateSpace");
        String token = simulator.token("ci", "/", "Vms");
        runCommandsIn(cloneWith("storage: isos")
                .config("apiToken", token)
                .failingPreview()
                .errors());

        cloneWith("user: ops").up();

        assertThat(seed(VM).volume()).startsWith("isos:iso/");
        stack.assertSettled();
    }
}
