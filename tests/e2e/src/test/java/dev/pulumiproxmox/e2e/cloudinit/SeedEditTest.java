package dev.pulumiproxmox.e2e.cloudinit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SeedEditTest extends SeedTest {
    @BeforeEach
    void template() {
        pve.template(9000);
    }

    @Test
    void anEditAndARemovalAreUpdatesThatLeaveNothingBehind() {
        List<String> before = allVolumes();
        cloneWith("packages: [git], sshKeys: [" + SSH_KEY + "]").up();
        String disk = simulator.dataId(VM, "scsi0");
        String mac = mac(VM, "net0");
        Seed first = seed(VM);

        stack.set("vm.cloudInit.packages", List.of("git", "curl")).set("vm.cloudInit.sshKeys", List.of(OTHER_KEY));
        assertThat(stack.up().changes()).containsExactly("update vm");
        assertThat(files(VM).get("user-data")).contains("curl", OTHER_KEY).doesNotContain(SSH_KEY);
        assertThat(seed(VM).slot()).isEqualTo(first.slot());
        assertThat(allVolumes()).hasSize(before.size() + 2);
        stack.assertSettled();

        assertThat(stack.remove("vm.cloudInit").up().changes()).containsExactly("update vm");
        assertThat(seeds(VM)).isEmpty();
        assertThat(simulator.dataId(VM, "scsi0")).isEqualTo(disk);
        assertThat(mac(VM, "net0")).isEqualTo(mac);
        assertThat(allVolumes()).hasSize(before.size() + 1);
        stack.assertSettled();
    }

    @ParameterizedTest
    @CsvSource({"cdrom, cdrom", "disk, disk", "cdrom, disk", "disk, cdrom", "builtin, cdrom", "cdrom, builtin"})
    @Tag("long")
    void theVmCanStartWhereverAChangeIsCutShort(String from, String to) {
        boolean killed = true;
        for (int write = 1; killed; write++) {
            useCluster(cluster());
            template();
            List<String> before = allVolumes();
            cloneWith("user: old, delivery: " + from).up("--skip-preview");
            stack.set("vm.cloudInit.user", "new").set("vm.cloudInit.delivery", to);
            killed = upKilledAfter(stack, write, LoggedRequest::isWrite);
            restart();
            assertThat(seeds(VM)).as("after write %d", write).hasSizeLessThan(2);

            stack.up("--skip-preview");
            assertThat(
                            seed(VM).label().equals(BUILTIN)
                                    ? pve.config(VM).get("ciuser")
                                    : files(VM).get("user-data"))
                    .as("after write %d", write)
                    .contains("new");
            assertThat(allVolumes().stream()
                            .filter(volume -> !before.contains(volume))
                            .map(volume -> volume.replaceFirst("^pve\\d ", ""))
                            .distinct())
                    .as("after write %d", write)
                    .containsExactlyInAnyOrder("local-lvm:vm-120-disk-0", seed(VM).volume());
        }
    }

    @Test
    void theInstanceIdChangesOnlyWhenAskedTo() {
        cloneWith("userData: \"#cloud-config\\nruncmd: [a]\\n\", password: hunter2")
                .up();
        String id = meta(VM, "instance-id");
        simulator.requests().clear();
        stack.set("vm.cloudInit.userData", "\uFEFF#cloud-config\r\nruncmd: [a]\r\n\r\n");
        assertThat(stack.up().changes()).isEmpty();
        assertThat(simulator.requests().writes()).isEmpty();

        stack.set("vm.cloudInit.userData", "#cloud-config\nruncmd: [b]\n");
        assertThat(stack.preview().warnings()).contains("first-boot", "rerunOnChange");
        stack.up();
        assertThat(meta(VM, "instance-id")).isEqualTo(id);

        assertThat(stack.set("vm.cloudInit.instanceId", "web-2").up().warnings())
                .doesNotContain("first-boot");
        assertThat(meta(VM, "instance-id")).isEqualTo("web-2");

        stack.set("vm.cloudInit.rerunOnChange", true).up();
        String rerun = meta(VM, "instance-id");
        stack.set("vm.cloudInit.password", "hunter3").up();
        assertThat(meta(VM, "instance-id")).startsWith("web-2-").isNotEqualTo(rerun);
        assertThat(stack.storedState()).doesNotContain("hunter");
        stack.assertSettled();
    }

    @Test
    void twoVmsWithTheSameDataHaveSeedsOfTheirOwn() {
        String properties = "{cloneFrom: {vmId: 9000}, cloudInit: {userData: '#cloud-config'}}";
        stack.resource("web-1", "VirtualMachine", properties)
                .resource("web-2", "VirtualMachine", properties)
                .up();
        int first = stack.number("web-1.vmId");
        int second = stack.number("web-2.vmId");
        assertThat(seed(first).label()).isEqualTo("cidata");
        assertThat(files(first)).containsOnlyKeys("user-data", "meta-data");
        assertThat(List.of(meta(first, "local-hostname"), meta(second, "local-hostname")))
                .containsExactly("web-1", "web-2");
        assertThat(meta(first, "instance-id")).isNotEqualTo(meta(second, "instance-id"));

        Map<String, String> kept = files(second);
        stack.remove("web-1").up();
        assertThat(files(second)).isEqualTo(kept);
        stack.assertSettled();
    }

    @Test
    void theSeedFollowsTheVmsNameAndMacs() {
        cloneWith("networks: {net0: {ipv4: 192.0.2.10/24}}").up();
        stack.set("vm.name", "renamed")
                .set("vm.networks.net0.mac", "BC:24:11:00:00:AA")
                .up();
        assertThat(meta(VM, "local-hostname")).isEqualTo("renamed");
        assertThat(files(VM).get("network-config")).contains("bc:24:11:00:00:aa");

        stack.set("vm.networks.net1.bridge", "vmbr0")
                .set("vm.cloudInit.networks.net1.ipv4", "dhcp")
                .up();
        assertThat(files(VM).get("network-config")).contains(mac(VM, "net1"));
        stack.assertSettled();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cdrom", "disk"})
    void aSeedThatWasDetachedByHandComesBack(String delivery) {
        cloneWith("user: ops, delivery: " + delivery).set("vm.started", false).up();
        pve.configure(VM, "delete", seed(VM).slot());
        assertThat(stack.up("--refresh").changes()).contains("update vm");
        assertThat(files(VM).get("user-data")).contains("ops");
        stack.assertSettled();
    }

    @Test
    void anIsoThatWasDeletedByHandComesBack() {
        cloneWith("user: ops, delivery: cdrom").up();
        pve.delete("/nodes/pve1/storage/shared/content/" + URLEncoder.encode(seed(VM).volume(), UTF_8));
        stack.up("--refresh");
        assertThat(files(VM).get("user-data")).contains("ops");
        stack.assertSettled();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cdrom", "disk", "builtin"})
    void rebootOnChangeRebootsOnceForNewContent(String delivery) {
        cloneWith("user: first, delivery: " + delivery)
                .set("vm.rebootOnChange", true)
                .up();
        stack.set("vm.cloudInit.user", "second").up();
        stack.set("vm.tags", List.of("web")).up();
        assertThat(simulator.requests().matching("POST", ".+/status/(reboot|shutdown)"))
                .hasSize(1);
        assertThat(seeds(VM)).hasSize(1);
        stack.assertSettled();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cloudInit", "cloudInit.userData"})
    void ignoredContentIsNeverWrittenAgain(String path) {
        cloneWith("userData: '#!/bin/sh'")
                .option("vm", "ignoreChanges", List.of(path))
                .up();
        stack.set("vm.cloudInit.userData", "#!/bin/bash")
                .set("vm.tags", List.of("web"))
                .up();
        assertThat(files(VM)).containsEntry("user-data", "#!/bin/sh");
        assertThat(uploads()).hasSize(1);
        stack.assertSettled();
    }

    @Test
    void aFailedUploadKeepsTheOldSeed() {
        cloneWith("user: first").up();
        simulator.faults().task("imgcopy").fails("no space left on device");
        assertThat(stack.set("vm.cloudInit.user", "second").failingUp().errors())
                .contains("no space left");
        assertThat(files(VM).get("user-data")).contains("first");
        stack.up("--refresh");
        assertThat(files(VM).get("user-data")).contains("second");
        stack.assertSettled();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cdrom", "disk"})
    void aReplacementHasASeedOfItsOwnAndTheOldOneGoes(String delivery) {
        cloneWith("user: ops, delivery: " + delivery).remove("vm.vmId").up();
        int old = stack.number("vm.vmId");
        String id = meta(old, "instance-id");
        stack.up("--replace=vm");
        assertThat(meta(stack.number("vm.vmId"), "instance-id")).isNotEqualTo(id);
        assertThat(allVolumes()).noneMatch(volume -> volume.matches(".*vm-?" + old + "-.*"));
        stack.assertSettled();
    }

    @Test
    void aRenameByHandLeavesTheSeedAlone() {
        cloneWith("user: ops").up();
        pve.configure(VM, "name", "by-hand");
        assertThat(stack.up("--refresh").changes()).doesNotContain("update vm");
        assertThat(meta(VM, "local-hostname")).isEqualTo("vm");
    }

    @Test
    void anImportedVmKeepsItsOwnDriveAndLogin() {
        pve.vm(VM, "boot", "order=scsi0", "ide2", "local-lvm:cloudinit", "ciuser", "debian", "ipconfig0", "ip=dhcp");
        assertThat(stack.importResource("vm", "VirtualMachine", "120").succeeded())
                .isTrue();
        stack.assertSettled();
        assertThat(simulator.requests().writes()).isEmpty();

        assertThat(stack.set("vm.cloudInit", Map.of("packages", List.of("git")))
                        .up()
                        .warnings())
                .contains("SSH host keys");
        assertThat(files(VM).get("user-data")).contains("debian", "git");
        stack.assertSettled();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cdrom", "disk"})
    void aSnapshotKeepsTheSeedThatItWasTakenWith(String delivery) {
        List<String> before = allVolumes();
        cloneWith("user: first, delivery: " + delivery + (delivery.equals("disk") ? ", storage: local-lvm" : ""))
                .up();
        pve.post(pve.path(VM) + "/snapshot", "snapname", "first");
        stack.set("vm.cloudInit.user", "second").up();
        assertThat(files(VM).get("user-data")).contains("second");
        stack.assertSettled();

        pve.post(pve.path(VM) + "/snapshot/first/rollback");
        pve.power(VM, "start");
        assertThat(files(VM).get("user-data")).contains("first");
        stack.up("--refresh");
        assertThat(files(VM).get("user-data")).contains("second");

        stack.remove("vm.cloudInit").up();
        stack.assertSettled();
        stack.destroy();
        assertThat(allVolumes()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cdrom", "disk"})
    void aSeedDoesNotPreventSnapshots(String delivery) {
        cloneWith("delivery: " + delivery).up();
        pve.post(pve.path(VM) + "/snapshot", "snapname", "first");
        assertThat(pve.config(VM)).containsEntry("parent", "first");
    }
}
