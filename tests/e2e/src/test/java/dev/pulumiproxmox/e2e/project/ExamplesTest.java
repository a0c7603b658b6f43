package dev.pulumiproxmox.e2e.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.CliStack;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Command;
import dev.pulumiproxmox.e2e.harness.Project;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("cli")
class ExamplesTest extends ClusterTest {
    @ParameterizedTest
    @ValueSource(strings = {"yaml", "java"})
    void goesUpSettlesAndLeavesNothing(String language) {
        CliStack cli =
                ExampleProgram.load(cli(), Project.ROOT.resolve("examples/" + language), imageUrl("debian.qcow2"));

        assertThat(cli.up().changes()).containsExactly("create debian", "create template", "create worker");
        ExampleProgram.assertWorkerRuns(cli, pve);
        cli.assertSettled();
        cli.destroy();

        assertThat(pve.vmIds()).isEmpty();
        assertThat(allVolumes()).isEmpty();
    }

    @Test
    void theKubernetesPlatformGoesUpSettlesAndLeavesNothing() {
        CliStack cli = ExampleProgram.load(cli(), KubernetesExample.FOLDER, imageUrl("debian.qcow2"));

        KubernetesExample.assertGoesUpSettlesAndLeavesNothing(cli, simulator);

        assertThat(allVolumes()).isEmpty();
    }

    @Test
    void theContainersGoUpSettleAndLeaveNothing() {
        CliStack cli = cli().project(Project.ROOT.resolve("examples/containers"));
        cli.pulumi("config", "set", "sshKey", SSH_KEY);

        assertThat(cli.up().changes()).containsExactly("create debian", "create base", "create wiki");
        assertThat(pve.config(cli.number("wiki.vmId")).get("mp0")).contains("mp=/srv/wiki", "size=20G");
        assertThat(cli.outputs().path("address").asText()).startsWith("10.");
        cli.assertSettled();
        cli.destroy();

        assertThat(allVolumes()).isEmpty();
    }

    @Test
    void theDemoLeavesTheUsersOwnPulumiAndClusterAlone(@TempDir Path own) {
        Map<String, String> environment = new HashMap<>(Project.tools());
        environment.putAll(clusterEnvironment());
        environment.putAll(Map.of("PULUMI_HOME", own.toString(), "PULUMI_BACKEND_URL", "file://" + own));

        String printed = Command.run(Project.ROOT, environment, "scripts/demo").stdout();

        assertThat(printed).containsPattern("address: \"[\\d.]+\"").contains("4 created", "4 unchanged", "4 deleted");
        assertThat(own).isEmptyDirectory();
        assertThat(simulator.requests().all()).isEmpty();
    }
}
