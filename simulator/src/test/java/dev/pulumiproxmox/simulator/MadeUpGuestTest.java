package dev.pulumiproxmox.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MadeUpGuestTest extends SimulatorFixture {
    private static final String RUNNING = "start=1 agent=1 net0=virtio=BC:24:11:01:02:03,bridge=vmbr0";

    @Test
    void reportsAddressesThatFollowFromItsMac() {
        create(RUNNING);

        assertThat(addresses())
                .containsExactly(
                        "127.0.0.1", "::1", "10.1.2.3", "2001:db8::be24:11ff:fe01:203", "fe80::be24:11ff:fe01:203");
    }

    @Test
    void itsAgentAndItsAddressCanBeLate() {
        simulator
                .guests()
                .vm(100)
                .agentAfter(Duration.ofSeconds(2))
                .addressesAfter(Duration.ofSeconds(20), "192.0.2.50/24");
        create(RUNNING);

        assertThat(outcome(this::addresses)).isEqualTo("QEMU guest agent is not running");
        assertThat(addresses()).containsExactly("127.0.0.1", "::1", "fe80::be24:11ff:fe01:203");
        simulator.skip(Duration.ofSeconds(20));
        assertThat(addresses()).contains("192.0.2.50");
    }

    @Test
    void canIgnoreShutdown() {
        simulator.guests().named("stubborn").ignoresShutdown();
        create(RUNNING + " name=stubborn");

        assertThat(outcome(() -> admin.post(VM + "/status/shutdown")))
                .isEqualTo("VM quit/powerdown failed - got timeout");
        admin.post(VM + "/status/shutdown", "forceStop", true);
        assertThat(status(100)).isEqualTo("stopped");
    }

    @Test
    void isOffWhenItsRebootTaskEndsAndComesBackAsANewProcess() {
        create(RUNNING);
        int pid = admin.get(VM + "/status/current").path("pid").asInt();

        admin.post(VM + "/status/reboot");

        assertThat(status(100)).isEqualTo("stopped");
        simulator.skip(Duration.ofSeconds(1));
        assertThat(status(100)).isEqualTo("running");
        assertThat(admin.get(VM + "/status/current").path("pid").asInt()).isGreaterThan(pid);
    }

    @ParameterizedTest
    @CsvSource({"CIDATA, result.json, disabled", "INSTALLER, disabled, result.json"})
    void runsCloudInitOnlyFromASeed(String label, String present, String absent) {
        byte[] iso =
                ByteBuffer.allocate(40_960).put(0x8028, label.getBytes(UTF_8)).array();
        create(RUNNING + " scsi1=" + admin.upload("pve1", "local", "iso", "a.iso", iso) + ",media=cdrom");

        assertThat(outcome(() -> read("/run/cloud-init/" + present))).isEqualTo("accepted");
        assertThat(outcome(() -> read("/run/cloud-init/" + absent))).endsWith("No such file or directory");
    }

    @Test
    void servesScriptedFiles() {
        simulator.guests().others().file("/etc/motd", "hello");
        create(RUNNING);

        assertThat(read("/etc/motd")).isEqualTo("hello");
    }

    private String read(String file) {
        return admin.get(VM + "/agent/file-read", "file", file).path("content").asText();
    }

    private List<String> addresses() {
        return admin.get(VM + "/agent/network-get-interfaces").findValuesAsText("ip-address");
    }

    @Test
    void aGuestThatKeepsItsScsiControllerLeavesTheRemovalPendingUntilTheNextAttempt() {
        simulator.guests().vm(100).refusesUnplug();
        create("start=1 scsihw=virtio-scsi-single scsi0=local-lvm:1 scsi1=local-lvm:1 virtio0=local-lvm:1");

        assertThat(outcome(() -> update("delete=scsi1"))).endsWith("'virtioscsi1' - still busy in guest?");
        assertThat(admin.get(VM + "/config", "current", true).has("scsi1")).isTrue();
        update("delete=scsi1");
        assertThat(config(100, "unused0")).isEqualTo("local-lvm:vm-100-disk-1");
        assertThat(outcome(() -> update("delete=virtio0"))).endsWith("'virtio0' - still busy in guest?");
    }
}
