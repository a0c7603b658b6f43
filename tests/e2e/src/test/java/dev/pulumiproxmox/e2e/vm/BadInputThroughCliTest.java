package dev.pulumiproxmox.e2e.vm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Run;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a user reads when a program or the configuration is wrong. */
@Tag("cli")
class BadInputThroughCliTest extends ClusterTest {
    @Test
    void everyInputErrorNamesThePropertyTheCauseAndTheFix() {
        Run run = cli().resource(
                        "vm",
                        "VirtualMachine",
                        """
                        disks:
                          scsi31: { size: 8G }
                          scsi0: { size: big }
                        cloudInit: { password: correct-horse-battery, userData: "packages: [htop]" }
                        """)
                .failingPreview();

        assertThat(run.errors())
                .contains("disks.scsi31: there is no such slot or key. Use scsi0 to scsi30")
                .contains("disks.scsi0.size: \"big\" is not a size. Give one such as 20G or 512M")
                .contains("cloudInit.userData", "#cloud-config")
                .doesNotContain("correct-horse-battery", "\tat ");
        assertThat(simulator.requests().all()).isEmpty();
    }

    @Test
    void anUnknownPropertyFailsThePreview() {
        Run run = cli().resource("vm", "VirtualMachine", "memory: { sizeMB: 4096 }")
                .failingPreview();

        assertThat(run.errors()).contains("sizeMB", "sizeMb");
    }

    @Test
    void aMissingEndpointSaysWhereToSetIt() {
        Run run = cli().env("PROXMOX_VE_ENDPOINT", null)
                .resource("vm", "VirtualMachine", "")
                .failingPreview();

        assertThat(run.errors()).contains("endpoint", "PROXMOX_VE_ENDPOINT").doesNotContain("\tat ");
    }

    @Test
    void anUntrustedCertificateShowsItsFingerprint() {
        Run run = cli().env("PROXMOX_VE_TLS_FINGERPRINT", null)
                .resource("vm", "VirtualMachine", "")
                .failingPreview();

        assertThat(run.errors())
                .containsIgnoringCase(simulator.tlsFingerprint())
                .doesNotContain("\tat ");
    }
}
