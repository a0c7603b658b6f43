package dev.pulumiproxmox.e2e.access;

import static dev.pulumiproxmox.e2e.harness.Stack.secret;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import dev.pulumiproxmox.simulator.fault.RequestFault;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** How the provider finds, trusts and logs in to a cluster. A CloudInitDisk stands for any resource. */
class AccessTest extends ClusterTest {
    private static final String WRONG_SECRET = "11111111-2222-3333-4444-555555555555";

    @BeforeEach
    void declareASeed() {
        stack.resource("seed", "CloudInitDisk", "hostname: web");
    }

    @Test
    void telmatesVariablesWorkAndStayOutOfTheState() {
        String secret = simulator.apiToken().replaceFirst(".*=", "");
        withoutClusterEnvironment(stack)
                .env("PM_API_URL", simulator.endpoint() + "/api2/json")
                .env("PM_API_TOKEN_ID", simulator.apiToken().replaceFirst("=.*", ""))
                .env("PM_API_TOKEN_SECRET", secret)
                .env("PM_TLS_INSECURE", "true")
                .up();

        assertThat(pve.volumes("pve1", "shared")).hasSize(1);
        assertThat(stack.storedState()).doesNotContain(secret);
    }

    @Test
    void aMissingEndpointFailsInPreviewEvenWithoutPreflight() {
        assertThat(withoutClusterEnvironment(stack)
                        .config("preflight", false)
                        .failingPreview()
                        .errors())
                .contains("endpoint: the provider does not know where Proxmox is. Run `pulumi config set");
    }

    @Test
    void aRefusedTokenIsNamedWithoutItsSecret() {
        Run run = stack.env("PROXMOX_VE_API_TOKEN", "pulumi@pve!admin=" + WRONG_SECRET)
                .failingPreview();

        assertThat(run.errors()).contains("Proxmox refused the API token pulumi@pve!admin", "Check apiToken");
        assertThat(run.toString()).doesNotContain(WRONG_SECRET);
    }

    @Test
    void aWrongPasswordIsTriedOnce() {
        stack.resource("other", "CloudInitDisk", "hostname: db");
        Run run = stack.config("username", Simulator.USER)
                .config("password", "hunter2")
                .failingPreview();

        assertThat(run.errors()).contains("Proxmox refused the user pulumi@pve").doesNotContain("hunter2");
        assertThat(simulator.requests().all()).hasSize(1);
    }

    @Test
    void aTicketThatExpiresIsRenewedAndTheSameTaskFollowed() {
        stack.config("username", Simulator.USER).config("password", simulator.password());
        simulator.faults().on("POST", ".+/upload").after(simulator::expireTickets);
        stack.up("--skip-preview");

        assertThat(simulator.requests().matching("POST", "/access/ticket")).hasSize(2);
        assertThat(simulator.tasks()).hasSize(1);

        simulator.faults().on("DELETE", ".+").answer(401);
        stack.destroy();

        assertThat(simulator.requests().matching("POST", "/access/ticket")).hasSize(4);
        assertThat(simulator.requests().matching("DELETE", ".+"))
                .map(LoggedRequest::status)
                .endsWith(401, 200);
        assertThat(pve.volumes("pve1", "shared")).isEmpty();
    }

    @Test
    void anUntrustedCertificateShowsItsFingerprintAndGetsNoRequest() {
        stack.env("PROXMOX_VE_TLS_FINGERPRINT", null);
        assertThat(stack.failingPreview().errors())
                .contains("its TLS certificate is not trusted", simulator.tlsFingerprint(), "tlsFingerprints");

        stack.config("tlsFingerprints", List.of("ab".repeat(32))).env("PROXMOX_VE_INSECURE", "true");
        assertThat(stack.failingPreview().errors())
                .contains("is not one of tlsFingerprints", simulator.tlsFingerprint());
        assertThat(simulator.requests().all()).isEmpty();
    }

    @Test
    void theClustersAuthorityIsEnough() {
        stack.env("PROXMOX_VE_TLS_FINGERPRINT", null);
        stack.config("caCertificate", "\uFEFF" + simulator.caPem().replace("\n", "\r\n"))
                .up();

        assertThat(pve.volumes("pve1", "shared")).hasSize(1);
    }

    @Test
    void aProxyIsUsedWithItsLoginAndAnAuthorityVouchesOnlyForNames() throws IOException {
        try (var proxy = new Tunnel(URI.create(simulator.endpoint()).getPort())) {
            stack.config("endpoint", "pve.test")
                    .env("https_proxy", "http://me:p%40ss@" + proxy.address())
                    .up();
            assertThat(proxy.heads).isNotEmpty().allSatisfy(head -> assertThat(head)
                    .startsWith("CONNECT pve.test:8006 ")
                    .contains("Proxy-Authorization: Basic bWU6cEBzcw==")
                    .doesNotContain("PVEAPIToken"));

            assertThat(stack.config("caCertificate", simulator.caPem())
                            .run("refresh")
                            .errors())
                    .contains("its TLS certificate is not made out to pve.test", simulator.tlsFingerprint());
        }
    }

    @Test
    void aFallbackTakesOverAndNoResourceIsReplaced() {
        stack.up();
        simulator.nodeDown("pve1");
        assertThat(stack.run("refresh").errors())
                .contains(simulator.endpoint() + " is unreachable (Connection refused)");

        stack.config("fallbackEndpoints", List.of(simulator.endpoint("pve2"))).resource("other", "CloudInitDisk", "");
        assertThat(stack.up().changes()).containsExactly("create other");
        stack.destroy();
        assertThat(simulator.admin().get("/nodes/pve2/storage/shared/content")).isEmpty();
    }

    @Test
    void readsAndTaskPollsOutlastPassingFaults() {
        List<RequestFault> faults = List.of(
                simulator.faults().on("GET", "/nodes").loseReply(),
                simulator.faults().on("GET", ".+/content").times(2).answer(596),
                simulator.faults().on("POST", ".+/upload").answer(595),
                simulator.faults().on("GET", ".+/status").times(2).answer(500));
        stack.up("--skip-preview");

        assertThat(faults).map(RequestFault::fired).containsExactly(1, 2, 1, 2);
        assertThat(simulator.tasks()).hasSize(1);
    }

    @Test
    void ctrlCEndsAWaitAndKeepsTheResource() {
        simulator.faults().task("imgcopy").takes(Duration.ofHours(1));
        simulator.faults().on("GET", ".+/status").after(stack::cancel);

        assertThat(stack.failingUp("--skip-preview").errors())
                .contains("Cancelled while waiting for Proxmox to upload");
        assertThat(stack.resources()).containsExactly("seed");
    }

    @Test
    @Tag("cli")
    void theRealCliPassesEveryKindOfSetting() {
        Stack cli = withoutClusterEnvironment(cli()).resource("seed", "CloudInitDisk", "hostname: web");
        cli.config("endpoint", simulator.endpoint().replace("https://", ""))
                .config("fallbackEndpoints", List.of(simulator.endpoint("pve2")))
                .config("apiToken", secret(simulator.apiToken()))
                .config("tlsFingerprints", List.of(simulator.tlsFingerprint()))
                .config("headers", Map.of("X-Gate", "hunter2"))
                .config("insecure", false)
                .config("maxTasksPerNode", 2)
                .up();

        assertThat(pve.volumes("pve1", "shared")).containsExactly(cli.text("seed.fileId"));
        assertThat(cli.storedState()).doesNotContain("hunter2", simulator.apiToken());
        assertThat(cli.config("endpoint", simulator.endpoint("pve3")).preview().op("seed"))
                .isEqualTo("same");
    }
}
