package dev.pulumiproxmox.e2e.storage;

import static dev.pulumiproxmox.e2e.harness.Stack.secret;
import static dev.pulumiproxmox.simulator.image.ImageServer.blankQcow2;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Stack;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** Where an image's bytes come from, and what is made of them. */
class ImageSourceTest extends ImageFixture {
    private static final byte[] RAW = rawDisk();

    @TempDir
    Path folder;

    @Test
    void aUrlIsFetchedOnceByANodeOntoSharedStorage() {
        image("checksum: " + sha256(QCOW2)).up();

        assertThat(fileId()).matches("shared:import/image-image-\\p{XDigit}{12}-\\p{XDigit}{12}\\.qcow2");
        assertThat(stack.output("image.nodes")).isEqualTo(NODES);
        assertThat(stack.number("image.sizeMb")).isEqualTo(2048);
        assertThat(stored("pve3")).isEqualTo(QCOW2);
        assertThat(mirror.fetchers).containsExactly("node");
        stack.assertSettled();
        stack.destroy();
        assertThat(pve.volumes("pve1", "shared")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "noble.img, true, import/.*qcow2, node",
        "openwrt.img, false, import/.*raw, node provider",
        "download, true, import/.*qcow2, provider",
        "disk.RAW, false, import/.*raw, node",
        "installer.iso, false, iso/.*iso, node"
    })
    void stockNamesGetTheExtensionOfTheirBytes(String name, boolean qcow2, String volume, String fetchers) {
        image(name, qcow2 ? QCOW2 : RAW, "").up();

        assertThat(pve.volumes("pve1", "shared")).singleElement().asString().matches("shared:" + volume);
        assertThat(stored("pve1")).isEqualTo(qcow2 ? QCOW2 : RAW);
        assertThat(stack.number("image.sizeMb")).isEqualTo(qcow2 ? 2048 : 1);
        assertThat(String.join(" ", mirror.fetchers)).isEqualTo(fetchers);
        stack.assertSettled();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "xz", "zst", "bz2"})
    void aPackedImageIsFetchedOnceAndUnpackedForEveryNode(String packing) throws IOException {
        byte[] packed = packInTwoStreams(packing, RAW);
        stack.env("TMPDIR", folder.toString());
        image("talos.raw." + packing, packed, "{storage: local, checksum: 'sha256:" + sha256(packed) + "'}")
                .up();

        assertThat(NODES).allSatisfy(node -> assertThat(stored(node)).isEqualTo(RAW));
        assertThat(mirror.fetchers).containsExactly("provider");
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "xz", "zst", "bz2"})
    void aPackedImageThatIsCutShortIsNotStored(String packing) throws IOException {
        byte[] packed = packInTwoStreams(packing, RAW);
        Run run = image("a.raw." + packing, Arrays.copyOf(packed, packed.length - 20), "")
                .failingUp();

        assertThat(run.errors()).contains("url: the image cannot be read");
        assertThat(transfers()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bz2"})
    void aSignatureAfterThePackedImageIsIgnored(String packing) throws IOException {
        var signed = new ByteArrayOutputStream();
        signed.write(packInTwoStreams(packing, RAW));
        signed.write("# fake certificate\nFWx0".getBytes(UTF_8));

        image("openwrt.img." + packing, signed.toByteArray(), "").up();

        assertThat(stored("pve1")).isEqualTo(RAW);
    }

    @Test
    void aDamagedSecondStreamIsNotTakenForASignature() throws IOException {
        byte[] packed = packInTwoStreams("gz", RAW);

        Run run = image("a.raw.gz", Arrays.copyOf(packed, packed.length + (2 << 20)), "")
                .failingUp();

        assertThat(run.errors()).contains("more than 1 MiB of other data follows the packed image");
    }

    @ParameterizedTest
    @CsvSource({"installer.iso, true, 2048", "disk.raw, true, 700", "installer.iso, false, 700", "disk.raw, false, 700"
    })
    void aLoginPageThatANodeWouldDownloadIsNotStored(String name, boolean labelled, int size) {
        byte[] page = Arrays.copyOf(("\uFEFF\n<!-- sso -->\n<html>" + "Sign in ".repeat(300)).getBytes(UTF_8), size);
        image(name, page, "");
        if (labelled) mirror.publishPage(name, page);

        assertThat(stack.failingUp().errors()).contains("url: it is a web page, not an image.");

        assertThat(stack.resources()).isEmpty();
        assertThat(allVolumes()).isEmpty();
        assertThat(transfers()).hasSize(labelled ? 0 : 1);
    }

    @Test
    void anImageThatItsServerCallsAPageIsStored() {
        image("a.iso", RAW, "")
                .set("image.url", mirror.publishPage("a.iso", RAW))
                .up();

        assertThat(stored("pve1")).isEqualTo(RAW);
    }

    @Test
    @Tag("cli")
    void aFileNameNeedsNoLocale() throws IOException {
        // A URI gives the name its bytes, whatever the locale of this test.
        Files.write(Path.of(URI.create(folder.toUri() + "donn%C3%A9es.iso")), RAW);
        Stack cli = cli().env("LANG", null).env("LC_CTYPE", null).env("LC_ALL", "C");

        cli.resource("image", "Image", "")
                .set("image.source", Map.of("fn::fileAsset", folder + "/données.iso"))
                .up("--skip-preview");

        assertThat(simulator.volumeBytes("pve1", cli.text("image.fileId"))).isEqualTo(RAW);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            a.raw.xz  | plain                 | url: its name ends in .xz, but it is not packed so.
            latest    | <!DOCTYPE html><html> | url: it is a web page, not an image.
            latest    | ''                    | url: the file is empty.
            a.qcow2   | plain                 | Image is not in qcow2 format
            """)
    void whatIsNoImageIsRefused(String name, String content, String message) {
        assertThat(image(name, content.getBytes(UTF_8), "").failingUp().errors())
                .contains(message);
        assertThat(stack.resources()).isEmpty();
        assertThat(pve.volumes("pve1", "shared")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"debian.qcow2", "download"})
    void aWrongChecksumOrLinkLeavesNothing(String name) {
        assertThat(image(name, QCOW2, "checksum: " + "a".repeat(64)).failingUp().errors())
                .contains("checksum mismatch", sha256(QCOW2));
        assertThat(stack.set("image.url", mirror.url("no/" + name)).failingUp().errors())
                .contains("404");
        assertThat(stack.resources()).isEmpty();
        assertThat(pve.volumes("pve1", "shared")).isEmpty();
    }

    @Test
    void aLocalFileCountsByItsContent() throws IOException {
        stack.resource("image", "Image", "")
                .set("image.source", asset("a.img", QCOW2))
                .up();
        String first = fileId();
        assertThat(stored("pve1")).isEqualTo(QCOW2);

        assertThat(stack.set("image.source", asset("moved.img", QCOW2)).up().changes())
                .isEmpty();

        assertThat(stack.set("image.source", asset("moved.img", blankQcow2(3)))
                        .up()
                        .op("image"))
                .isEqualTo("replace");
        assertThat(pve.volumes("pve1", "shared")).containsExactly(fileId()).doesNotContain(first);
        assertThat(stack.number("image.sizeMb")).isEqualTo(3072);
    }

    @Test
    void aQcow2FileIsNeverStoredAsRaw() throws IOException {
        Run run = stack.resource("image", "Image", "")
                .set("image.source", asset("a.raw", QCOW2))
                .failingUp();
        assertThat(run.errors()).contains("source: its name says raw, but the image's bytes are qcow2.");
    }

    @Test
    void aTokenThatMayNotMakeNodesDownloadUploadsInstead() {
        stack.config("apiToken", secret(simulator.token("files", "/storage", "PVEDatastoreAdmin")));
        image("").up();

        assertThat(stored("pve1")).isEqualTo(QCOW2);
        assertThat(mirror.fetchers).containsExactly("provider");
    }

    @Test
    void nodesWithoutInternetGetTheImageThroughTheProvider() {
        mirror.hiddenFromNodes = true;
        mirror.breakOff.set(1);
        image("").up();

        assertThat(stored("pve1")).isEqualTo(QCOW2);
        assertThat(mirror.fetchers).startsWith("node").endsWith("provider", "provider");
    }

    @Test
    void aSecretUrlReachesNeitherProxmoxNorTheState() {
        stack.config("headers", secret(Map.of("X-Gate", "for-proxmox-only")));
        String url = mirror.publish("a.qcow2", QCOW2).replace("//", "//me:hunter2@") + "?sig=hunter3";
        Run run = stack.resource("image", "Image", "")
                .set("image.url", secret(url))
                .up();

        assertThat(stack.isSecret("image.fileId")).isTrue();
        assertThat(run + stack.storedState() + simulator.requests().all() + simulator.tasks())
                .doesNotContain("hunter");
        assertThat(stack.storedState()).doesNotContain(stack.text("image.fileName"));
        assertThat(mirror.headers).singleElement().satisfies(headers -> assertThat(headers)
                .containsEntry("Authorization", List.of("Basic bWU6aHVudGVyMg=="))
                .doesNotContainKey("X-gate"));
        stack.assertSettled();
        assertThat(stack.isSecret("image.fileId")).isTrue();
    }

    private Map<String, String> asset(String name, byte[] bytes) throws IOException {
        return Map.of("fn::fileAsset", Files.write(folder.resolve(name), bytes).toString());
    }

    /** Data at both ends of a run of zeros, and zeros last, as on a real disk. */
    private static byte[] rawDisk() {
        byte[] disk = new byte[1 << 20];
        var random = new Random(1);
        for (int i = 0; i < 2_000; i++) disk[i % 2 * 600_000 + random.nextInt(50_000)] = (byte) i;
        return disk;
    }

    private static byte[] packInTwoStreams(String packing, byte[] bytes) throws IOException {
        var packed = new ByteArrayOutputStream();
        // As pzstd does, begin with a frame that holds no data.
        if (packing.equals("zst")) packed.write(new byte[] {0x50, 0x2a, 0x4d, 0x18, 0, 0, 0, 0});
        for (int half = 0; half < 2; half++) {
            try (OutputStream out =
                    switch (packing) {
                        case "gz" -> new GZIPOutputStream(packed);
                        case "xz" -> new XZOutputStream(packed, new LZMA2Options(1));
                        case "zst" -> new ZstdOutputStream(packed).setLong(25);
                        default -> new BZip2CompressorOutputStream(packed);
                    }) {
                out.write(bytes, half * bytes.length / 2, bytes.length / 2);
            }
        }
        return packed.toByteArray();
    }
}
