package dev.pulumiproxmox.e2e.project;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Values;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class KubernetesExampleTest extends ClusterTest {
    @Test
    void goesUpSettlesAndLeavesNothing() throws IOException {
        String program = Files.readString(KubernetesExample.FOLDER.resolve("Pulumi.yaml"))
                .replace("${imageUrl}", imageUrl("debian.qcow2"))
                .replace("${sshKey}", SSH_KEY);
        JsonNode config = Values.yaml(program).path("config");
        for (var setting : config.properties()) {
            program = program.replace(
                    "${" + setting.getKey() + "}",
                    setting.getValue().path("default").asText());
        }

        KubernetesExample.assertGoesUpSettlesAndLeavesNothing(stack.program(program), simulator);

        assertThat(allVolumes()).isEmpty();
    }
}
