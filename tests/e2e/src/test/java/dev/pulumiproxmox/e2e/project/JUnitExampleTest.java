package dev.pulumiproxmox.e2e.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Command;
import dev.pulumiproxmox.e2e.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs examples/junit on the installed artifacts. This test's own cluster stands for production. */
@Tag("cli")
class JUnitExampleTest extends ClusterTest {
    @Test
    void passesAndLeavesTheUsersPulumiAndClusterAlone(@TempDir Path user) throws IOException {
        Path project = user.resolve("project");
        Path home = Files.createDirectory(user.resolve("pulumi home"));
        Path backend = Files.createDirectory(user.resolve("backend"));
        Path plugins = Path.of(Project.tools().get("PULUMI_HOME"), "plugins");
        Command.run(Project.ROOT, Map.of(), "cp", "-R", "examples/junit", project.toString());
        Command.run(Project.ROOT, Map.of(), "cp", "-R", "tests/junit/src", project.toString());
        Files.createSymbolicLink(home.resolve("plugins"), plugins);
        Files.writeString(home.resolve("credentials.json"), "{\"current\": \"file://" + backend + "\"}");
        Files.writeString(project.resolve("Pulumi.test.yaml"), "config:\n  proxmox:endpoint: " + simulator.endpoint());
        Map<String, String> environment = new HashMap<>(Project.tools());
        environment.putAll(clusterEnvironment());
        environment.putAll(Map.of(
                "PULUMI_HOME", home.toString(),
                "PULUMI_CREDENTIALS_PATH", home.toString(),
                "PULUMI_BACKEND_URL", "file://" + backend,
                "PULUMI_STACK", "production",
                "PULUMI_CONFIG_PASSPHRASE_FILE", user.resolve("absent").toString(),
                "PM_API_URL", simulator.endpoint(),
                "MAVEN_OPTS", "-XX:TieredStopAtLevel=1"));
        environment.putAll(
                Map.of("PULUMI_ACCESS_TOKEN", "pul-0", "PULUMI_OPTION_REFRESH", "true", "PULUMI_PARALLEL", "2"));
        Map<Path, String> before = files(user);

        var printed =
                Command.run(project, environment, "mvn", "--batch-mode", "test", "-DargLine=-XX:TieredStopAtLevel=1");

        assertThat(printed.stdout()).contains("Tests run: 2, Failures: 0, Errors: 0, Skipped: 0");
        assertThat(simulator.requests().all()).isEmpty();
        assertThat(files(user)).isEqualTo(before);
        assertThat(plugins).isDirectoryContaining("glob:**/resource-proxmox-v*");
    }

    private static Map<Path, String> files(Path user) throws IOException {
        var contents = new TreeMap<Path, String>();
        try (Stream<Path> all = Files.walk(user)) {
            for (Path file : all.filter(path -> !path.startsWith(user.resolve("project/target")))
                    .toList()) {
                contents.put(file, Files.isRegularFile(file) ? Files.readString(file, ISO_8859_1) : "");
            }
        }
        // The Automation API runs `pulumi version` in the JVM's own environment, and the CLI logs every command.
        contents.keySet().removeIf(file -> file.toString().matches(".*/pulumi home/logs(/pulumi-.*-version.log)?"));
        return contents;
    }
}
