package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pulumiproxmox.e2e.harness.CliStack;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Values;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What keeps a VM safe depends on the order of the engine's calls, so these paths run on the real CLI. */
@Tag("cli")
class ReplacementThroughCliTest extends VmTest {
    @Test
    void theMarkerOutlastsItsCreateAndGoesWhenThePluginCloses() {
        CliStack cli = cli();
        cli.resource("vm", "VirtualMachine", "{description: {'fn::secret': opensesame}}")
                .resource("later", "VirtualMachine", "{description: '${vm.uuid}', started: false}");
        ((ObjectNode) cli.program().get("resources"))
                .set("read", Values.yaml("{type: 'proxmox:VirtualMachine', get: {id: '${vm.id}'}}"));

        cli.up("--skip-preview");

        assertThat(simulator.requests().writes().stream().map(request -> request.method() + " " + request.path()))
                .as("the first VM's marker goes only after the second VM was made")
                .filteredOn(request -> request.matches(".*/qemu(/100/config)?"))
                .hasSize(3)
                .last()
                .asString()
                .endsWith("/100/config");
        assertThat(config()).containsEntry("description", "opensesame");
        assertThat(cli.storedState()).doesNotContain("opensesame");
    }

    @Test
    void aVmGoesFirstOnlyForAPossibleSuccessorAndItsDependantStays() {
        CliStack cli = cli();
        cli.resource("first", "VirtualMachine", "{vmId: 200, memory: {sizeMb: 300}, networks: {net0: {}}}")
                .option("first", "replaceOnChanges", List.of("description"))
                .resource("vm", "VirtualMachine", "{vmId: '${first.memory.sizeMb}'}")
                .up("--skip-preview");
        simulator.requests().clear();

        cli.set("first.description", "2").set("first.networks.net0.bridge", "vmbr9");
        assertThat(cli.failingUp("--skip-preview").errors()).contains("has no bridge");
        assertNoWrite();

        Run run = cli.remove("first.networks.net0.bridge").up("--skip-preview", "--refresh");
        assertThat(run.changes()).containsExactly("delete-replaced first", "replace first", "create-replacement first");

        cli.destroy("--run-program");
        assertThat(pve.vmIds()).isEmpty();
    }

    @Test
    void aVmOutlivesASuccessorThatFailedAlsoWhenTheRunGoesOn() {
        CliStack cli = cli();
        cli.resource("vm", "VirtualMachine", PLAIN).up("--skip-preview");
        simulator.faults().task("qmstart").fails("no memory");

        cli.set("vm.vmId", 200).failingUp("--skip-preview", "--continue-on-error");

        assertThat(pve.vmIds()).containsExactly(ID, 200);
        cli.up("--skip-preview");
        assertThat(pve.vmIds()).containsExactly(200);

        simulator.faults().task("qmstart").fails("no memory");
        cli.rename("vm", "web").set("web.vmId", 300).failingUp("--skip-preview", "--continue-on-error");
        assertThat(pve.vmIds()).as("also under a new name").containsExactly(200, 300);
    }
}
