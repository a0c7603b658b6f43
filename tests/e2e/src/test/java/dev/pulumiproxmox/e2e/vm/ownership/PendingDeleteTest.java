package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import org.junit.jupiter.api.Test;

/** A replaced VM that could not be destroyed waits in state, under the URN of its successor. */
class PendingDeleteTest extends ClusterTest {
    @Test
    void aRefreshDoesNotMakeItTheVmThatIsReplaced() {
        stack.resource("vm", "VirtualMachine", "vmId: 300").up();
        simulator.faults().task("qmdestroy").fails("storage is busy");
        stack.set("vm.vmId", 301).failingUp();
        Object uuid = stack.output("vm.uuid");

        stack.option("vm", "deleteBeforeReplace", true).up("--replace=vm", "--refresh", "--parallel=1");

        assertThat(pve.vmIds()).containsExactly(301);
        assertThat(stack.output("vm.uuid")).isNotEqualTo(uuid);
        stack.assertSettled();
    }
}
