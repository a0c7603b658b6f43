package dev.pulumiproxmox.e2e.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CloudInitDiskTest extends ClusterTest {
    private static final String USER_DATA = "userData: \"#cloud-config\\npackages: [nginx]\\n\"";

    @Test
    void disksWithTheSameUserDataAreSeparateSeeds() {
        stack.resource("web-1", "CloudInitDisk", USER_DATA)
                .resource("web-2", "CloudInitDisk", USER_DATA)
                .up();

        for (String name : List.of("web-1", "web-2")) {
            byte[] iso = simulator.volumeBytes("pve1", stack.text(name + ".fileId"));
            assertThat(new String(iso, 16 * 2048 + 40, 32, ISO_8859_1).strip()).isEqualToIgnoringCase("cidata");
            assertThat(new String(iso, ISO_8859_1))
                    .contains("#cloud-config\npackages: [nginx]\n", stack.text(name + ".instanceId"))
                    .containsPattern("local-hostname: .?" + name);
            assertThat(stack.text(name + ".sha256")).isEqualTo(ImageFixture.sha256(iso));
        }
        assertThat(stack.text("web-1.instanceId")).isNotEqualTo(stack.text("web-2.instanceId"));
        stack.assertSettled();

        stack.remove("web-1").up();
        assertThat(pve.volumes("pve1", "shared")).containsExactly(stack.text("web-2.fileId"));
    }

    @Test
    void newContentIsANewFileWithTheSameInstanceId() {
        stack.resource("seed", "CloudInitDisk", "packages: [a]").up();
        String instanceId = stack.text("seed.instanceId");
        simulator.requests().clear();

        Run run = stack.set("seed.packages", List.of("a", "b")).up();

        assertThat(run.diff("seed")).isEqualTo(Map.of("packages", "update-replace"));
        assertThat(run.warnings()).contains("rerunOnChange");
        assertThat(simulator.requests().writes()).map(LoggedRequest::method).containsExactly("POST", "DELETE");
        assertThat(pve.volumes("pve1", "shared")).containsExactly(stack.text("seed.fileId"));
        assertThat(stack.text("seed.instanceId")).isEqualTo(instanceId);
    }

    @Test
    void anotherSpellingIsNoChangeAndEveryCopyKeepsTheChecksum() {
        stack.resource("seed", "CloudInitDisk", "{storage: local, nodes: [pve1], " + USER_DATA + "}")
                .up();

        stack.set("seed.userData", "\uFEFF#cloud-config\r\npackages: [nginx]\r\n")
                .set("seed.name", "seed");
        assertThat(stack.up().changes()).isEmpty();

        assertThat(stack.set("seed.nodes", List.of("pve1", "pve2")).up().op("seed"))
                .isEqualTo("update");
        assertThat(List.of("pve1", "pve2"))
                .map(node -> ImageFixture.sha256(simulator.volumeBytes(node, stack.text("seed.fileId"))))
                .containsOnly(stack.text("seed.sha256"));
        stack.assertSettled();
    }

    @Test
    void aLostSeedComesBackAsItWas() {
        stack.resource("seed", "CloudInitDisk", USER_DATA).up();
        String file = stack.text("seed.fileId");
        byte[] iso = simulator.volumeBytes("pve1", file);
        pve.delete("/nodes/pve1/storage/shared/content/" + file);

        stack.up("--refresh");
        stack.up("--replace=seed");

        assertThat(simulator.volumeBytes("pve1", file)).isEqualTo(iso);
    }

    @Test
    void anUploadForAnotherNodeIsFollowedWhereItsTaskRuns() {
        stack.resource("seed", "CloudInitDisk", "{storage: local, nodes: [pve2], " + USER_DATA + "}");
        simulator.faults().task("imgcopy").fails("import failed: scp: No space left on device");
        assertThat(stack.failingUp().errors()).contains("to node pve2: import failed: scp: No space left on device");
        assertThat(stack.resources()).isEmpty();

        simulator.faults().task("imgcopy").takes(Duration.ofMillis(300));
        stack.up();

        assertThat(pve.volumes("pve2", "local")).containsExactly(stack.text("seed.fileId"));
        assertThat(pve.volumes("pve1", "local")).isEmpty();
        assertThat(simulator.requests().matching("GET", ".+/tasks/.+"))
                .isNotEmpty()
                .allSatisfy(poll -> assertThat(poll.path()).startsWith("/nodes/pve1/"));
    }

    @Test
    void whatIsMadeFromAPasswordIsSecret() {
        Run run = stack.resource("seed", "CloudInitDisk", "{user: dev, password: hunter2}")
                .up();
        stack.assertSettled();

        assertThat(stack.isSecret("seed.instanceId")).isFalse();
        assertThat(run.toString()).doesNotContain("hunter2");
        assertThat(stack.storedState())
                .doesNotContain("hunter2", stack.text("seed.sha256"), stack.text("seed.fileName"));
    }

    @Test
    void contentFromAnotherResourceMayBeUnknownInThePreview() {
        stack.resource("first", "CloudInitDisk", USER_DATA).config("preflight", false);
        stack.resource("second", "CloudInitDisk", "{hostname: '${first.storage}', nodes: '${first.nodes}'}")
                .up();

        assertThat(new String(simulator.volumeBytes("pve1", stack.text("second.fileId")), ISO_8859_1))
                .containsPattern("local-hostname: .?shared");
        stack.assertSettled();
    }
}
