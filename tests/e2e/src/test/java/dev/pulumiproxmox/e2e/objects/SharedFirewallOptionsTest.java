package dev.pulumiproxmox.e2e.objects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Stack;
import java.util.List;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An option stays set while any resource of any stack declares it, and is restored after the last. */
class SharedFirewallOptionsTest extends ClusterTest {
    private static final String CLUSTER = "/cluster/firewall";

    @ParameterizedTest
    @CsvSource({"012, cluster", "021, cluster", "102, cluster", "210, cluster", "012, nodes/pve2", "120, nodes/pve2"})
    void stacksLeaveInAnyOrder(String order, String owner) {
        String firewall = "/" + owner + "/firewall";
        String properties = owner.equals("cluster") ? "enabled: true" : "{enabled: true, node: pve2}";
        List<Stack> stacks = List.of(stack, newStack(), newStack());
        stacks.forEach(each -> each.resource("fw", "Firewall", properties).up());

        order.chars().forEach(digit -> {
            assertThat(isOn(firewall)).isTrue();
            Stack next = stacks.get(digit - '0');
            next.assertSettled();
            next.destroy();
        });

        assertRestored(firewall);
    }

    @Test
    void aClaimOutlastsAReplacementARenameAndAnEdit() {
        stack.resource("fw", "Firewall", "enabled: true").up();
        Stack second = newStack().resource("fw", "Firewall", "enabled: true");
        second.up();
        second.remove("fw").resource("other", "Firewall", "enabled: true").up();
        second.up("--replace=other");
        second.set("other.outputPolicy", "REJECT").up();

        stack.remove("fw.enabled").up();
        assertThat(isOn(CLUSTER)).isTrue();
        stack.assertSettled();

        second.remove("other.enabled").up();
        assertRestored(CLUSTER);
    }

    @Test
    void anOptionThatBothStacksChangeStaysForTheFirst() {
        List<Stack> stacks = List.of(stack, newStack());
        stacks.forEach(each -> each.resource("fw", "Firewall", "enabled: false").up());
        stacks.forEach(each -> each.set("fw.enabled", true).up());

        stacks.get(1).destroy();
        assertThat(isOn(CLUSTER)).isTrue();

        stack.destroy();
        assertThat(isOn(CLUSTER)).isFalse();
        assertThat(pve.get(CLUSTER + "/aliases")).isEmpty();
    }

    @Test
    void aTokenThatCanOnlyReadAClaimKeepsToIt() {
        String properties = "{node: pve1, enabled: true}";
        String token = simulator.token("narrow", "/nodes", "Administrator");
        pve.put("/access/acl", "path", "/", "roles", "PVEAuditor", "tokens", token.replaceFirst("=.*", ""));
        stack.env("PROXMOX_VE_API_TOKEN", token)
                .resource("fw", "Firewall", properties)
                .up();
        newStack().resource("fw", "Firewall", properties).up();

        stack.destroy();

        assertThat(isOn("/nodes/pve1/firewall")).isTrue();
    }

    @RepeatedTest(5)
    void twoResourcesOfOneStackLeaveAtOnce() {
        stack.resource("one", "Firewall", "enabled: true").up();
        stack.resource("two", "Firewall", "enabled: true").up();

        stack.destroy();

        assertRestored(CLUSTER);
    }

    @Test
    void anOptionThatWasSetByHandStays() {
        pve.put(CLUSTER + "/options", "enable", 1);
        stack.resource("fw", "Firewall", "enabled: true").up();

        stack.destroy();

        assertThat(isOn(CLUSTER)).isTrue();
        assertThat(pve.get(CLUSTER + "/aliases")).isEmpty();
    }

    @Test
    void aClaimSurvivesALostReply() {
        stack.resource("fw", "Firewall", "enabled: true").up();
        simulator
                .faults()
                .on(request -> request.isWrite() && request.path().endsWith("/aliases"))
                .loseReply();

        newStack().resource("fw", "Firewall", "enabled: true").up();
        stack.destroy();

        assertThat(isOn(CLUSTER)).isTrue();
    }

    @Test
    void thePreviewRefusesTwoValuesForOneOption() {
        stack.resource("one", "Firewall", "outputPolicy: DROP").resource("two", "Firewall", "outputPolicy: ACCEPT");

        assertThat(stack.failingPreview().errors()).contains("outputPolicy: another resource gives");
    }

    private boolean isOn(String firewall) {
        return pve.get(firewall + "/options").path("enable").asBoolean();
    }

    private void assertRestored(String firewall) {
        assertThat(pve.get(firewall + "/options").has("enable")).isFalse();
        assertThat(pve.get(CLUSTER + "/aliases")).isEmpty();
    }
}
