package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Stack;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A secret stays secret wherever its value goes. */
class SecretValuesTest extends VmTest {
    private static final String TEXT = "opensesame";

    @ParameterizedTest
    @ValueSource(strings = {"description: plain", "cpu: {cores: 1}"})
    void afterAFailedUpdateAndARefresh(String before) {
        create(before + "\nstarted: false");
        simulator
                .faults()
                .on(request -> request.path().endsWith("/start"))
                .always()
                .answer(400);
        stack.set("vm.description", Stack.secret(TEXT)).set("vm.started", true).failingUp();

        assertHidden(stack.refresh());
        assertHidden(stack.refresh());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void afterAKilledUpdate(boolean refresh) {
        create("{description: plain, started: false}");
        stack.set("vm.description", Stack.secret(TEXT))
                .set("vm.smbios.serial", Stack.secret(TEXT))
                .set("vm.started", true);
        assertThat(upKilledAfter(stack, 1, request -> request.path().endsWith("/start")))
                .isTrue();

        stack.set("vm.description", "other").remove("vm.smbios");
        assertHidden(refresh ? stack.refresh() : stack.up());

        stack.up();
        assertThat(config()).containsEntry("description", "other");
        assertThat(stack.isSecret("vm.description")).isFalse();
        stack.assertSettled();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void inAClone(boolean sameStack) {
        declare(PLAIN + "template: true")
                .set("vm.description", Stack.secret(TEXT))
                .set("vm.smbios.serial", Stack.secret(TEXT))
                .up();
        stack = sameStack ? stack : newStack();

        assertHidden(stack.resource("clone", "VirtualMachine", "cloneFrom: {vmId: 100}")
                .up());
        assertHidden(stack.set("clone.description", "plain").up());
        assertThat(stack.isSecret("clone.description")).isFalse();
        assertHidden(stack.remove("clone.description").up());
        assertHidden(stack.refresh());
        assertThat(stack.text("clone.description")).isEqualTo(TEXT);
    }

    @Test
    void whileItsRemovalIsPending() {
        declare("").set("vm.smbios.serial", Stack.secret(TEXT)).up();

        assertHidden(stack.remove("vm.smbios").up());
        assertHidden(stack.refresh());
    }

    @Test
    void inTheAddressThatAGuestStillHolds() {
        declare(PLAIN)
                .set("vm.cloudInit.networks.net0.ipv4", Stack.secret("10.77.0.9/24"))
                .up();

        stack.set("vm.cloudInit.networks.net0.ipv4", "10.0.0.5/24").up();
        assertThat(stack.text("vm.ipv4Address")).isEqualTo("10.77.0.9");
        assertThat(stack.storedState()).doesNotContain("10.77.0.9");
        stack.refresh();
        assertThat(stack.storedState()).doesNotContain("10.77.0.9");

        stack.set("vm.rebootOnChange", true).up();
        assertThat(stack.storedState()).contains("\"ipv4Address\":\"10.0.0.5\"");
    }

    @Test
    void inASettingThatKeepsItsValue() {
        declare("").set("vm.name", Stack.secret(TEXT)).up();

        assertHidden(stack.remove("vm.name").set("vm.cpu.cores", 2).up());
        assertHidden(stack.set("vm.cpu.cores", 3).up());
        assertHidden(stack.refresh());
    }

    private void assertHidden(Run run) {
        assertThat(stack.storedState() + run)
                .doesNotContain(TEXT, Base64.getEncoder().encodeToString(TEXT.getBytes(StandardCharsets.UTF_8)));
    }
}
