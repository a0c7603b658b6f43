package dev.pulumiproxmox.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.EngineStack;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.simulator.Simulator.TaskRecord;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Many VMs at once, and other clients beside us. */
class RacesTest extends PlainHttpClusterTest {
    @Test
    void tenAtOnceSurviveAStolenIdAndABusyStorage() {
        useCluster(cluster().taskTime(type -> Duration.ofMillis(type.equals("qmclone") ? 60 : 0)));
        pve.template(9000);
        var stolen = simulator
                .faults()
                .on(request -> "100".equals(request.params().get("newid")))
                .before(() -> pve.vm(100, "name", "web0", "scsi0", null));
        var lock = simulator.faults().storageLockTimeout("local-lvm").whenBusyWith(1);

        batch(stack, "web", 10, CLONE + ", node: pve1").up("--parallel=10");

        assertThat(stolen.fired()).isOne();
        assertThat(lock.fired()).isPositive();
        assertThat(idsOf(stack)).hasSize(10).doesNotHaveDuplicates().doesNotContain(100);
        assertThat(guests()).hasSize(11);
        assertThat(allVolumes()).hasSize(11);
        stack.assertSettled();
        stack.destroy();
        assertThat(guests()).containsExactly(100);
        assertThat(simulator.requests().writes())
                .noneMatch(write -> write.path().contains("/qemu/100"));
    }

    @Test
    void fiftyFromTwoStacksAreFifty() {
        useCluster(cluster().cloneLeadTime(Duration.ofMillis(30)));
        pve.template(9000, "scsi0", "shared:10");
        String properties = CLONE + ", cloudInit: {user: ops}";
        Stack other = batch(new EngineStack(clusterEnvironment()), "db", 25, properties);

        CompletableFuture<Run> second =
                CompletableFuture.supplyAsync(() -> other.up("--skip-preview", "--parallel=25"));
        batch(stack, "web", 25, properties).up("--skip-preview", "--parallel=25");
        second.join();

        assertThat(clones()).as("clones, lost races included").isGreaterThan(50);
        assertThat(Stream.concat(idsOf(stack).stream(), idsOf(other).stream()))
                .hasSize(50)
                .containsExactlyInAnyOrderElementsOf(guests());
        assertThat(pve.volumes("pve1", "shared"))
                .as("a disk and a seed each, and the template")
                .hasSize(101);
        stack.assertSettled();
        other.assertSettled();
    }

    @Test
    void aLostReplyToALostRaceDoesNotAdoptTheWinner() {
        useCluster(cluster().cloneLeadTime(Duration.ofMillis(300)));
        pve.template(9000);
        simulator.faults().on("POST", ".+/clone").loseReply();
        simulator.faults().on("GET", ".+/tasks").nth(4).before(() -> pve.vm(100, "name", "vm"));

        vm(CLONE, "node: pve1").up("--skip-preview");

        assertThat(stack.number("vm.vmId")).isEqualTo(101);
        assertThat(pve.status(100)).isEqualTo("stopped");
    }

    @Test
    void automaticIdsKeepOffThoseThatTheProgramDeclares() {
        stack.resource("fixed", "VirtualMachine", "vmId: 100");
        batch(stack, "web", 3, "").up("--parallel=1");

        assertThat(guests()).containsExactly(100, 101, 102, 103);
    }

    @Test
    void heavyTasksAreLimitedOnEachNode() {
        useCluster(cluster().taskTime(type -> Duration.ofMillis(type.equals("qmclone") ? 500 : 0)));
        pve.template(9000);
        pve.template(9001, "node", "pve2");
        batch(stack, "a", 5, CLONE + ", node: pve1").config("maxTasksPerNode", 2);

        Run run = batch(stack, "b", 5, "cloneFrom: {vmId: 9001}, node: pve2").up("--parallel=10");

        assertThat(List.of(mostClonesAtOnce("pve1"), mostClonesAtOnce("pve2"))).containsOnly(2L);
        assertThat(run.progress()).contains("waiting for a turn on node pve1 (maxTasksPerNode is 2)");
    }

    private long mostClonesAtOnce(String node) {
        List<TaskRecord> clones = simulator.tasks().stream()
                .filter(task -> task.upid().toString().matches("UPID:" + node + ":.*:qmclone:.*"))
                .toList();
        return clones.stream()
                .mapToLong(task -> clones.stream()
                        .filter(other -> !other.began().isAfter(task.began())
                                && other.ended().isAfter(task.began()))
                        .count())
                .max()
                .orElseThrow();
    }

    private static List<Integer> idsOf(Stack stack) {
        return stack.resources().stream()
                .map(name -> stack.number(name + ".vmId"))
                .toList();
    }

    @Test
    void aRefreshFollowsAVmThatMovesBetweenTwoOfItsReads() {
        vm("node: pve1", "disks: {scsi0: {storage: shared, size: 1G}}").up();
        var move = simulator.faults().on("GET", ".+/100/pending").after(() -> simulator.haMove(100, "pve2"));

        stack.refresh();

        assertThat(move.fired()).isOne();
        assertThat(stack.text("vm.node")).isEqualTo("pve2");
    }
}
