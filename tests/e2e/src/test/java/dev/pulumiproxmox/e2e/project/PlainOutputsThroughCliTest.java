package dev.pulumiproxmox.e2e.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.CliStack;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("cli")
class PlainOutputsThroughCliTest extends ClusterTest {
    private static final String PROGRAM =
            """
            package example;

            import com.pulumi.Pulumi;
            import com.pulumi.proxmox.*;

            public class App {
                public static void main(String[] args) {
                    Pulumi.run(ctx -> {
                        var off = new VirtualMachine("off", VirtualMachineArgs.builder()
                                .started(false)
                                .disk("scsi0", disk -> disk.storage("local-lvm").size(8))
                                .build());
                        new VirtualMachine("user", VirtualMachineArgs.builder()
                                .started(false)
                                .description(off.address())
                                .build());
                        ctx.export("volume", off.volume("scsi0"));
                    });
                }
            }
            """;

    @Test
    void aMissingAddressEndsTheRunWithItsCauseOnceItIsKnown() throws IOException {
        CliStack cli = cli().project(Project.ROOT.resolve("examples/java"));
        Files.writeString(cli.directory().resolve("src/main/java/example/App.java"), PROGRAM);

        var run = cli.failingUp();

        assertThat(run.errors()).contains("VirtualMachine \"off\" has no IPv4 address. Declare a static one");
        assertThat(cli.printed()).contains("volume: \"local-lvm:vm-100-disk-0\"");
        assertThat(cli.resources()).containsExactly("off");
    }
}
