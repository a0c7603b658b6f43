package dev.pulumiproxmox.e2e.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.simulator.Simulator;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The stack's configuration names one cluster, and the environment another. */
class EnvironmentOnlyTest extends ClusterTest {
    private final Simulator configured = Simulator.start();

    @BeforeEach
    void configureTheOtherCluster() {
        stack.resource("vm", "VirtualMachine", "vmId: 100")
                .config("endpoint", configured.endpoint())
                .config("fallbackEndpoints", List.of(configured.endpoint("pve2")))
                .config("apiToken", configured.apiToken())
                .config("caCertificate", configured.caPem())
                .env("PROXMOX_VE_ENVIRONMENT_ONLY", "true");
    }

    @AfterEach
    void theConfiguredClusterGotNoRequest() {
        configured.close();
        assertThat(configured.requests().all()).isEmpty();
    }

    @Test
    void theEnvironmentsClusterGetsTheVm() {
        stack.up();
        stack.assertSettled();

        assertThat(pve.vmIds()).containsExactly(100);
    }

    @Test
    void theConfigurationDoesNotFillInForAMissingVariable() {
        assertThat(withoutClusterEnvironment(stack).failingUp().errors()).contains("PROXMOX_VE_ENDPOINT");
    }

    @Test
    void aMistypedValueStopsTheRun() {
        assertThat(stack.env("PROXMOX_VE_ENVIRONMENT_ONLY", "ture").failingUp().errors())
                .contains("the value of PROXMOX_VE_ENVIRONMENT_ONLY is not a boolean");
    }
}
