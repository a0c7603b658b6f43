package dev.pulumiproxmox.e2e.cloudinit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Stack;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeliveryTest extends SeedTest {
    private static final List<String> DELIVERIES = List.of("cdrom", "disk", "builtin", "fileId", "none");

    static Stream<Arguments> everyChangeLeavesOneSeedAndNoLeak() {
        return DELIVERIES.stream().flatMap(from -> DELIVERIES.stream()
                .filter(to -> !to.equals(from))
                .flatMap(to -> Stream.of(arguments(from, to, false), arguments(from, to, true))));
    }

    @ParameterizedTest(name = "{0} to {1}, running: {2}")
    @MethodSource
    @Tag("long")
    void everyChangeLeavesOneSeedAndNoLeak(String from, String to, boolean running) {
        pve.template(9000, "boot", "order=scsi0;net0");
        List<String> empty = allVolumes();
        stack.resource("file", "CloudInitDisk", "{user: fromfile, storage: shared}")
                .up("--skip-preview");
        List<String> before = allVolumes();
        deliver(from, running).up("--skip-preview");
        assertDelivered(from);

        Run change = deliver(to, running).up();
        assertThat(change.changes()).containsExactly("update vm");
        boolean keepsId = to.equals("none") || List.of("cdrom", "disk").containsAll(List.of(from, to));
        assertThat(change.warnings().contains("SSH host keys"))
                .as(change.warnings())
                .isEqualTo(!keepsId);
        assertThat(String.valueOf(stack.output("vm.pendingChanges"))).doesNotContain("boot");
        assertDelivered(to);
        assertThat(simulator.requests().matching("POST", ".+/status/(stop|shutdown|reboot|reset)"))
                .isEmpty();
        stack.assertSettled();
        if (running) {
            restart();
            assertDelivered(to);
            stack.assertSettled();
        }
        assertThat(pve.config(VM)).containsEntry("boot", "order=scsi0;net0");
        assertThat(pve.config(VM).keySet())
                .filteredOn(key -> key.matches("(unused|ide|sata|scsi|virtio)\\d+"))
                .hasSize(1 + seeds(VM).size());
        assertThat(allVolumes())
                .filteredOn(volume -> !before.contains(volume))
                .filteredOn(volume -> seeds(VM).stream().noneMatch(seed -> volume.endsWith(seed.volume())))
                .containsExactly("pve1 local-lvm:vm-120-disk-0");

        stack.destroy();
        assertThat(allVolumes()).isEqualTo(empty);
    }

    @ParameterizedTest(name = "{0} with {1}")
    @CsvSource({"order=scsi0, cdrom", "order=scsi0, builtin", "c, cdrom", "c, disk", "c, builtin", "cdn, cdrom"})
    void theBootOrderStaysAsItWas(String boot, String delivery) {
        pve.template(9000, "boot", boot, "bootdisk", boot.startsWith("order") ? null : "scsi0");
        cloneWith("user: a, delivery: " + delivery).up();
        assertSameBoot();
        stack.set("vm.cloudInit.user", "b").up();
        assertSameBoot();
        stack.remove("vm.cloudInit").up();
        assertSameBoot();
        stack.assertSettled();
    }

    @Test
    void aNewVmDoesNotBootFromItsSeed() {
        stack.resource(
                        "vm",
                        "VirtualMachine",
                        """
                {vmId: 120, disks: {scsi0: {storage: local-lvm, size: 4G}}, networks: {net0: {bridge: vmbr0}},
                 cloudInit: {dnsServers: [192.0.2.53]}}""")
                .up();
        assertThat(pve.config(VM).get("boot")).contains("scsi0").doesNotContain(seed(VM).slot());
        assertThat(files(VM).get("network-config")).contains(mac(VM, "net0"));
        assertThat(uploads()).hasSize(1);
        stack.assertSettled();
    }

    @ParameterizedTest(name = "{0} on {1} by {2}")
    @CsvSource({
        "virtio-scsi-single, q35, cdrom, scsi, false",
        "virtio-scsi-pci, pc, cdrom, scsi, false",
        "lsi, pc, cdrom, ide, false",
        "lsi, q35, cdrom, ide, true",
        "lsi, q35, disk, virtio, false"
    })
    void theSlotIsOneThatACloudKernelSees(
            String controller, String machine, String delivery, String bus, boolean warns) {
        pve.template(9000, "scsihw", controller, "machine", machine, "bios", "ovmf", "efidisk0", "local-lvm:1");
        String warnings = cloneWith("user: a, delivery: " + delivery).preview().warnings();
        assertThat(warnings.contains("may have no driver")).as(warnings).isEqualTo(warns);
        stack.up();
        String slot = seed(VM).slot();
        assertThat(slot).startsWith(bus);
        stack.set("vm.cloudInit.user", "b").up();
        assertThat(seed(VM).slot()).isEqualTo(slot);
        stack.assertSettled();
    }

    @Test
    void theSlotOfADiskIsRefusedBeforeAnyWrite() {
        pve.template(9000);
        assertThat(cloneWith("slot: scsi0").failingUp("--skip-preview").errors())
                .contains("cloudInit.slot", "scsi0");
        assertThat(simulator.requests().writes()).isEmpty();
    }

    @Test
    void theStorageDecidesTheDefaultDelivery() {
        pve.template(9000);
        assertThat(cloneWith("storage: local").up().warnings()).contains("migration", "delivery: disk");
        assertThat(seed(VM).volume()).startsWith("local:iso/");
        stack.set("vm.cloudInit.storage", "local-lvm").up();
        assertThat(seed(VM).cdrom()).isFalse();
        assertThat(seed(VM).volume()).startsWith("local-lvm:");
        assertThat(pve.config(VM).get(seed(VM).slot())).doesNotContain("ro=1");
        assertThat(allVolumes()).noneMatch(volume -> volume.contains(":iso/") || volume.contains(":import/"));
        stack.assertSettled();
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "local-lvm", "shared"})
    void theSeedArrivesWithAMigratedVm(String storage) {
        pve.template(9000);
        cloneWith("user: ops, storage: " + storage).up();
        Map<String, String> files = files(VM);
        stack.set("vm.node", "pve2").up();
        assertThat(seed(VM).node()).isEqualTo("pve2");
        assertThat(files(VM)).isEqualTo(files);
        assertThat(allVolumes()).noneMatch(volume -> volume.startsWith("pve1 local") && !volume.contains("9000"));
        stack.assertSettled();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            delivery: builtin, userData: '#cloud-config' | cloudInit.userData
            delivery: builtin, packages: [git] | cloudInit.packages
            delivery: builtin, installGuestAgent: true | cloudInit.installGuestAgent
            delivery: builtin, instanceId: a | cloudInit.instanceId
            fileId: 'local:iso/a.iso', user: a | cloudInit.user
            snippets: {user: 'local:snippets/a.yaml'} | cloudInit.snippets
            networks: {net1: {ipv4: dhcp}} | cloudInit.networks.net1
            networks: {net0: {mac: '02:00:00:00:00:01'}} | cloudInit.networks.net0.mac
            delivery: builtin, networks: {net0: {}} | cloudInit.networks.net0
            delivery: cdrom, slot: virtio1 | cloudInit.slot
            storage: nowhere | cloudInit.storage
            fileId: 'local:iso/missing.iso' | cloudInit.fileId
            """)
    void whatCannotBeDeliveredFailsInPreview(String cloudInit, String property) {
        pve.template(9000);
        assertThat(cloneWith(cloudInit).failingPreview().errors()).contains(property);
    }

    @Test
    void windowsGetsScsiOnlyIfItHasADiskThere() {
        pve.template(9000, "ostype", "win11", "machine", "q35", "scsi0", null, "sata0", "local-lvm:10");
        assertThat(cloneWith("").up().warnings()).isEmpty();
        assertThat(seed(VM).slot()).isEqualTo("ide2");
        stack.assertSettled();
    }

    @ParameterizedTest(name = "{0} with {1}={2}")
    @CsvSource({
        "cdrom, protection, 1",
        "disk, protection, 1",
        "builtin, protection, 1",
        "cdrom, hotplug, 0",
        "disk, hotplug, 0",
        "cdrom, scsihw, lsi",
        "builtin, scsihw, lsi"
    })
    void aSeedIsEditedMovedAndRemovedOnAVmThatRestrictsChanges(String delivery, String key, String value) {
        pve.template(9000, key, key.equals("protection") ? null : value);
        cloneWith("user: first, delivery: " + delivery).up("--skip-preview");
        pve.configure(VM, key, value);
        stack.set("vm.cloudInit.user", "from" + delivery).up();
        stack.assertSettled();
        stack.set("vm.cloudInit.slot", "sata3").up();
        stack.assertSettled();
        restart();
        assertDelivered(delivery);
        assertThat(seed(VM).slot()).isEqualTo("sata3");

        stack.remove("vm.cloudInit").up();
        stack.assertSettled();
        restart();
        assertThat(seeds(VM)).isEmpty();
        assertThat(pve.config(VM)).containsEntry(key, value).doesNotContainKey("unused0");
        assertThat(allVolumes())
                .filteredOn(volume -> !volume.contains("9000"))
                .containsExactly("pve1 local-lvm:vm-120-disk-0");
        stack.assertSettled();
    }

    @Test
    void aChangedCloudInitDiskIsSwappedIn() {
        pve.template(9000);
        deliver("fileId", true)
                .resource("file", "CloudInitDisk", "{user: first}")
                .up();
        assertThat(stack.set("file.user", "fromfile").up().op("vm")).isEqualTo("update");
        assertDelivered("fileId");
        assertThat(allVolumes())
                .filteredOn(volume -> volume.contains(":iso/"))
                .allMatch(volume -> volume.endsWith(seed(VM).volume()));
        stack.assertSettled();
    }

    private Stack deliver(String delivery, boolean running) {
        String cloudInit =
                switch (delivery) {
                    case "none" -> null;
                    case "fileId" -> "fileId: '${file.fileId}'";
                    default -> "user: from" + delivery + ", delivery: " + delivery;
                };
        return cloneWith(cloudInit).set("vm.started", running);
    }

    private void assertDelivered(String delivery) {
        switch (delivery) {
            case "none" -> assertThat(seeds(VM)).isEmpty();
            case "builtin" -> {
                assertThat(seed(VM).label()).isEqualTo(BUILTIN);
                assertThat(pve.config(VM)).containsEntry("ciuser", "frombuiltin");
            }
            default -> {
                assertThat(seed(VM).cdrom()).isEqualTo(!delivery.equals("disk"));
                assertThat(files(VM).get("user-data")).contains("from" + delivery.replace("Id", ""));
                assertThat(pve.config(VM)).doesNotContainKey("ciuser");
            }
        }
    }

    private void assertSameBoot() {
        assertThat(pve.config(VM).get("boot")).isEqualTo(pve.config(9000).get("boot"));
        assertThat(pve.config(VM).get("bootdisk")).isEqualTo(pve.config(9000).get("bootdisk"));
    }
}
