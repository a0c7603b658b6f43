package dev.pulumiproxmox.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Run;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A message names the true cause, and is said once. */
class MessagesTest extends PlainHttpClusterTest {
    @Test
    void aBurstWithNoLimitIsBlamedOnTheLimits() {
        vm("disks: {scsi0: {size: 1G}}").up();

        stack.set("vm.disks.scsi0.aio", "threads").set("vm.disks.scsi0.limits.mbpsBurst", 100);

        assertThat(stack.failingPreview().errors()).startsWith("disks.scsi0.limits: the disk would have a burst");
    }

    @Test
    @Tag("cli")
    void aBadValueIsNamedAlsoWithoutAPreview() {
        Run run = cli().resource("vm", "VirtualMachine", "cpu: {cores: 0}").failingUp("--skip-preview");

        assertThat(run.errors()).contains("cpu.cores: \"0\" is too small").doesNotContain("unknown");
    }

    @Test
    void theAdviceForAHiddenSeedNamesOnlyWhatIsNotSoAlready() {
        vm("machine: q35", "cloudInit: {user: ops, delivery: cdrom, slot: ide2}");
        assertThat(stack.preview().warnings())
                .contains("no driver for ide2", "scsi slot")
                .doesNotContain("scsiController");

        stack.set("vm.scsiController", "lsi");
        assertThat(stack.preview().warnings()).contains("scsiController: virtio-scsi-single");
    }

    @Test
    void clonesShareOneWarning() {
        pve.template(9000, "cipassword", "hunter2");

        Run run = batch(stack, "web", 7, CLONE + ", cloudInit: {user: ops}").preview();

        assertThat(run.warnings()).containsOnlyOnce("the inherited cloud-init password cannot be read");
        assertThat(run.infos())
                .containsOnlyOnce("\"cloudInit.password: the inherited...\" holds for this resource too");
    }
}
