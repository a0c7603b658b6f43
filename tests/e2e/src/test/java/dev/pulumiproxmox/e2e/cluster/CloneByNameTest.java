package dev.pulumiproxmox.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Among several of one name, a clone copies the template, whichever of them this run makes. */
class CloneByNameTest extends ClusterTest {
    private static final String RUNNING = "{name: ubuntu, vmId: 200, disks: {scsi0: {size: 1G}}}";
    private static final String TEMPLATE = "{name: ubuntu, vmId: 9000, template: true, disks: {scsi0: {size: 10G}}}";

    @Test
    void takesAnExistingTemplateOverAVmOfThisRun() {
        pve.template(9000, "name", "ubuntu");
        stack.resource("running", "VirtualMachine", RUNNING);
        addClone("cloneFrom: {name: ubuntu}", "running");

        stack.up();

        assertThat(sources()).containsExactly("9000");
    }

    @Test
    void checksTheCloneAgainstThatTemplateInThePreview() {
        pve.template(9000, "name", "ubuntu");
        stack.resource("running", "VirtualMachine", RUNNING);
        addClone("{cloneFrom: {name: ubuntu}, disks: {scsi0: {size: 2G}}}", "running");

        assertThat(stack.failingPreview().errors()).contains("cannot shrink scsi0 from 10G to 2G");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void takesTheTemplateWhenThisRunMakesBoth(boolean templateFirst) {
        stack.resource("first", "VirtualMachine", templateFirst ? TEMPLATE : RUNNING)
                .resource("second", "VirtualMachine", templateFirst ? RUNNING : TEMPLATE)
                .option("second", "dependsOn", List.of("${first}"));
        addClone("cloneFrom: {name: Ubuntu, full: false}", "second");

        stack.up();

        assertThat(sources()).containsExactly("9000");
    }

    @Test
    void takesAVmOfThisRunWhenThereIsNoTemplate() {
        stack.resource("running", "VirtualMachine", RUNNING);
        addClone("cloneFrom: {name: ubuntu}", "running");

        stack.up();

        assertThat(sources()).containsExactly("200");
    }

    private void addClone(String properties, String after) {
        stack.resource("clone", "VirtualMachine", properties).option("clone", "dependsOn", List.of("${" + after + "}"));
    }

    private List<String> sources() {
        return simulator.requests().matching("POST", ".+/clone").stream()
                .map(request -> request.path().replaceAll(".*/qemu/|/clone", ""))
                .toList();
    }
}
