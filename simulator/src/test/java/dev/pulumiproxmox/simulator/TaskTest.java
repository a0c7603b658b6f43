package dev.pulumiproxmox.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tasks that take time, and the locks and races that follow. */
class TaskTest extends SimulatorFixture {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    @BeforeEach
    void template() {
        create("template=1 scsi0=local-lvm:1");
    }

    @Test
    void aSlowCloneLocksItsSourceByFileAndItsTargetByKey() {
        simulator.faults().task("qmclone").takes(MINUTE);
        String upid = startClone(101);

        assertThat(outcome(() -> admin.put(QEMU + "/101/config", "cores", 2))).isEqualTo("VM is locked (clone)");
        assertThat(outcome(() -> update("cores=2")))
                .isEqualTo("can't lock file '/var/lock/qemu-server/lock-100.conf' - got timeout");
        assertThat(config(101, "scsi0")).isEmpty();
        assertThat(admin.get("/nodes/pve1/tasks", "source", "active").findValuesAsText("upid"))
                .containsExactly(upid);
        assertThat(admin.await(upid)).isEqualTo("OK");
        assertThat(admin.get("/nodes/pve1/tasks/" + upid + "/log").findValuesAsText("t"))
                .contains("transferred 512.0 MiB of 1.0 GiB (50.00%)");
    }

    @Test
    void clonesThatRaceForAnIdAllGetATask() {
        restart(Simulator.builder().cloneLeadTime(Duration.ofSeconds(1)));
        template();

        List<String> racers = List.of(startClone(101), startClone(101));

        assertThat(racers)
                .map(upid -> outcome(() -> admin.await(upid)))
                .containsExactlyInAnyOrder("accepted", "unable to create VM 101: config file already exists");
    }

    @Test
    void aCloneThatIsCancelledOrFailsLeavesNothing() {
        simulator.faults().task("qmclone").takes(MINUTE);
        simulator.faults().task("qmclone").fails("no space left");

        admin.delete("/nodes/pve1/tasks/" + startClone(101));

        assertThat(outcome(() -> admin.await(startClone(102)))).isEqualTo("clone failed: no space left");
        assertThat(admin.get(QEMU)).hasSize(1);
        assertThat(volumes("pve1", "local-lvm")).containsExactly("local-lvm:base-100-disk-0");
    }

    @Test
    void aBusyStorageTimesOut() {
        simulator.faults().task("qmclone").always().takes(MINUTE);
        simulator.faults().storageLockTimeout("local-lvm").whenBusyWith(1);

        assertThat(List.of(startClone(101), startClone(102)))
                .map(upid -> outcome(() -> admin.await(upid)))
                .containsExactly(
                        "accepted",
                        "clone failed: can't lock file '/var/lock/pve-manager/pve-storage-local-lvm' - got timeout");
    }

    @Test
    void aTaskCanWarnOrFailForOneVm() {
        List.of(101, 102).forEach(vmId -> admin.await(startClone(vmId)));
        simulator.faults().task("qmstart").ofVm(102).fails("cannot allocate memory");
        simulator.faults().task("qmstart").warns("odd");

        assertThat(outcome(() -> admin.post(QEMU + "/102/status/start"))).isEqualTo("cannot allocate memory");
        assertThat(admin.await(admin.post(QEMU + "/101/status/start").asText())).isEqualTo("WARNINGS: 1");
        assertThat(List.of(status(101), status(102))).containsExactly("running", "stopped");
    }

    @Test
    void tasksTakeTimeOnTheRealClockToo() {
        try (var real = Simulator.builder()
                .taskTime(Duration.ofSeconds(2))
                .clockSpeed(50)
                .start()) {
            real.admin().post(QEMU, "vmid", 100);

            var task = real.tasks().get(0);
            assertThat(Duration.between(task.began(), task.ended())).isGreaterThanOrEqualTo(Duration.ofSeconds(2));
        }
    }

    private String startClone(int vmId) {
        return admin.noWait().post(VM + "/clone", "newid", vmId, "full", true).asText();
    }
}
