package dev.pulumiproxmox.e2e.storage;

import static dev.pulumiproxmox.simulator.image.ImageServer.blankQcow2;

import com.google.common.hash.Hashing;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** A stack with one Image, named {@code image}, and a mirror to fetch it from. */
abstract class ImageFixture extends ClusterTest {
    static final byte[] QCOW2 = blankQcow2(2);
    static final List<String> NODES = List.of("pve1", "pve2", "pve3");

    final Mirror mirror = new Mirror();

    @AfterEach
    void stopMirror() {
        mirror.close();
    }

    Stack image(String name, byte[] bytes, String moreProperties) {
        return stack.resource("image", "Image", moreProperties).set("image.url", mirror.publish(name, bytes));
    }

    Stack image(String moreProperties) {
        return image("debian.qcow2", QCOW2, moreProperties);
    }

    String fileId() {
        return stack.text("image.fileId");
    }

    byte[] stored(String node) {
        return simulator.volumeBytes(node, fileId());
    }

    /** The nodes whose {@code local} holds any file. */
    List<String> holders() {
        return NODES.stream()
                .filter(node -> !pve.volumes(node, "local").isEmpty())
                .toList();
    }

    List<LoggedRequest> transfers() {
        return simulator.requests().matching("POST", ".+/(upload|download-url)");
    }

    static String sha256(byte[] bytes) {
        return Hashing.sha256().hashBytes(bytes).toString();
    }
}
