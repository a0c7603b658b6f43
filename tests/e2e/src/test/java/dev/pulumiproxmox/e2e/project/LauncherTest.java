package dev.pulumiproxmox.e2e.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.CliStack;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Command;
import dev.pulumiproxmox.e2e.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("cli")
class LauncherTest extends ClusterTest {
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
