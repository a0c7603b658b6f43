package dev.pulumiproxmox.e2e.storage;

import static dev.pulumiproxmox.simulator.image.ImageServer.blankQcow2;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.EngineStack;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file belongs to one resource of one stack, and a delete takes nothing that another entry of state needs. */
class FileOwnershipTest extends ImageFixture {
    @ParameterizedTest
    @ValueSource(strings = {"local", "shared"})
    void aPendingDeleteSparesTheLiveFile(String storage) {
        image("storage: " + storage).up();
        String first = fileId();
        stack.resource("vm", "VirtualMachine", "{node: pve1, description: '${image.fileId}'}");
        simulator.faults().task("qmcreate").times(2).fails("out of luck");
        stack.set("image.url", mirror.publish("b.qcow2", blankQcow2(3))).failingUp();
        stack.set("image.url", mirror.url("debian.qcow2")).failingUp();
        assertThat(stack.states("image")).hasSize(3);

        stack.up();

        assertThat(NODES)
                .allSatisfy(node -> assertThat(pve.volumes(node, storage)).containsExactly(first));
        stack.assertSettled();
    }

    @Test
    void aPendingDeleteThatReachesTheOldProviderSparesItsSuccessor() {
        image("").up();
        stack.resource("vm", "VirtualMachine", "{node: pve1, description: '${image.fileId}'}");
        simulator.faults().task("qmcreate").fails("out of luck");
        stack.set("image.url", mirror.publish("b.qcow2", blankQcow2(3))).failingUp();

        stack.upgradeProvider();
        stack.up();

        assertThat(pve.volumes("pve1", "shared")).containsExactly(fileId());
    }

    @Test
    void stacksOfOneNameShareNoFile() {
        Stack other = newStack();
        for (Stack each : List.of(stack, other)) {
            each.resource("image", "Image", "url: " + mirror.publish("a.qcow2", QCOW2))
                    .resource("seed", "CloudInitDisk", "user: ops")
                    .resource("vm", "VirtualMachine", "cloudInit: {user: ops, delivery: cdrom}");
        }
        stack.up();
        stack.renameStack("prod");
        List<String> before = allVolumes();

        other.up();
        assertThat(allVolumes()).hasSize(2 * before.size());
        other.destroy();

        assertThat(allVolumes()).isEqualTo(before);
        stack.assertSettled();
        stack.destroy();
        assertThat(allVolumes()).isEmpty();
    }

    @Test
    void aSecondStackNeitherTakesNorDeletesADeclaredName() {
        image("fileName: a.qcow2").up();
        Stack other =
                newStack().resource("image", "Image", "{fileName: a.qcow2, url: '" + mirror.url("debian.qcow2") + "'}");

        assertThat(other.failingUp().errors()).contains("already has shared:import/a.qcow2");
        other.destroy();

        assertThat(stored("pve1")).isEqualTo(QCOW2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void twoImagesOfOneNameAreRefusedInPreview(boolean firstExists) {
        image("fileName: a.qcow2");
        if (firstExists) stack.up();
        stack.resource(
                "another", "Image", "{fileName: a.qcow2, url: '" + mirror.publish("b.qcow2", blankQcow2(3)) + "'}");

        assertThat(stack.failingPreview().errors())
                .contains("\"image\"", "\"another\"", "both name shared:import/a.qcow2");
        stack.failingUp("--skip-preview");

        assertThat(transfers()).hasSize(1);
    }

    @Test
    void oneNameMayStandForDifferentFilesOnDifferentNodes() {
        image("{fileName: a.qcow2, storage: local, nodes: [pve1]}")
                .resource("another", "Image", "{fileName: a.qcow2, storage: local, nodes: [pve2]}")
                .set("another.url", mirror.publish("b.qcow2", blankQcow2(3)))
                .up();

        assertThat(stack.set("another.nodes", List.of("pve1", "pve2"))
                        .failingPreview()
                        .errors())
                .contains("both name pve1/local:import/a.qcow2");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatAKilledRunLeftIsCleared(boolean replacing) {
        image("");
        if (replacing) stack.up();
        stack.set("image.url", mirror.publish("b.qcow2", QCOW2));
        assertThat(upKilledAfter(stack, 1, LoggedRequest::isWrite)).isTrue();

        stack.set("image.url", mirror.publish("c.qcow2", QCOW2)).up();
        if (replacing) assertThat(pve.volumes("pve1", "shared")).containsExactly(fileId());
        stack.destroy();

        assertThat(allVolumes()).isEmpty();
    }

    @Test
    void withoutAStackIdOnlyWhatStateNamesIsDeleted() {
        EngineStack other = newStack();
        other.useOldCli();
        other.resource("image", "Image", "url: " + mirror.publish("b.qcow2", QCOW2))
                .up();
        stack.useOldCli();
        image("").up();

        image("c.qcow2", QCOW2, "").up();
        stack.destroy();

        assertThat(pve.volumes("pve1", "shared")).containsExactly(other.text("image.fileId"));
    }
}
