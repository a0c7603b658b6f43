package dev.pulumiproxmox.e2e.cloudinit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.Kills;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.e2e.harness.Values;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a program sees of an edit until its guest holds it. {@code EditedGuestTest} looks into real guests. */
class TypedEditTest extends SeedTest {
    private static final String RECORD = "/var/lib/cloud/data/pulumi-proxmox.json";
    private static final String ADDRESS = "networks: {net0: {ipv4: 192.0.2.10/24}}, dnsServers: [192.0.2.53]";
    private static final String LOGIN = "user: ops, password: hunter2, sshKeys: [" + SSH_KEY + "]";
    private static final String NEW_ADDRESS = "192.0.2.20";

    @BeforeEach
    void template() {
        pve.template(9000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cdrom", "disk", "builtin"})
    void anAddressIsPendingAndTheOutputIsTheOldOneUntilTheVmRestarts(String delivery) {
        cloneWith(ADDRESS + ", delivery: " + delivery).up();

        readdress().set("vm.cloudInit.dnsServers", List.of("192.0.2.54"));
        assertThat(stack.preview().warnings()).contains("cloudInit.networks: the change waits for a reboot");
        assertThat(stack.forecast("vm").path("ipv4Address").asText()).isEqualTo("192.0.2.10");
        stack.up();
        stack.assertSettled();

        assertPending("dnsServers", "networks");
        assertThat(stack.output("vm.ipv4Addresses")).isEqualTo(Map.of("net0", List.of("192.0.2.10")));
        assertThat(stack.text("vm.ipv4Address")).isEqualTo("192.0.2.10");
        assertThat(stack.preview().warnings()).isEmpty();

        restart();
        stack.assertSettled();

        assertPending();
        assertThat(stack.text("vm.ipv4Address")).isEqualTo(NEW_ADDRESS);
    }

    @Test
    void aMigrationIsNoBoot() {
        cloneWith(ADDRESS).up();
        readdress().up();

        stack.set("vm.node", "pve2").up();
        stack.assertSettled();
        assertPending("networks");

        restart();
        stack.set("vm.tags", List.of("web")).up();
        assertPending();
        assertThat(stack.text("vm.ipv4Address")).isEqualTo(NEW_ADDRESS);
    }

    @Test
    void anEditThatIsTakenBackIsNotPendingAndItsSeedStillHasTheScript() {
        cloneWith(LOGIN).up();
        String id = meta(VM, "instance-id");

        stack.set("vm.cloudInit.sshKeys", List.of(OTHER_KEY)).up();
        assertPending("sshKeys");
        stack.set("vm.cloudInit.sshKeys", List.of(SSH_KEY)).up();

        assertPending();
        assertThat(files(VM).get("vendor-data")).startsWith("#cloud-boothook").contains(SSH_KEY);
        assertThat(meta(VM, "instance-id")).isEqualTo(id);
        stack.assertSettled();
    }

    @Test
    void aStoppedVmHasNothingPendingAndStartsOnlyOnce() {
        cloneWith(ADDRESS)
                .set("vm.started", false)
                .set("vm.rebootOnChange", true)
                .up();

        readdress().up();
        assertPending();
        stack.set("vm.cloudInit.hostname", "other").set("vm.started", true).up();

        assertPending();
        assertThat(stack.text("vm.ipv4Address")).isEqualTo(NEW_ADDRESS);
        assertThat(reboots()).isEmpty();
        stack.assertSettled();
    }

    @Test
    void rebootOnChangeAlsoAppliesWhatAnEarlierRunLeftPending() {
        cloneWith(ADDRESS).up();
        readdress().up();

        stack.set("vm.rebootOnChange", true).preview();
        assertThat(stack.forecast("vm").path("ipv4Address").asText()).isEqualTo(NEW_ADDRESS);
        stack.up();

        assertPending();
        assertThat(reboots()).hasSize(1);
        assertThat(stack.text("vm.ipv4Address")).isEqualTo(NEW_ADDRESS);
        stack.assertSettled();
    }

    @Test
    void theAgentTakesALoginWithNoRebootAndNoSecretInItsArguments() {
        simulator.guests().vm(VM).commandsExitWith(0, "");
        cloneWith(LOGIN + ", installGuestAgent: true")
                .set("vm.rebootOnChange", true)
                .up();

        stack.set("vm.cloudInit.sshKeys", List.of(OTHER_KEY)).set("vm.cloudInit.password", "hunter3");
        assertThat(stack.preview().warnings()).contains("unless its guest agent");
        stack.up();

        assertPending();
        assertThat(reboots()).isEmpty();
        assertThat(commands()).singleElement().satisfies(request -> {
            assertThat(request.params()).containsEntry("command", "/bin/sh");
            assertThat(request.params().get("input-data"))
                    .contains(OTHER_KEY, "$6$")
                    .doesNotContain("hunter");
        });
        stack.assertSettled();
        stack.set("vm.tags", List.of("web")).up();
        assertThat(commands()).hasSize(1);
    }

    @Test
    void aLoginThatTheAgentCannotApplyIsPendingAndTheNextUpdateTriesAgain() {
        simulator.guests().vm(VM).commandsExitWith(1, "apply_password: no space left\n");
        cloneWith(LOGIN + ", installGuestAgent: true").up();

        assertThat(stack.set("vm.cloudInit.password", "hunter3").up().warnings())
                .contains("wait for a reboot", "no space left");
        assertPending("password");
        stack.assertSettled();

        simulator.guests().vm(VM).commandsExitWith(0, "");
        stack.set("vm.tags", List.of("web")).up();
        assertPending();
    }

    @Test
    void aLoginThatAFailedRunBroughtIsTakenBackWithTheProgram() {
        simulator.guests().vm(VM).commandsExitWith(0, "");
        cloneWith(LOGIN + ", installGuestAgent: true")
                .set("vm.rebootOnChange", true)
                .up();
        simulator
                .faults()
                .on(request -> request.path().endsWith("/status/reboot"))
                .answer(500, "no reboot today");
        stack.set("vm.cloudInit.sshKeys", List.of(OTHER_KEY))
                .set("vm.cloudInit.hostname", "other")
                .failingUp();

        stack.set("vm.cloudInit.sshKeys", List.of(SSH_KEY))
                .remove("vm.cloudInit.hostname")
                .up();

        assertThat(commands()).hasSize(2);
        assertThat(commands().get(1).params().get("input-data"))
                .contains(SSH_KEY)
                .doesNotContain(OTHER_KEY);
        assertPending();
        stack.assertSettled();
    }

    @ParameterizedTest
    @CsvSource({"disk, true", "cdrom, false"})
    void aLoginThatAKilledRunBroughtIsTakenBackWithTheProgram(String delivery, boolean refreshes) {
        simulator.guests().vm(VM).commandsExitWith(0, "");
        cloneWith(LOGIN + ", installGuestAgent: true, delivery: " + delivery).up();
        stack.set("vm.cloudInit.sshKeys", List.of(OTHER_KEY));
        assertThat(Kills.ended(Kills.afterRequest(
                        simulator, stack, 1, request -> request.path().endsWith("/agent/exec"))))
                .isTrue();

        stack.set("vm.cloudInit.sshKeys", List.of(SSH_KEY));
        if (refreshes) {
            stack.up("--refresh");
        } else {
            stack.set("vm.tags", List.of("web")).up();
        }

        assertThat(commands()).hasSize(2);
        assertThat(commands().get(1).params().get("input-data"))
                .contains(SSH_KEY)
                .doesNotContain(OTHER_KEY);
        // The guest skips the login of a seed whose revision is below that of the killed run.
        assertThat(files(VM).get("vendor-data")).contains(SSH_KEY, "\"revision\": 1");
        assertPending();
        stack.assertSettled();
    }

    @Test
    void whatARollbackUndidIsPendingAgain() {
        cloneWith(LOGIN + ", " + ADDRESS).up();
        pve.post(pve.path(VM) + "/snapshot", "snapname", "old");
        readdress()
                .set("vm.cloudInit.sshKeys", List.of(OTHER_KEY))
                .set("vm.rebootOnChange", true)
                .up();
        stack.remove("vm.rebootOnChange").up();
        assertPending();

        pve.post(pve.path(VM) + "/snapshot/old/rollback");
        pve.power(VM, "start");
        stack.refresh();
        assertPending("networks", "sshKeys");
        stack.up();

        assertPending("networks", "sshKeys");
        assertThat(stack.output("vm.ipv4Addresses")).isEqualTo(Map.of());
        restart();
        stack.assertSettled();
        assertPending();
        assertThat(stack.text("vm.ipv4Address")).isEqualTo(NEW_ADDRESS);
    }

    @Test
    void aTokenThatMayNotUseTheAgentIsToldInThePreviewAndRebootsInstead() {
        simulator.guests().vm(VM).commandsExitWith(0, "");
        cloneWith(LOGIN)
                .set("vm.agent.enabled", true)
                .set("vm.rebootOnChange", true)
                .up();
        simulator.pveum("pveum role add NoAgent --privs VM.Audit,VM.PowerMgmt,VM.Config.Disk,VM.Config.CDROM,"
                + "Datastore.Audit,Datastore.Allocate,Datastore.AllocateSpace,Datastore.AllocateTemplate,Sys.Audit");
        stack.config("apiToken", simulator.token("ci", "/", "NoAgent"));

        assertThat(stack.set("vm.cloudInit.password", "hunter3").preview().warnings())
                .contains("VM.GuestAgent.Unrestricted");
        stack.up();

        assertPending();
        assertThat(reboots()).hasSize(1);
    }

    @Test
    void theGuestsOwnRecordTellsOfARebootFromWithin() {
        cloneWith("hostname: one, installGuestAgent: true").up();
        stack.set("vm.cloudInit.hostname", "two").up();
        stack.refresh();
        assertPending("hostname");

        simulator.guests().vm(VM).file(RECORD, recordOfTheSeed());
        stack.refresh();

        assertPending();
    }

    @Test
    void anEditThatABootDidNotApplyStaysPendingAndCausesNoMoreReboots() {
        cloneWith(ADDRESS + ", installGuestAgent: true")
                .set("vm.rebootOnChange", true)
                .up();
        simulator.guests().vm(VM).addressesAfter(Duration.ZERO, "192.0.2.10/24").file(RECORD, recordOfTheSeed());

        assertThat(readdress().up().warnings()).contains("has booted without");

        assertPending("networks");
        assertThat(stack.text("vm.ipv4Address")).isEqualTo("192.0.2.10");
        stack.assertSettled();
        assertThat(reboots()).hasSize(1);
    }

    @Test
    void stateWithNoMemoryOfEditsNeedsNoWriteAndFollowsItsNextEdit() {
        cloneWith(LOGIN + ", " + ADDRESS).up();
        stack.forgetOutput("vm.__memory.seed.edits");
        simulator.requests().clear();
        stack.assertSettled();
        assertThat(simulator.requests().writes()).isEmpty();

        readdress().set("vm.cloudInit.sshKeys", List.of(OTHER_KEY)).up();

        assertPending("networks", "sshKeys");
        assertThat(stack.text("vm.ipv4Address")).isEqualTo("192.0.2.10");
        assertThat(files(VM).get("vendor-data")).contains(OTHER_KEY);
        stack.assertSettled();
    }

    @Test
    void aPasswordThatLeavesTheProgramLeavesNoPlainDigestInState() {
        cloneWith(LOGIN).up();
        String digest = memory().at("/seed/edits/wanted/digests/password").asText();

        stack.remove("vm.cloudInit.password").up();

        assertPending("password");
        assertThat(stack.storedState()).doesNotContain(digest);
        stack.assertSettled();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    l26   | userData: 'machine: {}'                       | Talos takes the new value      | true
                    l26   | userData: '{"ignition": {"version": "3.4.0"}}' | keeps the old value            | false
                    win11 | user: Admin                                   | once for each instance id      | false
                    win11 | rerunOnChange: true                           | all its first-boot steps again | true
                    l26   | delivery: builtin                             | renews its SSH host keys       | true
                    """)
    void otherGuestsAreToldWhatWillHappen(String os, String content, String warning, boolean follows) {
        cloneWith(ADDRESS + ", " + content).set("vm.osType", os).up();

        assertThat(readdress().preview().warnings()).contains(warning);
        stack.up();
        assertPending("networks");
        restart();
        stack.assertSettled();

        assertThat(stack.output("vm.pendingChanges")).isEqualTo(follows ? List.of() : List.of("cloudInit.networks"));
        assertThat(stack.text("vm.ipv4Address")).isEqualTo(follows ? NEW_ADDRESS : "192.0.2.10");
    }

    @Test
    void anAddressThatWasChangedInTheGuestIsNoLongerPending() {
        cloneWith(ADDRESS)
                .set("vm.osType", "win11")
                .set("vm.agent.enabled", true)
                .up();
        readdress().up();
        assertPending("networks");

        simulator.guests().vm(VM).addressesAfter(Duration.ZERO, NEW_ADDRESS + "/24");
        stack.refresh();

        assertPending();
        assertThat(stack.text("vm.ipv4Address")).isEqualTo(NEW_ADDRESS);
    }

    @Test
    void onlyWhatActsAtAFirstBootIsWarnedOfAsSuch() {
        cloneWith(LOGIN).up();

        String warnings = stack.set("vm.cloudInit.packages", List.of("git"))
                .set("vm.cloudInit.sshKeys", List.of(OTHER_KEY))
                .preview()
                .warnings();

        assertThat(warnings.lines())
                .hasSize(2)
                .anyMatch(line -> line.startsWith("cloudInit.packages: this acts at a first boot"))
                .anyMatch(line -> line.startsWith("cloudInit.sshKeys: the change waits for a reboot"));
    }

    @Test
    void aCloudInitDiskCarriesItsEditsAndIsPendingUntilTheVmRestarts() {
        stack.resource("seed", "CloudInitDisk", "{" + LOGIN + "}");
        cloneWith("fileId: '${seed.fileId}'").up();
        assertThat(files(VM)).doesNotContainKey("vendor-data");

        assertThat(stack.set("seed.sshKeys", List.of(OTHER_KEY)).up().warnings())
                .contains("at its next boot");
        String first = files(VM).get("vendor-data").replaceFirst("(?s).*(\"first\".*)\"wanted\": \\{.*", "$1");
        stack.set("seed.packages", List.of("git")).up();
        stack.assertSettled();

        assertThat(files(VM).get("vendor-data")).startsWith("#cloud-boothook").contains(OTHER_KEY, first);
        assertThat(stack.isSecret("seed.__firstSettings")).isTrue();
        assertPending("fileId");
        restart();
        stack.assertSettled();
        assertPending();
    }

    private Stack readdress() {
        return stack.set("vm.cloudInit.networks.net0.ipv4", NEW_ADDRESS + "/24");
    }

    private JsonNode memory() {
        return Values.unpack(stack.text("vm.__memory"));
    }

    /** What the script leaves in a guest that holds all that the seed says now. */
    private String recordOfTheSeed() {
        return Values.JSON
                .createObjectNode()
                .put("machine", stack.text("vm.uuid"))
                .set("digests", memory().at("/seed/edits/wanted/digests"))
                .toString();
    }

    private void assertPending(String... names) {
        assertThat(stack.output("vm.pendingChanges"))
                .isEqualTo(Stream.of(names).map(name -> "cloudInit." + name).toList());
    }

    private List<LoggedRequest> reboots() {
        return simulator.requests().matching("POST", ".+/status/(reboot|shutdown)");
    }

    private List<LoggedRequest> commands() {
        return simulator.requests().matching("POST", ".+/agent/exec");
    }
}
