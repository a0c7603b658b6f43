package dev.pulumiproxmox.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.simulator.SimulatorBuilder;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import dev.pulumiproxmox.simulator.storage.StorageType;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A VM with a snapshot moves if Proxmox can move it, and is otherwise refused before anything changes. */
class SnapshotLimitsTest extends PlainHttpClusterTest {
    @Override
    protected SimulatorBuilder cluster() {
        return super.cluster()
                .storage(StorageSpec.of("tank", StorageType.ZFSPOOL))
                .storage(StorageSpec.dir("files", "images"));
    }

    @ParameterizedTest(name = "{0}, running: {2}")
    @CsvSource({
        "local-lvm, raw, false, cannot copy a snapshot from lvmthin to lvmthin",
        "tank, raw, true, only while the VM is stopped",
        "files, qcow2, true, only while the VM is stopped"
    })
    void aLocalDiskThatCannotTakeItsSnapshotAlongStays(String storage, String format, boolean running, String message) {
        snapshotOn(storage, format, "started: " + running);

        stack.set("vm.node", "pve2");

        assertRefused("node: snapshot \"before\" of VM 100 holds " + storage + ":", message);
    }

    @ParameterizedTest(name = "{0}, running: {2}")
    @CsvSource({"tank, raw, false", "files, qcow2, false", "shared, qcow2, true"})
    void anyOtherMigrates(String storage, String format, boolean running) {
        snapshotOn(storage, format, "cloudInit: {user: ops}");

        stack.set("vm.node", "pve2").set("vm.started", running).up();

        assertThat(pve.node(100)).isEqualTo("pve2");
        stack.assertSettled();
    }

    @Test
    void aReplicatedVmMigratesLive() {
        snapshotOn("tank", "raw", "started: true");
        simulator.replicate(100, "pve2");

        stack.set("vm.node", "pve3");
        assertRefused("only while the VM is stopped");

        stack.set("vm.node", "pve2").up();
        assertThat(pve.node(100)).isEqualTo("pve2");
    }

    @Test
    void aLocalIsoInASnapshotKeepsTheSeedInItsDrive() {
        snapshotOn("shared", "qcow2", "cloudInit: {user: ops, delivery: cdrom, storage: local}");

        stack.set("vm.node", "pve2");

        assertRefused("holds local:iso/", "ISO on a local storage");
    }

    @Test
    void onlyADiskThatNoSnapshotHoldsMovesToAnotherStorage() {
        snapshotOn("local-lvm", "raw", "started: false");
        stack.set("vm.disks.scsi1", Map.of("storage", "local-lvm", "size", "1G"))
                .up();

        stack.set("vm.disks.scsi1.storage", "tank").up();
        assertThat(pve.config(100).get("scsi1")).startsWith("tank:");

        stack.set("vm.disks.scsi0.storage", "tank");
        assertRefused("disks.scsi0.storage: snapshot \"before\" of VM 100 holds local-lvm:vm-100-disk-0");
    }

    @Test
    void aVmWithASnapshotIsNotStoppedForATemplateThatCannotBeMade() {
        snapshotOn("local-lvm", "raw", "description: base");

        stack.set("vm.template", true);

        assertRefused("template: VM 100 has snapshots");
    }

    @Test
    void anUnfinishedTemplateThatHasGotASnapshot() {
        simulator.faults().on("POST", ".+/template").answer(400, "refused");
        vm("template: true", "disks: {scsi0: {storage: local-lvm, size: 1G}}").failingUp();
        pve.post(pve.path(100) + "/snapshot", "snapname", "before");

        assertRefused("template: VM 100 has snapshots");
    }

    private void snapshotOn(String storage, String format, String more) {
        vm("node: pve1", "disks: {scsi0: {storage: %s, format: %s, size: 1G}}".formatted(storage, format), more)
                .up();
        pve.post(pve.path(100) + "/snapshot", "snapname", "before");
    }
}
