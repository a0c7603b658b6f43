package dev.pulumiproxmox.e2e.vm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Stack;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The loops in which other tools rebuild a VM on every run, each through the real CLI. */
@Tag("cli")
class ReplaceLoopsTest extends ClusterTest {
    private static final List<String> DRIVE_SLOTS = List.of("ide0", "ide2", "ide3", "scsi1", "sata0", "none");

    @Test
    void aCloneKeepsAnInheritedDriveOrHasExactlyOneSeed() {
        Stack cli = cli();
        for (int i = 0; i < DRIVE_SLOTS.size(); i++) {
            String slot = DRIVE_SLOTS.get(i);
            pve.template(
                    9000 + i,
                    "scsi0",
                    null,
                    "virtio0",
                    "local-lvm:10",
                    slot,
                    slot.equals("none") ? null : "local-lvm:cloudinit");
            String clone = "{cloneFrom: {vmId: " + (9000 + i) + "}";
            cli.resource("plain-" + slot, "VirtualMachine", clone + "}");
            cli.resource("seeded-" + slot, "VirtualMachine", clone + ", cloudInit: {user: debian}}");
            cli.resource(
                    "builtin-" + slot, "VirtualMachine", clone + ", cloudInit: {user: debian, delivery: builtin}}");
        }

        cli.up();

        for (String slot : DRIVE_SLOTS) {
            List<String> inherited = slot.equals("none") ? List.of() : List.of(slot);
            assertThat(cdroms(cli.number("plain-" + slot + ".vmId")).keySet()).containsExactlyElementsOf(inherited);
            assertThat(pve.config(cli.number("seeded-" + slot + ".vmId")).values())
                    .noneMatch(value -> value.contains("media=cdrom"))
                    .filteredOn(value -> value.contains("serial=pulumiseed"))
                    .hasSize(1);
            Map<String, String> builtin = cdroms(cli.number("builtin-" + slot + ".vmId"));
            assertThat(builtin.values()).singleElement().asString().contains("cloudinit");
            assertThat(builtin.keySet()).containsAll(inherited);
        }
        cli.assertSettled();
    }

    @Test
    void aDiskFromAnImageIsNeverRebuilt() {
        Stack cli = cli().program(
                        """
                image:
                  type: proxmox:Image
                  properties:
                    url: %s
                vm:
                  type: proxmox:VirtualMachine
                  properties:
                    description: "Two lines,\\nand a break at the end\\n"
                    cpu: { flags: [] }
                    disks:
                      scsi0: { storage: local-lvm, size: 8, fileId: "${image.fileId}" }
                    networks:
                      net0: { bridge: vmbr0 }
                    cloudInit:
                      user: debian
                      password: correct-horse-battery
                """
                                .formatted(imageUrl("first.qcow2")));
        cli.up();
        int id = cli.number("vm.vmId");
        Map<String, String> created = pve.config(id);
        assertThat(cli.storedState()).doesNotContain("correct-horse-battery");
        cli.assertSettled();

        Run replacedImage = cli.set("image.url", imageUrl("second.qcow2")).up();

        assertThat(replacedImage.op("image")).isEqualTo("replace");
        assertThat(replacedImage.op("vm")).isEqualTo("update");
        assertThat(replacedImage.warnings()).contains("disks.scsi0.fileId", "replaceOnChanges", "--replace");
        cli.assertSettled();

        cli.set("vm.disks.scsi0.fileId", cli.text("image.fileId"))
                .remove("image")
                .up();

        assertThat(allVolumes()).noneMatch(volume -> volume.contains(":import/"));
        cli.assertSettled();
        assertThat(pve.config(id)).isEqualTo(created);
    }

    @Test
    void newSeedContentIsAnUpdateInPlace() {
        pve.template(9000);
        Stack cli = cli().resource("vm", "VirtualMachine", "{cloneFrom: {vmId: 9000}, cloudInit: {packages: [htop]}}");
        cli.up();
        int id = cli.number("vm.vmId");
        Map<String, String> before = pve.config(id);
        String slot = cli.text("vm.cloudInit.slot");

        Run run =
                cli.set("vm.cloudInit.packages", List.of("htop", "nfs-common")).up();

        assertThat(run.changes()).containsExactly("update vm");
        Map<String, String> after = pve.config(id);
        assertThat(after.remove(slot)).contains("serial=pulumiseed").isNotEqualTo(before.remove(slot));
        assertThat(after).isEqualTo(before);
        assertThat(pve.volumes("pve1", "shared")).isEmpty();
        assertThat(pve.volumes("pve1", "local-lvm"))
                .filteredOn(volume -> volume.contains("vm-" + id))
                .hasSize(2);
        cli.assertSettled();
    }

    @Test
    void replaceOnChangesRebuildsFromANewSource() {
        pve.template(9000);
        pve.template(9001, "cores", 3);
        Stack cli = cli().resource("vm", "VirtualMachine", "{vmId: 200, cloneFrom: {vmId: 9000}}")
                .option("vm", "replaceOnChanges", List.of("cloneFrom"));
        cli.up();
        String uuid = cli.text("vm.uuid");

        cli.set("vm.cloneFrom.vmId", 9001);

        assertThat(cli.preview().warnings()).contains("destroys VM 200", "local-lvm:vm-200-disk-0");
        assertThat(cli.up().op("vm")).isEqualTo("replace");
        assertThat(cli.text("vm.uuid")).isNotEqualTo(uuid);
        assertThat(pve.config(200)).containsEntry("cores", "3");
        cli.assertSettled();
    }

    private Map<String, String> cdroms(int vmId) {
        Map<String, String> config = pve.config(vmId);
        config.values().removeIf(value -> !value.contains("media=cdrom"));
        return config;
    }
}
