package dev.pulumiproxmox.e2e.cloudinit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.simulator.guest.NetworkInterface;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WaitTest extends SeedTest {
    private static final String RESULT = "/run/cloud-init/result.json";
    private static final Duration SOON = Duration.ofSeconds(1);

    @BeforeEach
    void template() {
        pve.template(9000, "agent", "1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "running"})
    void needsNoAgentFor(String waitFor) {
        simulator.guests().vm(VM).agentAbsent();
        cloneWith("installGuestAgent: true").set("vm.waitFor", waitFor).up();
        assertThat(pve.status(VM)).isEqualTo("running");
        assertThat(stack.output("vm.ipv4Address")).isNull();
        stack.assertSettled();
    }

    @Test
    void installingTheAgentTurnsItOnAndWaitsForAnAddress() {
        pve.template(9001);
        simulator.guests().vm(VM).agentAfter(SOON);
        cloneWith("installGuestAgent: true").set("vm.cloneFrom.vmId", 9001).up();
        assertThat(stack.text("vm.ipv4Address")).isEqualTo(NetworkInterface.madeUpIpv4(mac(VM, "net0")));
        stack.assertSettled();
    }

    @Test
    void waitsPastLinkLocalAndIpv6ForAnIpv4Address() {
        simulator
                .guests()
                .vm(VM)
                .addressesAfter(Duration.ZERO, "169.254.3.4/16", "2001:db8::5/64")
                .addressesAfter(SOON, "2001:db8::5/64", "192.0.2.50/24");
        Run run = cloneWith(null).set("vm.waitFor", "ip").up();
        assertThat(stack.text("vm.ipv4Address")).isEqualTo("192.0.2.50");
        assertThat(run.progress()).containsIgnoringCase("waiting");
        stack.assertSettled();
    }

    @Test
    void waitsForAGlobalIpv6Address() {
        simulator.guests().vm(VM).addressesAfter(SOON, "2001:db8::5/64");
        cloneWith(null).set("vm.waitFor", "ipv6").up();
        assertThat(stack.output("vm.ipv6Addresses.net0")).isEqualTo(List.of("2001:db8::5"));
        stack.assertSettled();
    }

    @ParameterizedTest
    @CsvSource({"vlan.20, ip", "uplink, ip", "Ethernet 2, ip", "vlan.20, ipv6"})
    void findsAnAddressUnderAnotherMacWhateverItsInterfaceIsCalled(String name, String waitFor) {
        simulator
                .guests()
                .vm(VM)
                .interfacesAfter(
                        Duration.ZERO,
                        NetworkInterface.LOOPBACK,
                        NetworkInterface.of("docker0", "02:42:00:00:00:01", "172.17.0.1/16"),
                        NetworkInterface.of("br-0123456789ab", "02:42:00:00:00:02", "172.18.0.1/16"),
                        NetworkInterface.of("office", "00:00:00:00:00:00", "10.8.0.2/32"),
                        NetworkInterface.of(name, "02:00:00:00:00:99", "192.0.2.50/24", "2001:db8::5/64"));

        cloneWith(null).set("vm.waitFor", waitFor).up();

        assertThat(stack.text("vm.ipv4Address")).isEqualTo("192.0.2.50");
        assertThat(stack.output("vm.ipv4Addresses.net0")).isEqualTo(List.of("192.0.2.50"));
        assertThat(stack.output("vm.ipv6Addresses.net0")).isEqualTo(List.of("2001:db8::5"));
        stack.assertSettled();
    }

    @Test
    void aMissingAgentEndsAtTheTimeoutAndTheNextRunFinishesTheSameVm() {
        simulator.guests().vm(VM).agentAbsent();
        cloneWith(null).set("vm.waitFor", "ip").option("vm", "customTimeouts", Map.of("create", "3s"));
        assertThat(stack.failingUp().errors()).contains("guest agent");
        String uuid = stack.text("vm.uuid");
        stack.refresh();
        assertThat(stack.preview().changes()).containsExactly("update vm");

        simulator.guests().vm(VM).agentAfter(Duration.ZERO);
        stack.up();
        assertThat(stack.text("vm.uuid")).isEqualTo(uuid);
        assertThat(stack.text("vm.ipv4Address")).isNotEmpty();
        stack.assertSettled();
    }

    @ParameterizedTest
    @CsvSource({"ip, VM.GuestAgent.Audit", "cloudInit, VM.GuestAgent.FileRead"})
    void aMissingPrivilegeIsNamedAtOnce(String waitFor, String privilege) {
        simulator.pveum("pveum role add NoAgent --privs VM.Allocate,VM.Audit,VM.Clone,VM.PowerMgmt,VM.Config.Options,"
                + "VM.Config.Disk,VM.Config.CDROM,VM.Config.Cloudinit,VM.Config.Network,VM.Config.HWType,SDN.Use,"
                + "Datastore.Audit,Datastore.Allocate,Datastore.AllocateSpace,Datastore.AllocateTemplate,Sys.Audit");
        cloneWith("user: ops").set("vm.waitFor", waitFor).config("apiToken", simulator.token("ci", "/", "NoAgent"));
        assertThat(stack.preview().warnings()).contains(privilege);

        assertThat(stack.failingUp().errors()).contains(privilege);
        assertThat(stack.resources()).containsExactly("vm");
        assertThat(simulator.requests().matching(".+", ".+/agent/.+")).hasSizeLessThan(5);
        stack.refresh();
    }

    @Test
    void waitsUntilCloudInitHasFinished() {
        simulator
                .guests()
                .vm(VM)
                .fileAfter(SOON, RESULT, "{\"v1\": {\"datasource\": \"DataSourceNoCloud\", \"errors\": []}}");
        cloneWith("user: ops").set("vm.waitFor", "cloudInit").up();
        assertThat(simulator.requests().matching("GET", ".+/agent/file-read"))
                .anyMatch(read -> RESULT.equals(read.params().get("file")) && read.status() == 200);
        assertThat(stack.text("vm.ipv4Address")).isNotEmpty();
        stack.assertSettled();
    }

    @Test
    void failsWithCloudInitsOwnErrors() {
        simulator
                .guests()
                .vm(VM)
                .file(
                        RESULT,
                        """
                {"v1": {"datasource": "DataSourceNoCloud", "errors": ["Runparts: 1 failures (runcmd)"]}}""");
        assertThat(errorsOfAWaitForCloudInit("user: ops")).contains("Runparts: 1 failures (runcmd)");
        assertThat(stack.resources()).containsExactly("vm");
    }

    @Test
    void noticesThatCloudInitTurnedItselfOff() {
        simulator.guests().vm(VM).noFile(RESULT).file("/run/cloud-init/disabled", "");
        assertThat(errorsOfAWaitForCloudInit("user: ops")).contains("seed");
    }

    @Test
    void noticesThatCloudInitRanWithoutTheSeed() {
        simulator.guests().vm(VM).file(RESULT, "{\"v1\": {\"datasource\": \"DataSourceNone\", \"errors\": []}}");
        assertThat(errorsOfAWaitForCloudInit("user: ops")).contains("seed");
    }

    @Test
    void aWaitThatNeedsTheAgentIsRefusedWhereItIsOff() {
        pve.template(9001);
        cloneWith(null).set("vm.cloneFrom.vmId", 9001).set("vm.waitFor", "ip");
        assertThat(stack.failingPreview().errors()).contains("waitFor", "agent");
    }

    @Test
    void aCorrectedSeedIsRunByAReboot() {
        simulator
                .guests()
                .vm(VM)
                .file(RESULT, "{\"v1\": {\"datasource\": \"DataSourceNoCloud\", \"errors\": [\"no such package\"]}}");
        assertThat(errorsOfAWaitForCloudInit("packages: [gti]")).contains("rerunOnChange");
        String id = meta(VM, "instance-id");

        simulator.faults().on("POST", ".+/status/(reboot|shutdown)").after(() -> simulator
                .guests()
                .vm(VM)
                .file(RESULT, "{\"v1\": {\"datasource\": \"DataSourceNoCloud\", \"errors\": []}}"));
        stack.set("vm.cloudInit", Map.of("packages", List.of("git"), "rerunOnChange", true))
                .set("vm.rebootOnChange", true)
                .option("vm", "customTimeouts", Map.of("update", "20s"))
                .up();
        assertThat(meta(VM, "instance-id")).isNotEqualTo(id);
        stack.assertSettled();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"Command guest-file-open has been disabled", "failed to open file (mode: 'r'): Permission denied"
            })
    void anAgentThatMayNotReadFilesEndsTheWaitAtOnce(String refusal) {
        simulator.faults().on("GET", ".+/agent/file-read").answer(500, "Agent error: " + refusal);
        assertThat(errorsOfAWaitForCloudInit("user: ops")).contains(refusal, "set waitFor to ip");
    }

    private String errorsOfAWaitForCloudInit(String cloudInit) {
        return cloneWith(cloudInit).set("vm.waitFor", "cloudInit").failingUp().errors();
    }
}
