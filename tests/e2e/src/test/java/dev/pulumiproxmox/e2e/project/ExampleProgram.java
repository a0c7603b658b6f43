package dev.pulumiproxmox.e2e.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.CliStack;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Pve;
import java.nio.file.Path;

/** What the examples in every language have in common. */
final class ExampleProgram {
    private ExampleProgram() {}

    static CliStack load(CliStack stack, Path example, String imageUrl) {
        stack.project(example)
                .pulumi(
                        "config",
                        "set-all",
                        "--plaintext=imageUrl=" + imageUrl,
                        "--plaintext=sshKey=" + ClusterTest.SSH_KEY);
        return stack;
    }

    static void assertWorkerRuns(CliStack stack, Pve pve) {
        int worker = stack.number("worker.vmId");
        assertThat(pve.status(worker)).isEqualTo("running");
        assertThat(pve.config(worker)).containsEntry("cores", "4").containsEntry("memory", "8192");
        assertThat(pve.config(worker).get("scsi0")).contains("size=40G");
        assertThat(pve.config(stack.number("template.vmId"))).containsEntry("template", "1");
        assertThat(stack.outputs().path("address").asText())
                .as("the outputs %s, with the worker at %s", stack.outputs(), stack.text("worker.ipv4Address"))
                .matches("\\d+(\\.\\d+){3}");
    }
}
