package dev.pulumiproxmox.e2e.storage;

import static dev.pulumiproxmox.e2e.harness.Stack.secret;
import static dev.pulumiproxmox.simulator.image.ImageServer.blankQcow2;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.e2e.harness.Values;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An image after its create: more nodes, new versions, drift and import. */
class ImageLifecycleTest extends ImageFixture {
    private static final String NAMED = "local:import/debian.qcow2";

    @Test
    void changingNodesAddsAndRemovesCopiesInPlace() {
        image("{storage: local, nodes: [pve2, pve1]}").up();
        String file = fileId();
        assertThat(holders()).containsExactly("pve1", "pve2");

        simulator.requests().clear();
        assertThat(stack.set("image.nodes", List.of("pve3", "pve2")).up().diff("image"))
                .isEqualTo(Map.of("nodes", "update"));
        assertThat(holders()).containsExactly("pve2", "pve3");
        assertThat(transfers()).hasSize(1);
        stack.assertSettled();

        stack.remove("image.nodes").up();
        assertThat(holders()).isEqualTo(NODES);
        assertThat(fileId()).isEqualTo(file);
        stack.destroy();
        assertThat(holders()).isEmpty();
    }

    @Test
    void fewerNodesOfASharedStorageKeepTheFile() {
        image("").up();
        stack.set("image.nodes", List.of("pve3")).up();

        assertThat(stored("pve3")).isEqualTo(QCOW2);
        stack.assertSettled();
    }

    @Test
    void aNewVersionArrivesBeforeTheOldOneGoes() {
        image("").up();
        simulator.requests().clear();
        image("v2.qcow2", blankQcow2(3), "").up();

        assertThat(simulator.requests().writes()).map(LoggedRequest::method).containsExactly("POST", "DELETE");
        assertThat(pve.volumes("pve1", "shared")).containsExactly(fileId());
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "shared"})
    void aForcedReplacementKeepsItsFile(String storage) {
        image("storage: " + storage).up();
        stack.up("--replace=image");

        assertThat(NODES).allSatisfy(node -> assertThat(stored(node)).isEqualTo(QCOW2));
    }

    @Test
    void anotherFileOfThatNameIsNeverOverwritten() {
        simulator.putFile("pve2", NAMED, blankQcow2(5));
        image("{storage: local, fileName: debian.qcow2}");

        assertThat(stack.preview().warnings()).contains("fileName: node pve2 already has " + NAMED);
        assertThat(stack.failingUp().errors()).contains("fileName: node pve2 already has " + NAMED, "import: " + NAMED);
        assertThat(simulator.requests().writes()).isEmpty();
        assertThat(stack.resources()).isEmpty();
    }

    @Test
    void aFileThatTookOurNameIsNeverDeleted() {
        image("a.iso", new byte[10], "{storage: local, fileName: a.iso}").up();
        simulator.putFile("pve2", "local:iso/a.iso", new byte[20]);

        assertThat(stack.destroy().warnings()).contains("on node pve2 is no longer the file that was stored");
        assertThat(holders()).containsExactly("pve2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"storage: local", "{storage: local, nodes: [pve1, pve2, pve3]}"})
    void aLostCopyComesBack(String properties) {
        image(properties).up();
        pve.delete("/nodes/pve2/storage/local/content/" + fileId());

        assertThat(stack.up("--refresh").op("image")).isEqualTo("update");
        assertThat(holders()).isEqualTo(NODES);
        stack.assertSettled();
    }

    @Test
    void aLostImageComesBackUnderItsName() {
        image("").up();
        String file = fileId();
        pve.delete("/nodes/pve1/storage/shared/content/" + file);

        assertThat(stack.up("--refresh").op("image")).isEqualTo("create");
        assertThat(pve.volumes("pve1", "shared")).containsExactly(file);
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "shared"})
    void anOverwrittenCopyIsRepaired(String storage) {
        image("a.iso", new byte[2048], "storage: " + storage).up();
        simulator.putFile("pve2", fileId(), new byte[20]);
        stack.up("--refresh");

        assertThat(stored("pve2")).hasSize(2048);
        stack.assertSettled();
    }

    @Test
    void aNodeThatWasDownGetsItsCopyLaterAndNeverLosesIt() {
        simulator.nodeDown("pve3");
        image("storage: local").up();
        assertThat(stack.output("image.nodes")).isEqualTo(List.of("pve1", "pve2"));

        simulator.nodeUp("pve3");
        stack.up("--refresh");
        assertThat(holders()).isEqualTo(NODES);

        simulator.nodeDown("pve3");
        assertThat(stack.refresh().warnings()).contains("Node pve3 does not answer");
        assertThat(stack.output("image.nodes")).isEqualTo(NODES);
    }

    @Test
    void aTokenThatMayNotLookNeverSeesTheImageGone() {
        image("").up();
        stack.config("apiToken", secret(simulator.token("blind")));

        assertThat(stack.run("refresh").errors()).contains("Permission check failed (/storage/shared");
        assertThat(stack.resources()).containsExactly("image");
    }

    @Test
    void anImportWritesNothingAndSettlesWithOrWithoutASource() {
        simulator.admin().upload("pve2", "local", "import", "debian.qcow2", QCOW2);

        assertThat(stack.importResource("image", "Image", NAMED).errors()).isEmpty();
        assertThat(stack.state("image").inputs())
                .isEqualTo(Values.yaml("{storage: local, fileName: debian.qcow2, nodes: [pve2]}"));
        assertThat(stack.number("image.sizeMb")).isEqualTo(2048);
        stack.assertSettled();
        stack.set("image.url", mirror.publish("debian.qcow2", QCOW2)).assertSettled();
        stack.remove("image.url").remove("image.nodes").remove("image.storage").assertSettled();
        assertThat(simulator.requests().writes()).isEmpty();
    }

    @Test
    void anImportNamesWhatItCannotTake() {
        simulator.putFile("pve1", "local:iso/a.img", new byte[1]);
        simulator.putFile("pve2", "local:iso/a.img", new byte[2]);

        assertThat(stack.importResource("image", "Image", "a.img").errors()).contains("is not an image's id");
        assertThat(stack.importResource("image", "Image", "local:iso/b.iso").errors())
                .contains("does not exist");
        assertThat(stack.importResource("image", "Image", "local:iso/a.img").errors())
                .contains("have different files");
        assertThat(stack.importResource("image", "Image", "pve2/local:iso/a.img")
                        .errors())
                .isEmpty();
        assertThat(stack.text("image.contentType")).isEqualTo("iso");
        stack.assertSettled();
    }

    @Test
    @Tag("cli")
    void theRealCliUploadsAndImports(@TempDir Path folder) throws IOException {
        simulator.putFile("pve1", "shared:iso/old.iso", new byte[10]);
        Stack cli = cli().resource("image", "Image", "");
        cli.set(
                        "image.source",
                        Map.of(
                                "fn::fileAsset",
                                Files.write(folder.resolve("a.img"), QCOW2).toString()))
                .up();
        assertThat(simulator.volumeBytes("pve1", cli.text("image.fileId"))).isEqualTo(QCOW2);

        assertThat(cli.importResource("old", "Image", "shared:iso/old.iso").errors())
                .isEmpty();
        cli.assertSettled();
    }
}
