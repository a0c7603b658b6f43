package dev.pulumiproxmox.e2e.storage;

import static dev.pulumiproxmox.e2e.harness.Stack.secret;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import dev.pulumiproxmox.simulator.fault.RequestFault;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What stands in an image's way, before and during its transfer. */
class ImageFaultTest extends ImageFixture {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            storage: lokal                     | storage: node pve1 has no storage "lokal". Did you mean "local"?
            storage: local-lvm                 | storage: storage local-lvm does not take import content. Use local or shared.
            {nodes: [pve1, pv2], storage: nas} | nodes[1]: the cluster has no node "pv2". Did you mean "pve2"?
            {nodes: [pve1, pv2], storage: nas} | storage: node pve1 has no storage "nas". Use one of local, shared.
            nodes: []                          | nodes: it is empty.
            fileName: ../a.qcow2               | fileName: "../a.qcow2" is not valid here.
            """)
    void thePreviewNamesWhatIsWrong(String properties, String message) {
        assertThat(image(properties).failingPreview().errors()).contains(message);
        assertThat(stack.failingUp("--skip-preview").errors()).contains(message);
        assertThat(simulator.requests().writes()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "fileName: a.qcow2"})
    void aNewImageNeedsASource(String properties) {
        assertThat(stack.resource("image", "Image", properties).failingPreview().errors())
                .contains("url: an image needs something to be made from. Give url, source or appliance");
    }

    @Test
    void thePrintedCommandsGrantWhatIsMissing() {
        stack.config("apiToken", secret(simulator.token("bare")));
        String refusal = image("storage: shared").failingPreview().errors();
        assertThat(refusal).contains("lacks Datastore.AllocateTemplate, Datastore.Audit on /storage/shared");

        runCommandsIn(refusal);
        assertThat(stack.up().warnings()).contains("lacks Datastore.Allocate on /storage/shared");
        stack.assertSettled();

        runCommandsIn(stack.run("destroy").errors());
        stack.destroy();
        assertThat(pve.volumes("pve1", "shared")).isEmpty();
    }

    @Test
    void withoutPreflightAPreviewSendsNoRequest() {
        image("storage: lokal").config("preflight", false).preview();
        assertThat(simulator.requests().all()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"debian.qcow2, true", "debian.qcow2, false", "download, true", "download, false"})
    void aLostReplyIsCheckedBeforeAnyRepeat(String name, boolean arrived) {
        RequestFault fault = simulator.faults().on("POST", ".+/(upload|download-url)");
        RequestFault deletion = simulator.faults().on("DELETE", ".+");
        Stream.of(fault, deletion).forEach(arrived ? RequestFault::loseReply : RequestFault::loseRequest);
        image(name, QCOW2, "fileName: a.qcow2").up();
        assertThat(stored("pve1")).isEqualTo(QCOW2);
        stack.destroy();

        assertThat(fault.fired() + deletion.fired()).isEqualTo(2);
        assertThat(simulator.tasks()).hasSize(2);
        assertThat(pve.volumes("pve1", "shared")).isEmpty();
    }

    @Test
    void aFailureOnOneNodeIsFinishedByTheNextRunEvenAfterARefresh() {
        simulator.faults().task("download").fails("No space left on device");
        assertThat(image("{storage: local, fileName: a.qcow2}").failingUp().errors())
                .contains("No space left on device");
        assertThat(holders()).hasSize(2);

        stack.refresh();
        stack.up();
        assertThat(holders()).isEqualTo(NODES);
        assertThat(transfers()).hasSize(4);
        assertThat(stack.number("image.sizeMb")).isEqualTo(2048);
        stack.assertSettled();
    }

    @Test
    void aDownloadThatOutlastsItsTimeIsTakenUpAgain() {
        simulator.faults().task("download").takes(Duration.ofMinutes(10));
        // The preview loads the classes, which on a busy machine would use up the time limit.
        image("fileName: a.qcow2").preview();
        stack.option("image", "customTimeouts", Map.of("create", "5s"));
        Run run = stack.failingUp("--skip-preview");
        assertThat(run.errors())
                .contains("Timed out after 5s while waiting for Proxmox to download shared:import/a.qcow2");
        assertThat(simulator.tasks()).hasSize(1);

        stack.refresh();
        assertThat(stack.resources()).containsExactly("image");
        simulator.faults().on("GET", ".+/tasks").after(() -> simulator.skip(Duration.ofMinutes(10)));
        stack.up();
        assertThat(transfers()).hasSize(1);
        stack.assertSettled();
    }

    @Test
    void destroyWaitsForAFileThatIsStillOnItsWay() {
        simulator.faults().task("download").takes(Duration.ofMinutes(10));
        simulator.faults().on("GET", ".+/status").after(stack::cancel);
        image("").failingUp("--skip-preview");

        RequestFault wait =
                simulator.faults().on("GET", ".+/status").before(() -> simulator.skip(Duration.ofMinutes(10)));
        stack.destroy();

        assertThat(wait.fired()).isEqualTo(1);
        assertThat(simulator.tasks()).allMatch(task -> task.exitStatus().isPresent());
        assertThat(pve.volumes("pve1", "shared")).isEmpty();
    }

    @Test
    void destroyWaitsForAnUploadThatTheEndpointIsPassingToAnotherNode() {
        simulator.faults().task("imgcopy").takes(Duration.ofMinutes(10));
        simulator.faults().on("GET", ".+/status").after(stack::cancel);
        image("download", QCOW2, "{storage: local, nodes: [pve2]}").failingUp("--skip-preview");

        RequestFault wait = simulator
                .faults()
                .on("GET", "/nodes/pve1/tasks/.+:imgcopy:.+/status")
                .before(() -> simulator.skip(Duration.ofMinutes(10)));
        stack.destroy();

        assertThat(wait.fired()).isEqualTo(1);
        assertThat(holders()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"debian.qcow2", "download"})
    void aKilledRunLeavesOneFileThatTheNextRunFinds(String name) {
        image(name, QCOW2, "");
        assertThat(upKilledAfter(stack, 1, LoggedRequest::isWrite)).isTrue();
        stack.up();

        assertThat(pve.volumes("pve1", "shared")).containsExactly(fileId());
        assertThat(transfers()).hasSize(1);
    }

    @Test
    void heavyTasksTakeTurnsOnANode() {
        simulator.faults().task("download").always().takes(Duration.ofMillis(200));
        stack.config("maxTasksPerNode", 1);
        String url = mirror.publish("a.qcow2", QCOW2);
        Stream.of("a", "b", "c").forEach(name -> stack.resource(name, "Image", "url: " + url));
        stack.up();

        List<Simulator.TaskRecord> tasks = simulator.tasks().stream()
                .sorted(Comparator.comparing(Simulator.TaskRecord::began))
                .toList();
        assertThat(pve.volumes("pve1", "shared")).hasSize(3);
        assertThat(tasks.get(1).began()).isAfterOrEqualTo(tasks.get(0).ended());
        assertThat(tasks.get(2).began()).isAfterOrEqualTo(tasks.get(1).ended());
    }

    @Test
    void aSlowTaskShowsItsPercentage() {
        simulator.faults().task("download").takes(Duration.ofMinutes(10));
        simulator.faults().on("GET", ".+/status").before(() -> simulator.skip(Duration.ofMinutes(5)));
        simulator.faults().on("GET", ".+/log").after(() -> simulator.skip(Duration.ofMinutes(5)));

        assertThat(image("fileName: a.qcow2").up().progress())
                .containsPattern(
                        "download shared:import/a.qcow2 on node pve1: \\d+% \\(task download on pve1, \\d+s\\)");
    }
}
