package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Values;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EditTest extends VmTest {
    @Test
    void addsADiskAnEfiDiskAndATpmInPlace() {
        create(PLAIN + "bios: ovmf");
        String data = simulator.dataId(ID, "scsi0");

        Run disk = stack.set("vm.disks.scsi1.size", "50G").up();

        assertThat(disk.diff("vm")).containsOnly(entry("disks.scsi1", "add"));
        assertThat(disk.warnings()).isEmpty();
        assertThat(config().get("scsi1")).startsWith("local-lvm:").endsWith("size=50G");
        assertThat(stack.output("vm.pendingChanges")).isEqualTo(List.of());

        Run firmware = stack.set("vm.efiDisk", Map.of()).set("vm.tpm", Map.of()).up();

        assertThat(firmware.diff("vm")).containsOnly(entry("efiDisk", "add"), entry("tpm", "add"));
        assertThat(config().get("efidisk0")).contains("efitype=4m");
        assertThat(config().get("tpmstate0")).contains("version=v2.0");
        assertThat(stack.output("vm.pendingChanges")).isEqualTo(List.of("efiDisk", "tpm"));
        assertThat(simulator.dataId(ID, "scsi0")).isEqualTo(data);
        assertThat(simulator.requests().matching("POST", ".+/status/.+")).isEmpty();
        stack.assertSettled();
    }

    @Test
    void keepsAMatchingTpmThatWasAddedByHand() {
        create(PLAIN + "started: false");
        pve.configure(ID, "tpmstate0", "local-lvm:1,version=v2.0");

        stack.set("vm.tpm", Map.of("storage", "local-lvm", "version", "v2.0")).up();

        assertNoWrite();
        stack.assertSettled();
    }

    @Test
    void previewsACloneOfADiskThatTheSameRunGivesItsTemplate() {
        create("{template: true, disks: {scsi0: {size: 1}}}");

        stack.set("vm.disks.scsi1.size", 2)
                .resource(
                        "clone", "VirtualMachine", "{cloneFrom: {vmId: '${vm.vmId}'}, disks: {scsi1: {backup: false}}}")
                .up();

        assertThat(pve.config(ID + 1).get("scsi1")).contains("backup=0", "size=2G");
        stack.assertSettled();
    }

    @Test
    void comparesTagsAndDescriptionByMeaning() {
        create("tags: [Web, prod, db, web]\ndescription: \"café\\r\\nsecond line\\n\"");

        assertThat(config()).contains(entry("tags", "db;prod;web"), entry("description", "café\nsecond line"));
        stack.assertSettled();
        assertThat(stack.state("vm").inputs().get("tags")).isEqualTo(Values.yaml("[Web, prod, db, web]"));
        stack.set("vm.tags", List.of("prod", "web", "DB")).assertSettled();

        Run run = stack.set("vm.tags", List.of("prod", "web", "DB", "edge")).up();

        assertThat(run.diff("vm")).containsOnly(entry("tags", "update"));
        assertThat(simulator.requests().writes()).hasSize(1);
        assertThat(config()).containsEntry("tags", "db;edge;prod;web");
        stack.assertSettled();
    }

    @Test
    void reallyRemovesWhatLeavesTheProgram() {
        create(
                """
                description: notes
                disks: {scsi0: {storage: local-lvm, size: 10G}, scsi1: {size: 5G}}
                networks: {net0: {vlan: 30}, net1: {}}
                """);
        String volume = stack.text("vm.disks.scsi1.volume");
        String mac = stack.text("vm.macAddresses.net0");
        stack.remove("vm.description")
                .remove("vm.networks.net0.vlan")
                .remove("vm.networks.net1")
                .remove("vm.disks.scsi1");

        Run preview = stack.preview();
        stack.up();

        assertThat(preview.diff("vm"))
                .containsOnlyKeys("description", "networks.net0.vlan", "networks.net1", "disks.scsi1")
                .allSatisfy((path, kind) -> assertThat(kind).isEqualTo("delete"));
        assertThat(preview.warnings()).contains(volume + " is detached from scsi1 and kept as an unused disk");
        assertThat(config())
                .doesNotContainKeys("description", "net1", "scsi1")
                .contains(entry("unused0", volume), entry("net0", "virtio=" + mac + ",bridge=vmbr0"));
        stack.assertSettled();

        stack.set("vm.disks.scsi1.size", "8G").up();

        assertThat(config().get("scsi1")).isEqualTo(volume + ",size=8G");
        assertThat(config()).doesNotContainKey("unused0");
        stack.assertSettled();
    }

    @Test
    void returnsToTheTemplatesValuesAndKeepsItsDevices() {
        pve.template(9000, "cores", 2, "net0", "e1000,bridge=vmbr0,tag=10,firewall=1");
        create("{cloneFrom: {vmId: 9000}, started: false, cpu: {cores: 4}, networks: {net0: {vlan: 30}}}");
        assertThat(config().get("net0")).startsWith("e1000=").endsWith("bridge=vmbr0,firewall=1,tag=30");

        Run run = stack.remove("vm.cpu").remove("vm.networks").up();

        assertThat(run.warnings()).contains("networks.net0", "removeDevices");
        assertThat(config()).containsEntry("cores", "2");
        assertThat(config().get("net0")).endsWith("firewall=1,tag=10");

        stack.set("vm.removeDevices", List.of("net0")).up();

        assertThat(config()).doesNotContainKey("net0");
        stack.assertSettled();
    }

    @Test
    void growsMovesDetachesAndAttachesADiskWithItsData() {
        create(PLAIN);
        String data = simulator.dataId(ID, "scsi0");

        Run run = stack.set("vm.disks.scsi0", Map.of("storage", "shared", "size", 12))
                .up();

        assertThat(run.diff("vm")).containsOnlyKeys("disks.scsi0.storage", "disks.scsi0.size");
        assertThat(config().get("scsi0")).startsWith("shared:").endsWith("size=12G");

        String volume = stack.text("vm.disks.scsi0.volume");
        stack.set("vm.started", false)
                .set("vm.disks", Map.of("virtio0", Map.of("volume", volume)))
                .up();

        assertThat(simulator.dataId(ID, "virtio0")).isEqualTo(data);
        assertThat(config()).doesNotContainKeys("scsi0", "unused0");
        stack.assertSettled();
    }

    @Test
    void changesPoolAndPowerAndBecomesATemplate() {
        List.of("red", "blue").forEach(pool -> pve.post("/pools", "poolid", pool));
        create(PLAIN + "pool: red");

        stack.set("vm.pool", "blue").up();
        assertThat(pve.get("/cluster/resources", "type", "vm")
                        .path(0)
                        .path("pool")
                        .asText())
                .isEqualTo("blue");

        stack.remove("vm.pool").set("vm.template", true).up();
        assertThat(pve.get("/cluster/resources", "type", "vm").path(0).has("pool"))
                .isFalse();
        assertThat(config()).containsEntry("template", "1");
        assertThat(pve.status(ID)).isEqualTo("stopped");
        stack.assertSettled();

        assertThat(stack.set("vm.template", false).failingPreview().errors()).contains("cannot be undone");
    }

    @Test
    void refusesARawKeyThatHasAPropertyOrCannotBeSet() {
        assertThat(declare("extraConfig: {cores: '2', lock: backup}")
                        .failingPreview()
                        .errors())
                .contains(
                        "extraConfig.cores: this key has a property of its own. Use cpu",
                        "extraConfig.lock: it cannot be set");
    }

    @Test
    void refusesARawKeyWhileItsValueIsUnknown() {
        stack.resource("other", "VirtualMachine", "{}");
        stack.resource("vm", "VirtualMachine", "extraConfig: {lock: '${other.uuid}'}");

        assertThat(stack.failingPreview().errors()).contains("extraConfig.lock: it cannot be set");
    }

    @Test
    void keepsAnEditThatAnAdminMakesAtTheSameMoment() {
        create(PLAIN);
        String net0 = config().get("net0");
        simulator.faults().on("PUT|POST", ".+/config").before(() -> pve.configure(ID, "net0", net0 + ",firewall=1"));

        stack.set("vm.networks.net0.vlan", 30).up();

        assertThat(config()).containsEntry("net0", net0 + ",firewall=1,tag=30");
        assertThat(simulator.requests().writes())
                .allSatisfy(write -> assertThat(write.params()).containsKey("digest"))
                .extracting(write -> write.status())
                .containsExactly(500, 200);
        stack.assertSettled();
    }

    @Test
    void neverWritesAnIgnoredPathAfterTheCreate() {
        declare(PLAIN + "cpu: {cores: 2}\ntags: [web]")
                .option("vm", "ignoreChanges", List.of("cpu", "tags"))
                .up();
        pve.configure(ID, "tags", "by-hand");

        stack.set("vm.cpu.cores", 4).set("vm.onBoot", true).up();

        assertThat(config()).contains(entry("cores", "2"), entry("tags", "by-hand"), entry("onboot", "1"));
        stack.assertSettled();
    }
}
