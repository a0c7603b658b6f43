package dev.pulumiproxmox.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import dev.pulumiproxmox.simulator.vm.Inventory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Kills a run of several resources after each of its writes in turn, so the others are caught wherever they are. */
@Tag("long")
class BatchSweepTest extends PlainHttpClusterTest {
    private static final String PROGRAM =
            """
            seed:
              type: proxmox:CloudInitDisk
              properties: {user: ops, storage: shared}
            plain:
              type: proxmox:VirtualMachine
              properties: {node: pve1, cloneFrom: {vmId: 9000}, disks: {scsi1: {size: 1G}}}
            numbered:
              type: proxmox:VirtualMachine
              properties: {node: pve1, vmId: 300, cloneFrom: {vmId: 9000}, description: Has an id}
            moved:
              type: proxmox:VirtualMachine
              properties: {node: pve2, cloneFrom: {vmId: 9000}, cloudInit: {user: ops, delivery: cdrom, storage: local}}
            seeded:
              type: proxmox:VirtualMachine
              properties: {node: pve1, cloneFrom: {vmId: 9000}, cloudInit: {fileId: "${seed.fileId}"}}
            """;

    enum Batch {
        CREATE,
        CHANGE,
        DESTROY
    }

    @ParameterizedTest
    @EnumSource
    void theNextRunLeavesOneOfEach(Batch batch) {
        prepare(batch);
        simulator.requests().clear();
        stack.up("--skip-preview");
        int writes = simulator.requests().writes().size();
        List<String> expected = outcome();

        int kills = 0;
        for (int nth = 1; nth <= writes; nth++) {
            prepare(batch);
            // A race for an id costs a write, so their number varies a little.
            kills += upKilledAfter(stack, nth, LoggedRequest::isWrite) ? 1 : 0;
            stack.up(nth % 2 == 0 ? new String[] {"--refresh", "--skip-preview"} : new String[0]);

            assertThat(outcome()).as("after a kill at write %d", nth).isEqualTo(expected);
            assertThat(stack.preview("--refresh").changes())
                    .as("after a kill at write %d", nth)
                    .isEmpty();
        }
        assertThat(kills).isGreaterThan(writes * 3 / 4);
        System.out.printf("sweep: batch %s, %d kills%n", batch, kills);
    }

    private void prepare(Batch batch) {
        useCluster(cluster().nodes("pve1", "pve2"));
        pve.template(9000);
        stack.program(PROGRAM);
        if (batch == Batch.CREATE) {
            return;
        }
        stack.up("--skip-preview");
        if (batch == Batch.DESTROY) {
            stack.program(Map.of());
            return;
        }
        stack.set("seed.packages", List.of("git"))
                .set("numbered.vmId", 301)
                .set("moved.cloudInit.packages", List.of("git"))
                .remove("plain")
                .resource("added", "VirtualMachine", "{node: pve2, cloneFrom: {vmId: 9000}}");
    }

    /** VMs go by their names, because ids fall to whichever comes first. A marker may outlast a kill. */
    private List<String> outcome() {
        simulator.skip(Duration.ofSeconds(1));
        Inventory cluster = simulator.inventory();
        Stream<String> vms = cluster.vms().stream().map(vm -> "%s on %s, running %s: %s"
                .formatted(vm.config().get("name"), vm.node(), vm.running(), withoutMarker(vm.config())));
        Stream<String> volumes = cluster.volumes().stream()
                .map(row -> row.node() + " " + row.volume().id());
        return Stream.concat(vms, volumes)
                .map(fact -> fact.replaceAll("[0-9a-f-]{36}|[0-9a-f]{8,}|BC:24:11[:0-9A-F]+|vm-?1\\d\\d|disk-\\d", "*"))
                .sorted()
                .toList();
    }

    private static Map<String, String> withoutMarker(Map<String, String> config) {
        Map<String, String> rest = new TreeMap<>(config);
        rest.put(
                "description", rest.getOrDefault("description", "").replaceFirst("\\s*Pulumi is still building.*", ""));
        return rest;
    }
}
