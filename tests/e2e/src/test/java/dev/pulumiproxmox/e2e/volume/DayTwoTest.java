package dev.pulumiproxmox.e2e.volume;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pulumiproxmox.e2e.harness.CliStack;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Project;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.e2e.harness.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The jobs of the manual's day-two page, on its example. */
class DayTwoTest extends ClusterTest {
    private static final List<String> WORKERS = List.of("worker1", "worker2", "worker3");
    private static final String NEW_KEY =
            "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIF+LJ2ZY+n0uL2ILQlecYbAws59idQZHcw83W5tjlt8F new";

    @Test
    @Tag("cli")
    void rollsTheWorkersOneAtATimeAndWarnsOfATemplateWithAFixedId() throws IOException {
        CliStack cli = cli();
        load(cli).up("--skip-preview");
        List<String> before = dataAndAddresses(cli);
        List<String> expected = new ArrayList<>();
        List<Integer> oldIds =
                WORKERS.stream().map(worker -> cli.number(worker + ".vmId")).toList();
        int oldTemplate = cli.number("template.vmId");
        simulator.requests().clear();

        Run roll = cli.set("debian.url", imageUrl("newer.qcow2")).up("--skip-preview");

        for (int i = 0; i < WORKERS.size(); i++) {
            expected.addAll(List.of(
                    "shutdown " + oldIds.get(i),
                    "destroy " + oldIds.get(i),
                    "start " + cli.number(WORKERS.get(i) + ".vmId")));
        }
        expected.add("destroy " + oldTemplate);
        assertThat(startsAndEnds()).isEqualTo(expected);
        assertThat(dataAndAddresses(cli)).isEqualTo(before);
        assertThat(roll.warnings()).doesNotContain("all at once");
        assertThat(cli.preview("--refresh").changes()).isEmpty();

        cli.set("template.vmId", cli.number("template.vmId")).set("debian.url", imageUrl("newest.qcow2"));
        Run preview = cli.preview();
        assertThat(preview.warnings()).contains("all at once");
        assertThat(preview.changes()).containsSubsequence("delete-replaced worker1", "delete-replaced template");
    }

    @Test
    void aRollStopsAtTheWorkerThatFailsAndGoesOnFromThere() throws IOException {
        load(stack).up();
        List<String> before = dataAndAddresses(stack);
        String last = stack.text("worker3.uuid");
        simulator.faults().task("qmstart").nth(2).fails("failed on purpose");

        stack.set("debian.url", imageUrl("newer.qcow2")).failingUp();

        assertThat(stack.text("worker3.uuid")).isEqualTo(last);
        assertThat(pve.status(stack.number("worker3.vmId"))).isEqualTo("running");
        stack.up();
        assertThat(stack.text("worker3.uuid")).isNotEqualTo(last);
        assertThat(dataAndAddresses(stack)).isEqualTo(before);
        assertThat(pve.vmIds()).hasSize(4);
        stack.assertSettled();
    }

    @Test
    void newKeysAndNewNamesRebuildNothing() throws IOException {
        load(stack).up();
        simulator.requests().clear();

        WORKERS.forEach(worker -> stack.set(worker + ".cloudInit.sshKeys", List.of(NEW_KEY)));
        assertThat(stack.up().changes()).containsExactly("update worker1", "update worker2", "update worker3");
        assertThat(startsAndEnds()).isEmpty();

        stack.set("worker1.name", "worker1").rename("worker1", "first").rename("data1", "files");
        assertThat(stack.up().changes()).isEmpty();
        stack.renameStack("prod").assertSettled();
    }

    @Test
    void aRestoredVmGetsItsVolumeBackAndKeepsTheRestoredCopy() throws IOException {
        load(stack).set("worker1.started", true).up();
        int vm = stack.number("worker1.vmId");
        String data = simulator.dataId(vm, "virtio1");
        // A restore leaves the VM stopped, with a new disk of its own in the volume's slot.
        pve.power(vm, "stop");
        pve.configure(vm, "virtio1", "local-lvm:20,serial=data");
        String copy = pve.config(vm).get("virtio1").split(",", -1)[0];

        stack.up("--refresh");

        assertThat(simulator.dataId(vm, "virtio1")).isEqualTo(data);
        assertThat(pve.config(vm)).containsEntry("unused0", copy);
        assertThat(pve.status(vm)).isEqualTo("running");
        stack.assertSettled();
    }

    private Stack load(Stack target) throws IOException {
        ObjectNode program =
                (ObjectNode) Values.yaml(Files.readString(Project.ROOT.resolve("examples/rolling/Pulumi.yaml"))
                        .replace("${imageUrl}", imageUrl("debian.qcow2"))
                        .replace("${sshKey}", SSH_KEY));
        program.remove("config");
        return target.program(program);
    }

    private List<String> dataAndAddresses(Stack target) {
        return WORKERS.stream()
                .map(worker -> simulator.dataId(target.number(worker + ".vmId"), "virtio1") + " "
                        + target.text(worker + ".ipv4Address"))
                .toList();
    }

    /** Each start, shutdown, stop, reboot and destroy so far, such as {@code start 101}. */
    private List<String> startsAndEnds() {
        return simulator.requests().writes().stream()
                .map(request -> request.method() + " " + request.path())
                .map(line -> line.replaceFirst("DELETE .*/qemu/(\\d+)$", "destroy $1")
                        .replaceFirst("POST .*/qemu/(\\d+)/status/(\\w+)$", "$2 $1"))
                .filter(line -> !line.contains("/"))
                .toList();
    }
}
