package dev.pulumiproxmox.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pulumiproxmox.e2e.harness.CliStack;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Pve;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.simulator.Simulator;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A resource is only ever looked for, changed or deleted on the cluster that its state names. */
class OtherClusterTest extends ClusterTest {
    private Simulator other;

    @BeforeEach
    void createResourcesAndAnotherCluster() {
        other = cluster().start();
        stack.resource("vm", "VirtualMachine", "started: false")
                .resource("image", "Image", "url: " + imageUrl("debian.qcow2"))
                .resource("seed", "CloudInitDisk", "user: ops")
                .up("--skip-preview");
    }

    @AfterEach
    void stopTheOtherCluster() {
        other.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"destroy", "refresh", "preview", "up"})
    void refusesAnotherClusterAndNamesBoth(String operation) {
        List<String> before = stack.resources();
        new Pve(other.admin()).vm(100);
        stack.env("PROXMOX_VE_ENDPOINT", other.endpoint())
                .env("PROXMOX_VE_API_TOKEN", other.apiToken())
                .env("PROXMOX_VE_TLS_FINGERPRINT", other.tlsFingerprint());

        Run run = stack.run(operation);

        assertThat(run.succeeded()).isFalse();
        assertThat(run.errors())
                .contains(
                        "on the cluster " + idOf(simulator),
                        "leads to the cluster " + idOf(other),
                        "PROXMOX_VE_ACCEPT_CLUSTER=" + idOf(other));
        assertThat(stack.resources()).isEqualTo(before);
        assertThat(other.requests().writes()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"destroy", "refresh"})
    void refusesAClusterWithTheSameNodesForStateThatNamesNone(String operation) {
        stack.forgetOutput("vm.__cluster");
        stack.remove("image").remove("seed").up();
        new Pve(other.admin()).vm(100);
        stack.env("PROXMOX_VE_ENDPOINT", other.endpoint())
                .env("PROXMOX_VE_API_TOKEN", other.apiToken())
                .env("PROXMOX_VE_TLS_FINGERPRINT", other.tlsFingerprint());

        assertThat(stack.run(operation).errors()).contains("no trace", "PROXMOX_VE_ACCEPT_CLUSTER=" + idOf(other));

        assertThat(stack.resources()).containsExactly("vm");
        stack.env("PROXMOX_VE_ACCEPT_CLUSTER", idOf(other)).refresh();
        assertThat(stack.resources()).isEmpty();
        assertThat(other.requests().writes()).isEmpty();
    }

    @Test
    void takesAVmForGoneThatItsNodeDestroyedAlsoIfStateNamesNoCluster() {
        stack.forgetOutput("vm.__cluster");
        pve.delete(pve.path(100));

        assertThat(stack.refresh().changes()).containsExactly("delete vm");
    }

    @Test
    @Tag("cli")
    void movesAVmToAnotherClustersProviderOnlyByReplacingIt() {
        CliStack cli = cli();
        ObjectNode provider = JsonNodeFactory.instance.objectNode().put("type", "pulumi:providers:proxmox");
        provider.putObject("properties")
                .put("endpoint", other.endpoint())
                .put("apiToken", other.apiToken())
                .putArray("tlsFingerprints")
                .add(other.tlsFingerprint());
        cli.resource("moved", "VirtualMachine", "started: false").up("--skip-preview");
        ((ObjectNode) cli.program().get("resources")).set("second", provider);
        cli.option("moved", "provider", "${second}");

        assertThat(cli.failingUp("--skip-preview").errors()).contains(idOf(simulator), idOf(other), "--replace");
        cli.up("--skip-preview", "--replace=moved");

        assertThat(pve.vmIds()).containsExactly(100);
        assertThat(new Pve(other.admin()).vmIds()).containsExactly(100);
    }

    @Test
    void acceptsAnotherAddressOfTheSameCluster() {
        stack.env("PROXMOX_VE_ENDPOINT", simulator.endpoint().replace("127.0.0.1", "localhost"))
                .assertSettled();
        simulator.requests().clear();

        stack.preview();

        assertThat(simulator.requests().all()).isEmpty();
    }

    @Test
    void followsANewIdByTheUuidOfAVmAndAsksForTheRest() {
        simulator.renewClusterCa();

        assertThat(stack.run("refresh").messages())
                .filteredOn(message -> message.severity().equals("error"))
                .extracting(Run.Message::resource)
                .isNotEmpty()
                .doesNotContain("vm");

        stack.env("PROXMOX_VE_ACCEPT_CLUSTER", " " + idOf(simulator).toUpperCase(Locale.ROOT))
                .refresh();
        stack.env("PROXMOX_VE_ACCEPT_CLUSTER", null).assertSettled();
        stack.destroy();
        assertThat(allVolumes()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/nodes", "/cluster/resources", ".*/content", ".*/pending", ".*/storage"})
    void takesNothingForGoneOnAnAnswerWithoutData(String path) {
        List<String> before = stack.resources();
        simulator.faults().on(request -> request.path().matches(path)).always().answer(200, "OK");

        assertThat(stack.run("refresh").errors()).contains("lacks the data").doesNotContain("fault of its own");
        assertThat(stack.resources()).isEqualTo(before);
    }

    private static String idOf(Simulator cluster) {
        return cluster.clusterCaFingerprint()
                .replace(":", "")
                .toLowerCase(Locale.ROOT)
                .substring(0, 16);
    }
}
