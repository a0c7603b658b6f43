package dev.pulumiproxmox.e2e.project;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.CliStack;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Command;
import dev.pulumiproxmox.e2e.harness.Project;
import dev.pulumiproxmox.e2e.harness.Values;
import dev.pulumiproxmox.simulator.image.ImageServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("cli")
class ExampleWorkflowTest extends ClusterTest {
    @Test
    void goesUpAndNoticesDrift(@TempDir Path runner) throws IOException {
        CliStack cli = cli();
        Path archive = runner.resolve("served.tar.gz");
        Command.run(Project.ROOT.resolve(".work/plugin"), Map.of(), "tar", "-czf", archive.toString(), ".");
        JsonNode schema = Values.json(Files.readString(Project.ROOT.resolve("schema.json")));
        cli.resource("vm", "VirtualMachine", "{vmId: 100, cpu: {cores: 2}}")
                .env("PULUMI_HOME", runner.resolve("home").toString())
                .env("RUNNER_TEMP", runner.toString())
                .env("PLUGIN_VERSION", schema.path("version").asText())
                .env("STACK", "test");
        try (var server = new ImageServer(archive)) {
            cli.env("PLUGIN_URL", server.url("plugin.tar.gz"));
            succeed(cli, "Install the plugin");
        }

        assertThat(succeed(cli, "Up")).contains("2 created");
        succeed(cli, "Check for drift");

        pve.configure(100, "cores", 3);
        Command.Result drift = cli.shell(script("Check for drift"));
        assertThat(drift.exitCode()).isNotZero();
        assertThat(drift.output()).contains("cores");

        succeed(cli, "Up");
        assertThat(pve.config(100)).containsEntry("cores", "2");
    }

    private static String succeed(CliStack cli, String step) throws IOException {
        Command.Result result = cli.shell(script(step));
        assertThat(result.exitCode()).as("%s", result.output()).isZero();
        return result.output();
    }

    private static String script(String name) throws IOException {
        return Values.yaml(Files.readString(Project.ROOT.resolve("examples/ci/pulumi.yml")))
                .at("/jobs/pulumi/steps")
                .valueStream()
                .filter(step -> step.path("name").asText().equals(name))
                .findFirst()
                .orElseThrow()
                .path("run")
                .asText();
    }
}
