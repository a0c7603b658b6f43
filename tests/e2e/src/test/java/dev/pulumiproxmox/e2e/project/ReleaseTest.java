package dev.pulumiproxmox.e2e.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.pulumiproxmox.e2e.harness.CliStack;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Command;
import dev.pulumiproxmox.e2e.harness.Project;
import dev.pulumiproxmox.e2e.harness.Values;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Packages a fresh clone of the last commit, and uses the results outside it, in paths with spaces. */
@Tag("cli")
class ReleaseTest extends ClusterTest {
    private static final String PLATFORM = "pulumi-resource-proxmox-v.*-(amd|arm)64.tar.gz";
    private static final String PORTABLE = ".*-portable.tar.gz";

    /** Not the checkout's version, whose SDK in the Maven repository must not get this test's download URL. */
    private static final String VERSION = "0.0.1";

    private static Path clone;
    private static HttpServer downloads;

    @BeforeAll
    static void cloneAndPackage(@TempDir Path folder) throws IOException {
        assumeTrue(Files.exists(Project.ROOT.resolve(".git")), "needs a git checkout");
        assumeTrue(Project.hasPlatformPlugin(), "needs a JDK 25");
        clone = folder.resolve("a clone");
        Command.run(folder, Map.of(), "git", "clone", Project.ROOT.toUri().toString(), clone.toString());
        downloads = serve(clone.resolve("dist"));
        Files.write(
                clone.resolve(".mvn/maven.config"),
                List.of(
                        "-Drevision=" + VERSION,
                        "-Dpackage.publisher=example",
                        "-Dpackage.repository=https://example.com/example/pulumi-proxmox",
                        "-Dpackage.downloadUrl=" + downloadUrl()));
        Command.run(clone, Map.of(), "scripts/generate");
        Command.run(clone, Map.of(), "scripts/package");
    }

    @AfterAll
    static void removeWhatWasInstalled() {
        if (downloads != null) {
            downloads.stop(0);
            Command.run(clone, Map.of(), "bash", "-c", "rm -rf ~/.m2/repository/dev/pulumiproxmox/*/" + VERSION);
        }
    }

    @Test
    void theSchemaNamesItsPublisher() throws IOException {
        JsonNode schema = Values.json(Files.readString(released("schema-.*")));

        assertThat(schema.path("publisher").asText()).isEqualTo("example");
        assertThat(schema.path("repository").asText()).isEqualTo("https://example.com/example/pulumi-proxmox");
        assertThat(schema.path("pluginDownloadURL").asText()).isEqualTo(downloadUrl());
        assertThat(schema.at("/language/nodejs/packageName").asText()).isEqualTo("pulumi-proxmox");
    }

    @Test
    void theOtherLanguagesSdksNameTheRepositoryAndWhereThePluginIs() throws IOException {
        assumeTrue(Language.toolsAreInstalled(), "needs go, npm and python3");
        Path go = released("proxmox-go-.*");

        assertThat(inArchive(go, "go.mod")).startsWith("module example.com/example/pulumi-proxmox/sdk\n");
        assertThat(inArchive(go, "go/proxmox/volume.go"))
                .contains("\"example.com/example/pulumi-proxmox/sdk/go/proxmox\"")
                .doesNotContain("example.com/pulumi-proxmox");
        assertThat(inArchive(go, "go/proxmox/pulumi-plugin.json")).contains(downloadUrl());
        assertThat(inArchive(released(".*\\.tgz"), "package/package.json")).contains(downloadUrl());
        try (FileSystem wheel = FileSystems.newFileSystem(released(".*\\.whl"))) {
            assertThat(Files.readString(wheel.getPath("pulumi_proxmox/pulumi-plugin.json")))
                    .contains(downloadUrl());
        }
    }

    @Test
    void aJavaProgramDownloadsThePluginByItself(@TempDir Path folder) throws IOException {
        CliStack cli = example("java", folder);
        Path home = folder.resolve("pulumi home");
        Command.run(clone, Map.of("PULUMI_HOME", home.toString()), "scripts/install");
        cli.pulumi("plugin", "rm", "resource", "proxmox", "--yes");
        assertThat(home.resolve("plugins/resource-proxmox-v" + VERSION)).doesNotExist();

        // Once it may download, Pulumi fetches its own choice of Java host from the internet, unless one is on PATH.
        try (Stream<Path> plugins = Files.list(home.resolve("plugins"))) {
            Stream<String> folders = plugins.filter(Files::isDirectory).map(Path::toString);
            cli.env(
                    "PATH",
                    Stream.concat(folders, Stream.of(Project.tools().get("PATH")))
                            .collect(Collectors.joining(":")));
        }

        cli.env("PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION", "false").up("--skip-preview");

        ExampleProgram.assertWorkerRuns(cli, pve);
        assertThat(home.resolve("plugins/resource-proxmox-v" + VERSION + "/runtime"))
                .isDirectory();
    }

    @Test
    void everyFileHasItsChecksumAndTheArchiveIsSmall() throws IOException {
        var verified = Command.run(clone.resolve("dist"), Map.of(), "sha256sum", "--check", "SHA256SUMS");

        assertThat(verified.stdout().lines())
                .hasSize(10 + (Language.toolsAreInstalled() ? 3 : 0))
                .allMatch(line -> line.contains(VERSION));
        assertThat(Files.size(released(PLATFORM))).isLessThan(80_000_000);
    }

    @Test
    void theNoticesNameEveryLibraryThatShips() throws IOException {
        List<String> entries = entries(PORTABLE);
        List<String> libraries = entries.stream()
                .filter(entry -> entry.matches("lib/.*-\\d.*"))
                .map(entry -> entry.replaceFirst("lib/(.*?)-\\d.*", "`$1`"))
                .toList();

        assertThat(entries).contains("LICENSE", "licenses/README.md", "pulumi-resource-proxmox.cmd");
        assertThat(clone.resolve("licenses/README.md")).content().contains(libraries);
        assertThat(entries(PLATFORM))
                .contains("LICENSE", "licenses/README.md")
                .anyMatch(entry -> entry.matches("licenses/jackson-core-.*/NOTICE"));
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
        assertStartsFromItsCache(folder, "-XX:AOTMode=on", "dev.pulumiproxmox.Main");
    }

    @Test
    void thePortableArchiveUsesTheUsersJava(@TempDir Path folder) throws IOException {
        CliStack cli = example("yaml", folder);

        install(cli, PORTABLE);
        cli.up("--skip-preview");

        ExampleProgram.assertWorkerRuns(cli, pve);
        // In a path with a space Java 17 takes only its own classes from an archive. Its default one lacks this class.
        assertStartsFromItsCache(folder, "-Xshare:on", "java.lang.ProcessEnvironment");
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
                folder,
                Map.of(),
                "tar",
                "-xzf",
                released("proxmox-simulator.*.tar.gz").toString());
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

    /** With {@code insist}, Java refuses to start unless the cache fits. */
    private static void assertStartsFromItsCache(Path folder, String insist, String cachedClass) {
        String launcher = "pulumi home/plugins/resource-proxmox-v" + VERSION + "/pulumi-resource-proxmox";
        Map<String, String> options = Map.of("PULUMI_PROXMOX_JAVA_OPTS", insist + " -Xlog:class+load:file=classes.log");

        Command.run(folder, options, folder.resolve(launcher).toString(), "--schema");

        assertThat(folder.resolve("classes.log")).content().contains(cachedClass + " source: shared objects file");
    }

    private static HttpServer serve(Path folder) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                Path file = folder.resolve(exchange.getRequestURI().getPath().substring(1));
                exchange.sendResponseHeaders(200, Files.size(file));
                Files.copy(file, exchange.getResponseBody());
            }
        });
        server.start();
        return server;
    }

    private static String downloadUrl() {
        return "http://127.0.0.1:" + downloads.getAddress().getPort();
    }

    private static void install(CliStack cli, String archive) throws IOException {
        cli.pulumi("plugin", "install", "resource", "proxmox", VERSION, "--file=" + released(archive));
    }

    private static List<String> entries(String archive) throws IOException {
        return Command.run(clone, Map.of(), "tar", "-tzf", released(archive).toString())
                .stdout()
                .lines()
                .toList();
    }

    private static String inArchive(Path archive, String file) {
        return Command.run(clone, Map.of(), "tar", "-xzOf", archive.toString(), file)
                .stdout();
    }

    private static Path released(String pattern) throws IOException {
        try (Stream<Path> files = Files.list(clone.resolve("dist"))) {
            return files.filter(file -> file.getFileName().toString().matches(pattern))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
