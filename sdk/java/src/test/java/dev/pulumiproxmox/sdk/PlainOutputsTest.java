package dev.pulumiproxmox.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.pulumi.core.Output;
import com.pulumi.proxmox.VirtualMachine;
import com.pulumi.test.Mocks;
import com.pulumi.test.PulumiTest;
import com.pulumi.test.TestOptions;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PlainOutputsTest {
    private static final Map<String, Object> DISKS =
            Map.of("scsi0", Map.of("volume", "tank:vm-100-disk-0"), "scsi1", Map.of("volume", "tank:vm-100-disk-1"));

    @AfterEach
    void cleanUp() {
        PulumiTest.cleanup();
    }

    @Test
    void theyArePlainTexts() {
        VirtualMachine vm = vm(false, Map.of("ipv4Address", "10.0.0.11", "disks", DISKS));

        assertThat(Sent.of(Output.format("%s %s %s", vm.address(), vm.volume("scsi0"), vm.volume("SCSI1"))))
                .isEqualTo("10.0.0.11 tank:vm-100-disk-0 tank:vm-100-disk-1");
    }

    @Test
    void theyKeepSecretMarks() {
        VirtualMachine vm =
                vm(false, Map.of("ipv4Address", Output.ofSecret("10.0.0.11"), "disks", Output.ofSecret(DISKS)));

        assertThat(Sent.of(vm.address())).isEqualTo(Sent.secret("10.0.0.11"));
        assertThat(Sent.of(vm.volume("scsi0"))).isEqualTo(Sent.secret("tank:vm-100-disk-0"));
    }

    @Test
    void theyStayUnknownInAPreview() {
        VirtualMachine vm = vm(
                true,
                Map.of("ipv4Address", Sent.unknown(), "disks", Map.of("scsi0", Map.of("volume", Sent.unknown()))));

        assertThat(Sent.of(vm.address())).isEqualTo(Sent.UNKNOWN);
        assertThat(Sent.of(vm.volume("scsi0"))).isEqualTo(Sent.UNKNOWN);
    }

    @Test
    void anEmptySlotFailsAndNamesTheOthers() {
        VirtualMachine vm = vm(false, Map.of("disks", DISKS));

        assertThatThrownBy(() -> Sent.of(vm.volume("scsi2")))
                .hasRootCauseMessage(
                        "VirtualMachine \"web\" has no volume in scsi2. Declare a disk there, or ask for one of: scsi0, scsi1.");
    }

    @Test
    void aGuestWithNothingFailsBoth() {
        VirtualMachine vm = vm(false, Map.of());

        assertThatThrownBy(() -> Sent.of(vm.volume("scsi0")))
                .hasRootCauseMessage("VirtualMachine \"web\" has no volume in scsi0. Declare a disk there.");
        assertThatThrownBy(() -> Sent.of(vm.address()))
                .hasRootCauseMessage(
                        "VirtualMachine \"web\" has no IPv4 address. Declare a static one, or start the guest and let it"
                                + " report one (waitFor: ip). If it may have none, use ipv4Address() instead of address().");
    }

    @Test
    void exportingAMissingAddressFailsTheProgram() {
        var result = PulumiTest.withMocks(mocks(Map.of()))
                .runTest(ctx -> ctx.export("address", new VirtualMachine("web").address()));

        assertThat(result.exitCode()).isNotZero();
        assertThat(result.errors()).anyMatch(error -> error.contains("has no IPv4 address"));
    }

    private static Mocks mocks(Map<String, Object> outputs) {
        return args -> CompletableFuture.completedFuture(Mocks.ResourceResult.of(Optional.of("100"), outputs));
    }

    private static VirtualMachine vm(boolean preview, Map<String, Object> outputs) {
        var vm = new AtomicReference<VirtualMachine>();
        PulumiTest.withMocks(mocks(outputs))
                .withOptions(TestOptions.builder().preview(preview).build())
                .runTest(ctx -> vm.set(new VirtualMachine("web")))
                .throwOnError();
        return vm.get();
    }
}
