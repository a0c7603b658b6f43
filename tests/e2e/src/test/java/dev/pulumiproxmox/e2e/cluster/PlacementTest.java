package dev.pulumiproxmox.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.simulator.cluster.NodeSpec;
import dev.pulumiproxmox.simulator.image.ImageServer;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import dev.pulumiproxmox.simulator.storage.StorageType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which node a new VM goes to, and how it gets there. */
class PlacementTest extends PlainHttpClusterTest {
    private static final StorageSpec OLD =
            StorageSpec.of("old", StorageType.LVMTHIN).onlyOn("pve1");
    private static final StorageSpec TANK =
            StorageSpec.of("tank", StorageType.ZFSPOOL).onlyOn("pve2");

    @ParameterizedTest(name = "from {0} to {1}")
    @CsvSource({
        "shared, local-lvm",
        "shared, shared",
        "shared, tank",
        "local-lvm, local-lvm",
        "local-lvm, shared",
        "local-lvm, tank",
        "old, local-lvm",
        "old, tank"
    })
    void aCloneReachesAnyNodeAndStorageBeforeItBoots(String from, String to) {
        useCluster(cluster().storage(TANK).storage(OLD));
        pve.template(9003, "name", "debian", "scsi0", from + ":10", "ide2", from + ":cloudinit");

        vm("node: pve2", "cloneFrom: {name: debian, storage: " + to + "}", "cloudInit: {user: ops}")
                .up();

        assertThat(pve.node(100)).isEqualTo("pve2");
        assertThat(pve.config(100).get("scsi0")).startsWith(to + ":").doesNotContain("base-");
        assertThat(allVolumes().stream().filter(volume -> volume.contains("vm-100-")))
                .isNotEmpty()
                .allMatch(volume -> volume.contains(" " + to + ":") && volume.contains("disk"));
        assertThat(simulator.requests().matching("POST", ".+/status/start"))
                .singleElement()
                .matches(start -> start.path().startsWith("/nodes/pve2/"));
        stack.assertSettled();
    }

    @Test
    void aCloneThatCannotArriveIsRefusedBeforeItIsMade() {
        useCluster(cluster().storages(OLD, TANK));
        pve.template(9000, "scsi0", "old:10");
        vm("node: pve2", CLONE, "disks: {scsi0: {storage: tank}}");

        assertThat(stack.failingPreview().errors())
                .contains("from old (lvmthin) on node pve1 to tank (zfspool) on node pve2");
        assertThat(stack.failingUp("--skip-preview").errors()).contains("tank (zfspool) on node pve2");
        assertThat(vm("node: pve3", CLONE, "disks: {scsi0: {storage: tank}}")
                        .failingUp("--skip-preview")
                        .errors())
                .contains("node pve3 has no storage \"tank\"");
        assertThat(vm("node: pve3", "cloneFrom: {vmId: 9000, full: false}")
                        .failingUp("--skip-preview")
                        .errors())
                .contains("cannot leave node pve1");
        assertThat(simulator.requests().writes()).isEmpty();
    }

    @Test
    void aVmGoesToTheNodeWithMostFreeMemory() {
        useCluster(cluster()
                .resourceCycle(Duration.ZERO)
                .node(NodeSpec.named("pve3").withMemoryMb(131_072)));

        vm().up();

        assertThat(stack.text("vm.node")).isEqualTo("pve3");
    }

    @Test
    void aBatchSpreadsAndCountsThoseThatNameTheirNode() {
        pve.template(9000);
        stack.resource("big", "VirtualMachine", "{node: pve3, memory: {sizeMb: 32768}, started: false}");
        batch(stack, "web", 8, CLONE + ", description: 'beside ${big.vmId}'").up();

        assertThat(guestsByNode()).isEqualTo(Map.of("pve1", 4L, "pve2", 4L, "pve3", 1L));
        stack.assertSettled();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            disks: {scsi0: {storage: tank, size: 1G}}                          | pve2
            networks: {net0: {bridge: vmbr1}}                                  | pve3
            disks: {scsi0: {storage: shared, fileId: "local:import/a.qcow2"}}  | pve2
            """)
    @Tag("long")
    void onlyNodesThatHaveWhatItNeedsCount(String needs, String node) {
        useCluster(cluster()
                .storage(TANK)
                .node(NodeSpec.named("pve1").withMemoryMb(262_144))
                .node(NodeSpec.named("pve3").withBridges("vmbr0", "vmbr1")));
        simulator.admin().upload("pve2", "local", "import", "a.qcow2", ImageServer.blankQcow2(2));

        batch(stack, "web", 3, needs).up();

        assertThat(guestsByNode()).isEqualTo(Map.of(node, 3L));
    }

    @Test
    void aVmFollowsTheLocalVolumeThatItAttachesOrCopies() {
        useCluster(cluster().node(NodeSpec.named("pve1").withMemoryMb(262_144)));
        pve.vm(9000, "node", "pve3");
        pve.vm(9001, "node", "pve2");

        vm("disks: {scsi1: {volume: 'local-lvm:vm-9000-disk-0'}}")
                .resource("copy", "VirtualMachine", "disks: {scsi0: {fileId: 'local-lvm:vm-9001-disk-0'}}")
                .up();

        assertThat(stack.text("vm.node")).isEqualTo("pve3");
        assertThat(stack.text("copy.node")).isEqualTo("pve2");
        assertThat(stack.set("vm.disks.scsi2.volume", "local-lvm:vm-9001-disk-0")
                        .failingPreview()
                        .errors())
                .contains("disks.scsi2.volume: node pve3 has no local-lvm:vm-9001-disk-0. It is on node pve2");
    }

    @Test
    void aVmFollowsALocalVolumeThatTheSameRunMakes() {
        stack.resource(
                "data",
                "VirtualMachine",
                "{node: pve3, started: false, disks: {scsi0: {storage: local-lvm, size: 1G}}}");

        vm("disks: {scsi1: {volume: '${data.disks.scsi0.volume}'}}").up();

        assertThat(stack.text("vm.node")).isEqualTo("pve3");
    }

    @Test
    void aTokenThatMayNotMigrateKeepsClonesBesideTheirTemplate() {
        pve.template(9000, "node", "pve2");
        simulator.pveum("pveum role add Clone --privs VM.Allocate,VM.Audit,VM.Clone,VM.Config.Options,VM.PowerMgmt");
        useToken("clone", "/vms", "Clone", "/storage", "PVEDatastoreUser", "/sdn", "PVESDNUser");

        batch(stack, "web", 3, CLONE).up();

        assertThat(guestsByNode()).isEqualTo(Map.of("pve2", 3L));
    }

    @Test
    void linkedClonesOfALocalTemplateStayBesideIt() {
        pve.template(9000, "node", "pve2");

        batch(stack, "web", 3, "cloneFrom: {vmId: 9000, full: false}").up();

        assertThat(guestsByNode()).isEqualTo(Map.of("pve2", 3L));
    }

    @Test
    void aTokenThatSeesNoMemoryStillSpreadsFromRunToRun() {
        useToken("vms", "/vms", "PVEVMAdmin");
        for (int count = 1; count <= 3; count++) {
            batch(stack, "web", count, "").up();
        }

        assertThat(guestsByNode()).containsOnlyKeys("pve1", "pve2", "pve3");
    }

    @Test
    void aNodeThatIsDownIsPassedOverAlsoAsTheEndpoint() {
        pve.template(9000, "node", "pve2", "scsi0", "shared:10");
        stack.config("fallbackEndpoints", List.of(simulator.endpoint("pve2")));
        simulator.nodeDown("pve1");

        batch(stack, "web", 4, CLONE + ", cloudInit: {user: ops}").up();

        assertThat(guestsByNode()).isEqualTo(Map.of("pve2", 2L, "pve3", 2L));
        stack.destroy();
        assertThat(guests()).isEmpty();
    }

    @Test
    void theImageBootsEvenIfABlankDiskStandsOnAnEarlierBus() {
        simulator.admin().upload("pve1", "shared", "import", "a.qcow2", ImageServer.blankQcow2(2));

        vm(
                        "disks: {virtio0: {fileId: 'shared:import/a.qcow2'}, scsi1: {size: 5G}}",
                        "networks: {net0: {bridge: vmbr0}}")
                .up();

        assertThat(pve.config(100)).containsEntry("boot", "order=virtio0;net0");
        stack.assertSettled();
    }

    @Test
    void aVmOnAnotherNodeStartsOnlyOnceItsSeedIsThere() {
        simulator.faults().task("imgcopy").fails("copy failed: no space left on device");
        vm("node: pve2", "cloudInit: {user: ops, storage: local}");

        assertThat(stack.failingUp().errors()).contains("no space left on device");
        assertThat(pve.status(100)).isEqualTo("stopped");

        simulator.faults().task("imgcopy").takes(Duration.ofMillis(400));
        stack.up();

        assertThat(simulator.requests().matching("GET", ".+:imgcopy:.+/status"))
                .isNotEmpty()
                .allMatch(poll -> poll.path().startsWith("/nodes/pve1/"));
        assertThat(seeds()).singleElement().asString().startsWith("pve2 local:iso/");
        assertThat(pve.status(100)).isEqualTo("running");
        stack.assertSettled();
    }
}
