package dev.pulumiproxmox.e2e.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.github.luben.zstd.ZstdOutputStream;
import dev.pulumiproxmox.e2e.harness.CliStack;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Command;
import dev.pulumiproxmox.e2e.harness.Project;
import dev.pulumiproxmox.simulator.image.ImageServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import org.apache.commons.compress.compressors.xz.XZCompressorOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("cli")
class LauncherTest extends ClusterTest {
    private static final String LAUNCHER = "pulumi-resource-proxmox";

    @Test
    void theHeapHoldsTheLargestDocument() throws IOException {
        int size = 16 << 20;
        CliStack cli = cli();
        Files.writeString(
                cli.directory().resolve("large.sh"), "#!/bin/sh\n" + ("#".repeat(63) + "\n").repeat(size / 64 - 1));

        cli.resource("seed", "CloudInitDisk", "userData: {'fn::readFile': large.sh}")
                .up("--skip-preview");

        assertThat(simulator.volumeBytes("pve1", cli.text("seed.fileId")).length)
                .isGreaterThan(size);
    }

    /** A library's native code, and the classes that it has for a later Java, must outlast the linking. */
    @Test
    void itUnpacksImagesAndPrintsNoWarning() throws IOException {
        CliStack cli = cli();
        try (var zst = new ZstdOutputStream(
                        Files.newOutputStream(cli.directory().resolve("a.qcow2.zst")));
                var xz = new XZCompressorOutputStream(
                        Files.newOutputStream(cli.directory().resolve("b.qcow2.xz")))) {
            zst.write(ImageServer.blankQcow2(1));
            xz.write(ImageServer.blankQcow2(2));
        }

        cli.resource("a", "Image", "source: {'fn::fileAsset': a.qcow2.zst}")
                .resource("b", "Image", "source: {'fn::fileAsset': b.qcow2.xz}")
                .up("--skip-preview");

        assertThat(simulator.volumeBytes("pve1", cli.text("a.fileId"))).isEqualTo(ImageServer.blankQcow2(1));
        assertThat(simulator.volumeBytes("pve1", cli.text("b.fileId"))).isEqualTo(ImageServer.blankQcow2(2));
        assertThat(cli.printed()).doesNotContain("WARNING");
    }

    @Test
    void theCacheServesInAnotherFolderThatIsReadOnlyAndOnAnotherCpu(@TempDir Path folder) throws IOException {
        assumeTrue(Project.hasPlatformPlugin(), "needs a JDK 25");
        Path plugin = folder.resolve("a plugin");
        Command.run(Project.ROOT, Map.of(), "cp", "-R", ".work/platform", plugin.toString());
        Command.run(plugin, Map.of(), "chmod", "-R", "a-w", ".");
        String olderCpu = "-XX:UseAVX=0 -XX:UseSSE=2 -XX:-UseAES";
        String log = "-Xlog:class+load,aot+codecache*=debug:file=java.log";

        Command.Result result = Command.run(
                folder,
                Map.of("PULUMI_PROXMOX_JAVA_OPTS", olderCpu + " " + log),
                plugin + "/pulumi-resource-proxmox",
                "--schema");

        assertThat(plugin.resolve("schema.json")).hasContent(result.stdout());
        assertThat(folder.resolve("java.log"))
                .content()
                .contains("dev.pulumiproxmox.pve.TaskFollower source: shared objects file");
        assertThat(Files.readAllLines(folder.resolve("java.log")))
                .as("machine code from the cache")
                .noneMatch(line -> line.contains("AOT code entries"));
        Command.run(plugin, Map.of(), "chmod", "-R", "u+w", ".");
    }

    /** Pulumi 3.125 resets a stream in every run, and shows the user whatever the plugin prints. */
    @Test
    void aStreamThatTheEngineResetsPrintsNothing(@TempDir Path folder) throws IOException {
        Project.tools();
        Path printed = folder.resolve("stderr");
        Process plugin = new ProcessBuilder(Project.ROOT + "/.work/plugin/pulumi-resource-proxmox")
                .redirectError(printed.toFile())
                .start();
        String settings = "000000" + "04" + "00" + "00000000";
        String resetWithProtocolError = "000004" + "03" + "00" + "00000001" + "00000001";
        String ping = "000008" + "06" + "00" + "00000000";
        try (var engine = new Socket(
                InetAddress.getLoopbackAddress(),
                Integer.parseInt(plugin.inputReader().readLine()))) {
            OutputStream frames = engine.getOutputStream();
            frames.write("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".getBytes(US_ASCII));
            frames.write(HexFormat.of().parseHex(settings + resetWithProtocolError + ping));
            frames.write("pingpong".getBytes(US_ASCII));

            assertThat(new Scanner(engine.getInputStream(), ISO_8859_1).findWithinHorizon("pingpong", 0))
                    .as("the answer to the ping that followed the reset")
                    .isNotNull();
            assertThat(printed).content().isEmpty();
        } finally {
            plugin.destroyForcibly();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"})
    void theOptionsOfTheUsersOwnJavaDoNotReachIt(String variable) {
        for (Path plugin : plugins()) {
            Command.Result result = Command.run(
                    plugin,
                    Map.of(variable, "-XX:+UseG1GC -Xshare:off -verbose:gc -javaagent:missing.jar"),
                    plugin.resolve(LAUNCHER).toString(),
                    "--schema");

            assertThat(plugin.resolve("schema.json")).hasContent(result.stdout());
            assertThat(result.output()).doesNotContain("Picked up");
        }
    }

    @Test
    void aLinkToItFindsItsFiles(@TempDir Path bin) throws IOException {
        for (Path plugin : plugins()) {
            Path link = Files.createSymbolicLink(bin.resolve(plugin.getFileName()), plugin.resolve(LAUNCHER));

            Command.Result result = Command.run(bin, Map.of(), link.toString(), "--schema");

            assertThat(plugin.resolve("schema.json")).hasContent(result.stdout());
        }
    }

    @Test
    void aColonInItsPathIsNamed(@TempDir Path folder) throws IOException {
        Path launcher = Files.copy(
                Project.ROOT.resolve("provider/src/main/launcher").resolve(LAUNCHER),
                Files.createDirectory(folder.resolve("a:b")).resolve(LAUNCHER));

        Command.Result result = new Command(folder, Map.of(), List.of("sh", launcher.toString())).await();

        assertThat(result.exitCode()).isOne();
        assertThat(result.stdout()).isEmpty();
        assertThat(result.output()).contains("the path has a colon", "PULUMI_HOME");
    }

    /** The plugin as jars, and with a runtime of its own if this machine can link one. */
    private static List<Path> plugins() {
        Project.tools();
        Path jars = Project.ROOT.resolve(".work/plugin");
        return Project.hasPlatformPlugin() ? List.of(jars, Project.ROOT.resolve(".work/platform")) : List.of(jars);
    }

    @Test
    void withoutJavaItSaysWhatToInstall(@TempDir Path bin) {
        Path launcher = Project.ROOT.resolve("provider/src/main/launcher/pulumi-resource-proxmox");

        Command.Result result = new Command(
                        bin, Map.of("PATH", PathWithoutJava.in(bin), "JAVA_HOME", ""), List.of(launcher.toString()))
                .await();

        assertThat(result.exitCode()).isOne();
        assertThat(result.stdout()).isEmpty();
        assertThat(result.output()).contains("needs Java 17 or later");
    }
}
