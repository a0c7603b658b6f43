package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.e2e.harness.Values;
import dev.pulumiproxmox.simulator.SimulatorBuilder;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A guest gets its time to shut down, and is forced off only if the program allows it or its disks go with it. */
class ShutdownTest extends VmTest {
    private static final String LENT = "shared:9999/vm-9999-disk-0.raw";
    private static final String SHARED = "disks: {scsi0: {storage: shared, size: 1G}}\n";

    @Override
    protected SimulatorBuilder cluster() {
        return super.cluster().clockSpeed(1000);
    }

    @ParameterizedTest
    @CsvSource({"started, false", "template, true", "memory.sizeMb, 4096"})
    void givesAGuestADownDelayThatIsDeclaredInTheSameRun(String property, String value) {
        simulator.guests().vm(ID).shutdownTakes(Duration.ofMinutes(4));
        create(PLAIN + "rebootOnChange: true");

        edit(property, value).set("vm.startup.downDelaySeconds", 600).up();

        assertThat(timeouts()).containsExactly("600");
        assertThat(wasCutOff()).isFalse();
        stack.assertSettled();
    }

    @ParameterizedTest
    @CsvSource({"started, false, stopped", "template, true, stopped", "memory.sizeMb, 4096, running"})
    void failsOnAGuestThatStaysUpUntilTheProgramAllowsForce(String property, String value, String status) {
        simulator.guests().vm(ID).ignoresShutdown();
        create(PLAIN + "rebootOnChange: true");

        assertThat(edit(property, value).failingUp().errors())
                .contains("VM 100 did not shut down within 180 s", "set forceStopAfter");
        assertThat(pve.status(ID)).isEqualTo("running");
        assertThat(wasCutOff()).isFalse();

        Run forced = stack.set("vm.forceStopAfter", 20).up();

        assertThat(forced.warnings()).contains("VM 100 did not shut down, and was cut off");
        assertThat(timeouts()).containsExactly("180", "20");
        assertThat(pve.status(ID)).isEqualTo(status);
        assertThat(stack.output("vm.pendingChanges")).isEqualTo(List.of());
        stack.assertSettled();
    }

    @Test
    void usesTheDownDelayThatAnAdminSet() {
        create(PLAIN);
        pve.configure(ID, "startup", "order=1,down=400");

        stack.set("vm.started", false).up();

        assertThat(timeouts()).containsExactly("400");
    }

    @Test
    void asksNoGuestWhenForceIsAllowedAtOnce() {
        create(PLAIN + "forceStopAfter: 0");

        stack.set("vm.started", false).up();

        assertThat(actions()).containsExactly("stop");
    }

    @ParameterizedTest
    @CsvSource({"started, false, shutdown", "memory.sizeMb, 4096, reboot"})
    void resumesAPausedGuestSoThatItCanShutDown(String property, String value, String action) {
        create(PLAIN + "rebootOnChange: true");
        pve.power(ID, "suspend");

        edit(property, value).up();

        assertThat(actions()).containsExactly("resume", action);
        stack.assertSettled();
    }

    @Test
    void stopsAGuestThatNeverRanWithoutBootingIt() {
        create(PLAIN + "freezeAtStart: true");

        stack.set("vm.started", false).up();

        assertThat(actions()).containsExactly("stop");
    }

    @Test
    void keepsHaFromCuttingAGuestOff() {
        simulator.guests().vm(ID).shutdownTakes(Duration.ofMinutes(4));
        create(SHARED);
        pve.post("/cluster/ha/resources", "sid", "vm:100");

        stack.set("vm.started", false).up();

        assertThat(pve.status(ID)).isEqualTo("stopped");
        assertThat(wasCutOff()).isFalse();
    }

    @Test
    void letsHaCutAGuestOffWhenTheProgramAllowsIt() {
        simulator.guests().vm(ID).ignoresShutdown();
        create(SHARED + "forceStopAfter: 30");
        pve.post("/cluster/ha/resources", "sid", "vm:100");

        stack.set("vm.started", false).up();

        assertThat(timeouts()).containsExactly("30");
        assertThat(pve.status(ID)).isEqualTo("stopped");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    {}                                                   | 60
                    {startup: {downDelaySeconds: 90}}                    | 90
                    {startup: {downDelaySeconds: 90}, forceStopAfter: 5} | 5
                    {disks: {scsi1: {volume: 'LENT', readOnly: true}}}   | 60
                    """)
    void destroysByForceAVmThatWritesOnlyToItsOwnDisks(String properties, String timeout) {
        pve.vm(9999, "scsi0", "shared:1");
        simulator.guests().vm(ID).ignoresShutdown();
        create(properties.replace("LENT", LENT));

        stack.destroy();

        assertThat(timeouts()).containsExactly(timeout);
        assertThat(pve.vmIds()).containsExactly(9999);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void doesNotCutOffTheWriterOfAVolumeThatOutlivesIt(boolean stopByHand) {
        refuseThenDestroy(stack, stopByHand);
    }

    @Test
    @Tag("cli")
    void destroysWithTheStoredForceStopAfterThroughTheCli() {
        refuseThenDestroy(cli(), false);
    }

    @ParameterizedTest
    @CsvSource({"pci, hostpci0, mapping=device", "usb, usb0, mapping=device", "dir, virtiofs0, device"})
    void doesNotCutOffAGuestWithADeviceOfTheHost(String type, String key, String value) {
        pve.mapping(type, "device", List.of("pve1"));
        simulator.guests().vm(ID).ignoresShutdown();
        create(PLAIN + "started: false");
        pve.configure(ID, key, value);
        pve.power(ID, "start");

        assertThat(stack.run("destroy").errors()).contains("may be writing to " + key, "forceStopAfter");

        assertThat(pve.status(ID)).isEqualTo("running");
    }

    private void refuseThenDestroy(Stack target, boolean stopByHand) {
        pve.vm(9999, "scsi0", "shared:1");
        simulator.guests().vm(ID).ignoresShutdown();
        target.resource("vm", "VirtualMachine", "disks: {scsi1: {volume: '" + LENT + "'}}")
                .up("--skip-preview");

        assertThat(target.run("destroy").errors())
                .contains("may be writing to " + LENT, "qm stop 100", "forceStopAfter");
        assertThat(pve.status(ID)).isEqualTo("running");
        assertThat(wasCutOff()).isFalse();

        if (stopByHand) {
            pve.power(ID, "stop");
        } else {
            target.set("vm.forceStopAfter", 10).up("--skip-preview");
        }
        target.destroy();
        assertThat(pve.vmIds()).containsExactly(9999);
    }

    private Stack edit(String property, String yaml) {
        return stack.set("vm." + property, Values.yaml(yaml));
    }

    private List<String> actions() {
        return simulator.requests().matching("POST", ".+/status/.+").stream()
                .map(request -> request.path().replaceFirst(".*/", ""))
                .toList();
    }

    private List<String> timeouts() {
        return simulator.requests().matching("POST", ".+/status/(shutdown|reboot)").stream()
                .map(request -> request.params().get("timeout"))
                .toList();
    }

    private boolean wasCutOff() {
        return simulator.tasks().stream()
                .anyMatch(task -> task.upid().type().equals("qmstop")
                        || task.log().stream().anyMatch(line -> line.contains("SIGTERM")));
    }
}
