package dev.pulumiproxmox.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Command;
import dev.pulumiproxmox.e2e.harness.Project;
import dev.pulumiproxmox.simulator.SimulatorBuilder;
import dev.pulumiproxmox.simulator.cluster.NodeSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code scripts/check-cluster}, with the token that docs/real-cluster.md makes, on nodes that have no KVM. */
class CheckClusterTest extends ClusterTest {
    private static final String USUAL = "--pool check --ids 9900-9909 --storage local-lvm";
    private static final String CONTAINERS = " --os-template debian-13-standard";

    @TempDir
    private Path folder;

    private final Map<String, String> environment = new HashMap<>();
    private String secret;
    private List<String> volumes;

    @Override
    protected SimulatorBuilder cluster() {
        return super.cluster()
                .node(NodeSpec.named("pve1").withoutKvm())
                .node(NodeSpec.named("pve2").withoutKvm());
    }

    @BeforeEach
    void setUpAsTheManualSays() throws IOException {
        Pattern.compile("(?m)^pveum .*")
                .matcher(Files.readString(Project.ROOT.resolve("docs/real-cluster.md")))
                .results()
                .forEach(command ->
                        secret = simulator.pveum(command.group()).path("value").asText());
        environment.putAll(clusterEnvironment());
        environment.put("PROXMOX_VE_API_TOKEN", "check@pve!run=" + secret);
        pve.vm(9901, "pool", "check");
        volumes = allVolumes();
    }

    @Test
    @Tag("cli")
    void itPassesInsideItsPoolAndIds() throws IOException {
        Command.Result result =
                check("--endpoint ENDPOINT/ " + USUAL + " --second-node pve2 --bridge vmbr0" + CONTAINERS);

        assertThat(result.exitCode()).as(report()).isZero();
        assertThat(report().lines().filter(line -> line.startsWith("passed "))).hasSize(11);
        assertThat(simulator.requests().writes()).allMatch(write -> (write.path() + write.params())
                .matches("(?s).*(990[02-5]|/upload|-system-image-).*"));
        assertThat(simulator.requests().matching("POST", ".+/(qemu|lxc|clone)"))
                .hasSize(5)
                .allMatch(birth -> "check".equals(birth.params().get("pool")));
        assertNothingIsLeftOrLeaked();
    }

    @Test
    @Tag("cli")
    void aFailureIsReportedAndCleanedUp() throws IOException {
        Files.writeString(folder.resolve("ca.pem"), simulator.caPem());
        environment.remove("PROXMOX_VE_TLS_FINGERPRINT");
        simulator.faults().task("qmstart").ofVm(9902).fails("no memory on 127.0.0.1 for " + secret);

        Command.Result result = check("--endpoint ENDPOINT --ca ca.pem " + USUAL + CONTAINERS);

        assertThat(result.exitCode()).as(result.output()).isOne();
        assertThat(report()).contains("FAILED   create the guests", "no memory on [host]", "passed   nothing is left");
        assertNothingIsLeftOrLeaked();
    }

    @Test
    @Tag("cli")
    void itCleansUpWhenItIsStopped() throws IOException {
        simulator.faults().on("POST", ".+/clone").after(() -> {
            ProcessHandle script = ProcessHandle.current()
                    .children()
                    .filter(child -> child.info().commandLine().orElse("").contains(simulator.endpoint() + " "))
                    .findFirst()
                    .orElseThrow();
            script.destroy();
            script.children().forEach(ProcessHandle::destroy);
        });

        Command.Result result = check("--endpoint ENDPOINT " + USUAL);

        assertThat(result.exitCode()).as(result.output()).isEqualTo(130);
        assertThat(report()).contains("STOPPED  create the guests", "passed   nothing is left");
        assertNothingIsLeftOrLeaked();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            USUAL                                       | none has a default
            --endpoint ENDPOINT USUAL --ids 9900        | --ids takes a range
            --endpoint ENDPOINT USUAL --ids 9900-9902   | fewer than 3 free VMIDs
            --endpoint ENDPOINT USUAL --os-template a;b | --os-template takes a name
            --endpoint ENDPOINT USUAL --storage tank    | no storage tank
            --endpoint ENDPOINT USUAL --pool a:b        | A name holds only
            """)
    void badArgumentsChangeNothing(String arguments, String message) {
        assertThat(check(arguments.replace("USUAL", USUAL)).output()).contains(message);
        assertThat(simulator.requests().writes()).isEmpty();
    }

    @Test
    void theTokenGoesToNoServerWithAnotherCertificate() {
        environment.put("PROXMOX_VE_TLS_FINGERPRINT", "00:".repeat(31) + "00");

        assertThat(check("--endpoint ENDPOINT " + USUAL).output()).contains(simulator.tlsFingerprint());
        assertThat(simulator.requests().all()).isEmpty();
    }

    private Command.Result check(String arguments) {
        List<String> words = new ArrayList<>(
                List.of(Project.ROOT.resolve("scripts/check-cluster").toString()));
        words.addAll(List.of(arguments.replace("ENDPOINT", simulator.endpoint()).split(" ")));
        return new Command(folder, environment, words).await();
    }

    private String report() throws IOException {
        return Files.readString(folder.resolve("cluster-check.txt"));
    }

    private void assertNothingIsLeftOrLeaked() throws IOException {
        assertThat(pve.vmIds()).containsExactly(9901);
        assertThat(allVolumes()).isEqualTo(volumes);
        assertThat(report()).doesNotContain(secret, "check@pve", "127.0.0.1");
    }
}
