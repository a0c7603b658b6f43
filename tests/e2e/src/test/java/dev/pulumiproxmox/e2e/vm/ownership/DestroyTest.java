package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A destroy takes a VM in any state of power. */
class DestroyTest extends VmTest {
    @Test
    void takesAPausedVm() {
        create(PLAIN + "freezeAtStart: true");

        stack.destroy();

        assertThat(pve.vmIds()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"true, stop", "false, start"})
    void takesAVmWhosePowerChangesAfterItWasListed(boolean started, String byHand) {
        create(PLAIN + "cloudInit: {user: alice}\nstarted: " + started);
        var switched = new AtomicBoolean();
        simulator.requests().listen(request -> {
            if (request.path().matches("/nodes/[^/]+/qemu") && !switched.getAndSet(true)) {
                pve.power(ID, byHand);
            }
        });

        stack.destroy();

        assertThat(switched).isTrue();
        assertThat(pve.vmIds()).isEmpty();
        assertThat(allVolumes()).isEmpty();
    }
}
