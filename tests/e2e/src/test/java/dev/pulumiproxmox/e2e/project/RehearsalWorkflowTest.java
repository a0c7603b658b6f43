package dev.pulumiproxmox.e2e.project;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Command;
import dev.pulumiproxmox.e2e.harness.Project;
import dev.pulumiproxmox.e2e.harness.Values;
import dev.pulumiproxmox.simulator.image.ImageServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Exports this test's cluster, and plays the example workflow's job for pull requests on the copy. */
@Tag("cli")
class RehearsalWorkflowTest extends ClusterTest {
    private static final String PROGRAM =
            """
            name: web
            runtime: yaml
            config:
              proxmox:endpoint: {value: "%s"}
            resources:
              web:
                type: proxmox:VirtualMachine
                properties: {cloneFrom: {name: debian-12}, pool: lab, description: %s}
            """;

    private final Map<String, String> environment = new HashMap<>(Project.tools());
    private JsonNode job;

    @TempDir
    Path runner;

    @Test
    void showsWhatAPullRequestChangesWithoutReachingTheCluster() throws IOException {
        job = Values.yaml(Files.readString(Project.ROOT.resolve("examples/ci/pulumi.yml")))
                .at("/jobs/rehearse");
        pve.post("/pools", "poolid", "lab");
        pve.template(9000, "name", "debian-12", "scsi0", "shared:10");
        for (String branch : new String[] {"base", "head"}) {
            Path checkout = Files.createDirectory(runner.resolve(branch));
            Files.writeString(checkout.resolve("Pulumi.yaml"), PROGRAM.formatted(simulator.endpoint(), branch));
        }
        job.path("env").forEachEntry((name, value) -> environment.put(name, value.asText()));
        environment.put("RUNNER_TEMP", runner.toString());
        environment.put("GITHUB_ENV", runner.resolve("variables").toString());
        Path archive = runner.resolve("served.tar.gz");
        Command.run(Project.ROOT.resolve(".work/simulator"), Map.of(), "tar", "-czf", archive.toString(), ".");
        try (var server = new ImageServer(archive)) {
            environment.put("SIMULATOR_URL", server.url("simulator.tar.gz"));
            run("Install the simulator", "");
        }
        Command.run(
                runner, clusterEnvironment(), runner + "/simulator/proxmox-simulator", "--export", "head/cluster.yaml");
        assertThat(simulator.requests().writes()).isEmpty();
        simulator.requests().clear();

        run("Start a copy of the cluster", "trap 'echo $! >\"$RUNNER_TEMP/pid\"' EXIT\n");
        for (String line : Files.readAllLines(runner.resolve("variables"))) {
            environment.put(line.replaceFirst("=.*", ""), line.replaceFirst(".*?=", ""));
        }
        assertThat(run("Deploy the base branch", "")).contains("2 created");
        assertThat(run("Deploy the pull request", "")).contains("\"base\" => \"head\"", "1 updated", "2 unchanged");

        assertThat(job.toString()).doesNotContain("secrets.");
        assertThat(simulator.requests().all()).isEmpty();
    }

    @AfterEach
    void endTheCopy() throws IOException {
        if (Files.exists(runner.resolve("pid"))) {
            ProcessHandle.of(Long.parseLong(
                            Files.readString(runner.resolve("pid")).strip()))
                    .ifPresent(ProcessHandle::destroy);
        }
    }

    private String run(String name, String preamble) {
        JsonNode step = job.path("steps")
                .valueStream()
                .filter(candidate -> candidate.path("name").asText().equals(name))
                .findFirst()
                .orElseThrow();
        Path folder = runner.resolve(step.path("working-directory").asText());
        return Command.run(
                        folder,
                        environment,
                        "bash",
                        "-ec",
                        preamble + step.path("run").asText())
                .output();
    }
}
