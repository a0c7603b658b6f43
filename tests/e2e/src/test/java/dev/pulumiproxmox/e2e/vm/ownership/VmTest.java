package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Stack;
import java.util.Map;

/** Tests of one VM, which the program calls {@code vm} and which gets the id 100. */
abstract class VmTest extends ClusterTest {
    static final int ID = 100;
    static final String PLAIN = "disks: {scsi0: {storage: local-lvm, size: 10G}}\nnetworks: {net0: {}}\n";

    final Stack declare(String properties) {
        return stack.resource("vm", "VirtualMachine", properties);
    }

    /** Creates the VM, and forgets the requests that did it. */
    final void create(String properties) {
        declare(properties).up("--skip-preview");
        simulator.requests().clear();
    }

    final Map<String, String> config() {
        return pve.config(ID);
    }

    final void assertNoWrite() {
        assertThat(simulator.requests().writes()).isEmpty();
    }
}
