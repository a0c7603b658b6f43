package dev.pulumiproxmox.e2e.project;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pulumiproxmox.e2e.harness.CliStack;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Command;
import dev.pulumiproxmox.e2e.harness.Values;
import dev.pulumiproxmox.simulator.image.ImageServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Uses the packed Python, Node.js and Go SDKs. Their programs run through the Automation API, because the CLI that the
 * scripts build has no language host for them.
 */
@Tag("cli")
class LanguagesTest extends ClusterTest {
    @ParameterizedTest
    @EnumSource
    void theProgramRunsSettlesAndKeepsItsSecrets(Language language, @TempDir Path project) throws IOException {
        Path folder = language.folder();
        pve.template(9000, "name", "debian-12");
        List<String> volumesBefore = allVolumes();
        Files.writeString(project.resolve("Pulumi.yaml"), "name: languages\nruntime: " + language.runtime);
        Files.write(project.resolve("local.qcow2"), ImageServer.blankQcow2(1));
        CliStack cli = ExampleProgram.load(cli(), project, imageUrl("debian.qcow2"));
        cli.pulumi("config", "set", "--secret", "password", "a-configured-secret");
        cli.env("FOLDER", folder.toString());

        Command.Result run = cli.shell(language.runProgram);

        assertThat(run.exitCode()).as(run.output()).isZero();
        ExampleProgram.assertWorkerRuns(cli, pve);
        assertEachKindOfValueArrived(cli);
        assertEachFunctionAnswered(cli.outputs());
        assertThat(run.output() + cli.storedState())
                .doesNotContain("a-configured-secret", "a-literal-secret", "a-header-secret", "$6$")
                .doesNotContain(simulator.apiToken());

        cli.destroy();

        assertThat(pve.vmIds()).containsExactly(9000);
        assertThat(allVolumes()).isEqualTo(volumesBefore);
    }

    private void assertEachKindOfValueArrived(CliStack cli) {
        Map<String, String> extra = pve.config(cli.number("extra.vmId"));
        assertThat(extra).containsEntry("cpulimit", "1.5");
        assertThat(extra.get("net0")).contains("tag=" + cli.number("worker.vmId"));
        assertThat(extra.get("scsi0")).contains("size=1G");
        assertThat(extra.get("scsi1")).startsWith(cli.text("data.volumeId")).contains("cache=writeback");
        assertThat(String.join("\n", allVolumes())).contains(cli.text("remote.fileId"), cli.text("seed.fileId"));
        assertThat(cli.outputs().path("existing").asText()).isEqualTo("debian-12");
        assertThat(cli.state("extra").inputs().toString()).contains("a-configured-secret");
    }

    private void assertEachFunctionAnswered(JsonNode outputs) {
        ObjectNode answers = Values.JSON
                .createObjectNode()
                .put("getVirtualMachine", 9000)
                .put("getVirtualMachines", 9000)
                .put("getNodes", "pve1")
                .put("getStorages", "local")
                .put("getVersion", pve.get("/version").path("version").asText());
        assertThat(outputs.get("plain")).isEqualTo(answers);
        assertThat(outputs.get("output")).isEqualTo(answers.put("renderCloudInit", "nocloud"));
        assertThat(outputs.path("userData").asText()).contains("$6$");
    }

    @ParameterizedTest
    @EnumSource
    void theExamplesInTheSchemaAndTheManualCompile(Language language) throws IOException {
        Path examples = Files.createTempDirectory(language.folder(), "examples");
        List<CodeBlock> blocks = CodeBlock.all(language.toString());
        for (int i = 0; i < blocks.size(); i++) {
            Path file = examples.resolve(language.exampleFile.formatted(i));
            Files.createDirectories(file.getParent());
            Files.writeString(file, blocks.get(i).code());
        }

        assertThat(blocks).anyMatch(block -> block.place().startsWith("_index.md"));
        Command.run(language.folder(), Map.of("EXAMPLES", examples.toString()), "bash", "-c", language.checkExamples);
    }

    @Test
    void renderCloudInitHasNoPlainForm() {
        Path python = Language.PYTHON.folder();
        String call = "PYTHONPATH=packages ../venv/bin/python -c 'import pulumi_proxmox as p; p.render_cloud_init()'";
        String sources = "cat ../go/sdk/go/proxmox/renderCloudInit.go ../typescript/node_modules/*/renderCloudInit.js";

        assertThat(new Command(python, Map.of(), List.of("bash", "-c", call))
                        .await()
                        .output())
                .contains("Did you mean: 'render_cloud_init_output'?");
        assertThat(Command.run(python, Map.of(), "bash", "-c", sources).stdout())
                .contains("func RenderCloudInitOutput(", "function renderCloudInitOutput(")
                .doesNotContain("func RenderCloudInit(", "function renderCloudInit(");
    }
}
