package dev.pulumiproxmox.e2e.storage;

import static dev.pulumiproxmox.simulator.image.ImageServer.blankQcow2;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An image under a declared name, which its successor must share. */
class ImageFileNameTest extends ImageFixture {
    private static final String NAMED = "local:import/debian.qcow2";
    private static final byte[] NEWER = Arrays.copyOf(blankQcow2(3), QCOW2.length + 512);

    @BeforeEach
    void firstImage() {
        image("{storage: local, fileName: debian.qcow2}").up();
        simulator.requests().clear();
    }

    @Test
    void aNewSourceIsWrittenOverTheOldOneWithAdviceOnRebuilding() {
        stack.set("image.url", mirror.publish("v2.qcow2", NEWER));

        assertThat(stack.preview().warnings())
                .contains("fileName: the new image has the same fileId", "replaceOnChanges", "pulumi up --replace");
        assertThat(stack.up().op("image")).isEqualTo("update");

        assertThat(fileId()).isEqualTo(NAMED);
        assertEveryNodeHas(NEWER);
        assertThat(stack.number("image.sizeMb")).isEqualTo(3072);
        assertThat(simulator.requests().matching("DELETE", ".+")).isEmpty();
        assertThat(stack.failingUp("--replace=image").errors()).contains("deleteBeforeReplace");
        stack.assertSettled();
        assertThat(stack.preview().warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theFileStaysUntilItsSuccessorIsVerified(boolean onlyNodesReachTheServer) {
        mirror.hiddenFromProvider = onlyNodesReachTheServer;

        assertThat(stack.set("image.checksum", "a".repeat(64)).failingUp().errors())
                .contains("checksum mismatch");
        assertEveryNodeHas(QCOW2);
        assertThat(stack.remove("image.checksum").preview().changes()).isEmpty();

        stack.set("image.url", mirror.publish("v2.qcow2", NEWER))
                .set("image.checksum", sha256(NEWER))
                .up();
        assertEveryNodeHas(NEWER);
    }

    @Test
    void goingBackAfterAFailureRestoresEveryCopy() {
        simulator.faults().task("imgcopy").fails("no space left on device");
        stack.set("image.url", mirror.publish("v2.qcow2", NEWER)).failingUp();

        stack.set("image.url", mirror.url("debian.qcow2")).up("--refresh");

        assertEveryNodeHas(QCOW2);
        stack.assertSettled();
    }

    @Test
    void aKilledRunIsFinishedByTheNext() {
        stack.set("image.url", mirror.publish("v2.qcow2", NEWER));
        assertThat(upKilledAfter(stack, 1, LoggedRequest::isWrite)).isTrue();

        stack.up();

        assertEveryNodeHas(NEWER);
    }

    @Test
    void aLostUploadIsNotMistakenForTheOldFileOfTheSameSize() {
        simulator.faults().on("POST", ".+/upload").loseRequest();

        stack.set("image.url", mirror.publish("v2.qcow2", blankQcow2(3))).up();

        assertEveryNodeHas(blankQcow2(3));
    }

    @Test
    void aNodeThatIsDownDoesNotKeepTheOldContentUnnoticed() {
        simulator.nodeDown("pve3");
        stack.set("image.url", mirror.publish("v2.qcow2", NEWER));

        assertThat(stack.failingPreview().errors())
                .contains("node pve3 cannot be reached, and would keep the old image");
    }

    private void assertEveryNodeHas(byte[] content) {
        assertThat(NODES).allSatisfy(node -> {
            assertThat(pve.volumes(node, "local")).containsExactly(NAMED);
            assertThat(stored(node)).isEqualTo(content);
        });
    }
}
