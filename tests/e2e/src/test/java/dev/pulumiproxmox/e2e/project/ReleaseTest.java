package dev.pulumiproxmox.e2e.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.CliStack;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Command;
import dev.pulumiproxmox.e2e.harness.Project;
import dev.pulumiproxmox.e2e.harness.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Packages a fresh clone of the last commit, and uses the results outside it, in paths with spaces. */
@Tag("cli")
class ReleaseTest extends ClusterTest {
    private static final String PLATFORM = "pulumi-resource-proxmox-v.*-(amd|arm)64.tar.gz";

    private static Path clone;
    private static String version;

    @BeforeAll
    static void cloneAndPackage(@TempDir Path folder) throws IOException {
        assumeTrue(Files.exists(Project.ROOT.resolve(".git")), "needs a git checkout");
        clone = folder.resolve("a clone");
        Command.run(folder, Map.of(), "git", "clone", Project.ROOT.toUri().toString(), clone.toString());
        Command.run(clone, Map.of(), "scripts/package");
        version = Values.json(Files.readString(clone.resolve("schema.json")))
                .path("version")
                .asText();
    }

    @Test
    void everyFileHasItsChecksumAndTheArchiveIsSmall() throws IOException {
        var verified = Command.run(clone.resolve("dist"), Map.of(), "sha256sum", "--check", "SHA256SUMS");

        assertThat(verified.stdout().lines()).hasSize(7).allMatch(line -> line.contains(version));
        assertThat(Files.size(released(PLATFORM))).isLessThan(60_000_000);
    }

    @Test
    void theNoticesNameEveryLibraryThatShips() throws IOException {
        List<String> entries = Command.run(
                        clone, Map.of(), "tar", "-tzf", released(PLATFORM).toString())
                .stdout()
                .lines()
                .toList();
        List<String> libraries = entries.stream()
                .filter(entry -> entry.matches("lib/.*-\\d.*"))
                .map(entry -> entry.replaceFirst("lib/(.*?)-\\d.*", "`$1`"))
                .toList();

        assertThat(entries).contains("LICENSE", "licenses/README.md", "pulumi-resource-proxmox.cmd");
        assertThat(clone.resolve("licenses/README.md")).content().contains(libraries);
    }

    @Test
    void thePlatformArchiveNeedsNoJava(@TempDir Path folder, @TempDir Path bin) throws IOException {
        CliStack cli = example("yaml", folder);
        cli.env("PATH", PathWithoutJava.in(bin)).env("JAVA_HOME", "");

        install(cli, PLATFORM);
        cli.up();

        ExampleProgram.assertWorkerRuns(cli, pve);
        assertThat(cli.printed()).doesNotContain("Exception", "WARNING");
        assertThat(cli.preview("--refresh").changes()).isEmpty();
        // With -Xshare:on, Java refuses to start unless the archive that the launcher made fits.
        Path launcher = folder.resolve("pulumi home/plugins/resource-proxmox-v" + version + "/pulumi-resource-proxmox");
        assertThat(launcher.resolveSibling("classes.jsa")).exists();
        Command.run(folder, Map.of("PULUMI_PROXMOX_JAVA_OPTS", "-Xshare:on"), launcher.toString(), "--schema");
    }

    @Test
    void thePortableArchiveUsesTheUsersJava(@TempDir Path folder) throws IOException {
        CliStack cli = example("yaml", folder);

        install(cli, ".*-portable.tar.gz");
        cli.up("--skip-preview");

        ExampleProgram.assertWorkerRuns(cli, pve);
    }

    @Test
    void theInstallScriptServesAJavaProgram(@TempDir Path folder) {
        CliStack cli = example("java", folder);

        Command.run(clone, Map.of("PULUMI_HOME", folder.resolve("pulumi home").toString()), "scripts/install");
        cli.up("--skip-preview");

        ExampleProgram.assertWorkerRuns(cli, pve);
    }

    @Test
    void theSimulatorRunsWithoutOurSources(@TempDir Path folder) throws IOException {
        Command.run(
                folder, Map.of(), "tar", "-xzf", released("proxmox-simulator.*").toString());
        Process process = new ProcessBuilder(folder.resolve("proxmox-simulator").toString()).start();
        try {
            JsonNode cluster = Values.json(process.inputReader().readLine());
            stack.config("endpoint", cluster.get("endpoint"))
                    .config("apiToken", cluster.get("apiToken"))
                    .config("tlsFingerprints", List.of(cluster.get("tlsFingerprint")));

            assertThat(stack.invoke("getNodes", "{}").toString()).contains("pve1", "pve2", "pve3");
        } finally {
            process.destroy();
        }
    }

    private CliStack example(String language, Path folder) {
        CliStack cli = cli();
        cli.env("PULUMI_HOME", folder.resolve("pulumi home").toString());
        return ExampleProgram.load(cli, clone.resolve("examples/" + language), imageUrl("debian.qcow2"));
    }

    private static void install(CliStack cli, String archive) throws IOException {
        cli.pulumi("plugin", "install", "resource", "proxmox", version, "--file=" + released(archive));
    }

    private static Path released(String pattern) throws IOException {
        try (Stream<Path> files = Files.list(clone.resolve("dist"))) {
            return files.filter(file -> file.getFileName().toString().matches(pattern))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
