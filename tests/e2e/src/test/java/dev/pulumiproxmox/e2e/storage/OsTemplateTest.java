package dev.pulumiproxmox.e2e.storage;

import static dev.pulumiproxmox.e2e.harness.Stack.secret;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.simulator.SimulatorBuilder;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Images of {@code vztmpl} content: from a URL, a local file and the appliance list. */
class OsTemplateTest extends ImageFixture {
    private static final String FIRST = "debian-13-standard_13.6-1_amd64.tar.zst";
    private static final String SECOND = "debian-13-standard_13.7-1_amd64.tar.zst";
    private static final byte[] OLD = Zstd.compress(tar("old"));
    private static final byte[] NEW = Zstd.compress(tar("the new one"));

    @Override
    protected SimulatorBuilder cluster() {
        return super.cluster()
                .storage(StorageSpec.dir("local", "iso,import,vztmpl"))
                .storage(StorageSpec.dir("shared", "images,vztmpl").shared());
    }

    @BeforeEach
    void listTheFirstVersion() {
        simulator.publishAppliance(FIRST, OLD);
    }

    @ParameterizedTest
    @CsvSource({
        "rootfs.tar.zst, true, '', tar.zst, node",
        "rootfs.tzst, true, '', tar.zst, node",
        "rootfs.tar, true, '', tar, node",
        "rootfs.tar.zst, false, '', tar.zst, node provider",
        "download, true, 'contentType: vztmpl', tar.zst, provider",
        "download, true, 'fileName: mine.tar.zst', tar.zst, provider"
    })
    void anArchiveIsStoredAsItIsPublished(
            String name, boolean checked, String more, String extension, String fetchers) {
        byte[] bytes = extension.equals("tar") ? tar("plain") : OLD;
        image(name, bytes, more);
        if (checked) stack.set("image.checksum", sha256(bytes));
        stack.up();

        assertThat(pve.volumes("pve1", "shared")).containsExactly(fileId());
        assertThat(fileId()).startsWith("shared:vztmpl/").endsWith("." + extension);
        assertThat(stored("pve1")).isEqualTo(bytes);
        assertThat(stack.text("image.contentType")).isEqualTo("vztmpl");
        assertThat(stack.number("image.sizeMb")).isEqualTo(1);
        assertThat(String.join(" ", mirror.fetchers)).isEqualTo(fetchers);
        stack.assertSettled();
        stack.destroy();
        assertThat(allVolumes()).isEmpty();
    }

    @Test
    void aLocalArchiveIsUploadedAndCanBeImported(@TempDir Path folder) throws IOException {
        Path file = Files.write(folder.resolve("rootfs.tar.zst"), OLD);
        stack.resource("image", "Image", "storage: local")
                .set("image.source", Map.of("fn::fileAsset", file.toString()))
                .up();
        assertThat(NODES).allSatisfy(node -> assertThat(stored(node)).isEqualTo(OLD));

        Stack other = newStack();
        other.importResource("found", "Image", fileId());
        other.assertSettled();
        other.set("found.appliance", "no-longer-listed").assertSettled();
        assertThat(other.text("found.contentType")).isEqualTo("vztmpl");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            rootfs.tar.xz | <html>Sign in | url: it is a web page, not an image.
            rootfs.tar.xz |               | url: its name says tar.xz, but the image's bytes are tar.zst.
            download      | plain text    | url: it is not a tar archive
            """)
    void whatProxmoxCouldNotUnpackIsNotStored(String name, String text, String message) {
        image(name, text == null ? OLD : text.getBytes(UTF_8), "contentType: vztmpl");

        assertThat(stack.failingUp().errors()).contains(message);
        assertThat(allVolumes()).isEmpty();
    }

    @Test
    void anApplianceKeepsItsVersionUntilTheProgramAsksForAnother() {
        appliance("{storage: local, nodes: [pve1]}").up();
        String first = fileId();
        simulator.publishAppliance(SECOND, NEW);
        stack.assertSettled();

        stack.set("image.nodes", List.of("pve1", "pve2")).up();
        assertThat(stored("pve2")).isEqualTo(OLD);
        assertThat(stack.text("image.applianceFile")).isEqualTo(FIRST);
        stack.set("image.appliance", FIRST).assertSettled();

        stack.set("image.appliance", SECOND).up();
        assertThat(stored("pve1")).isEqualTo(NEW);
        assertThat(pve.volumes("pve1", "local")).containsExactly(fileId()).doesNotContain(first);
        stack.set("image.appliance", "debian-13-standard").assertSettled();
    }

    @Test
    void aForcedReplacementTakesTheListedVersion() {
        appliance("").up();
        simulator.publishAppliance(SECOND, NEW);

        stack.up("--replace=image");

        assertThat(stored("pve1")).isEqualTo(NEW);
        assertThat(pve.volumes("pve1", "shared")).containsExactly(fileId());
    }

    @Test
    void anotherVersionIsWrittenOverADeclaredName() {
        appliance("fileName: debian.tar.zst").up();
        simulator.publishAppliance(SECOND, NEW);

        stack.set("image.appliance", SECOND).up();

        assertThat(stored("pve1")).isEqualTo(NEW);
        assertThat(stack.text("image.applianceFile")).isEqualTo(SECOND);
        stack.assertSettled();
    }

    @Test
    void theAdministratorsCopyAndAnotherStacksAreLeftAlone() {
        String theirs = "shared:vztmpl/" + FIRST;
        simulator.putFile("pve1", theirs, OLD);
        Stack other = newStack().resource("image", "Image", "appliance: debian-13-standard");
        other.up();

        appliance("").up();
        stack.destroy();

        assertThat(pve.volumes("pve1", "shared")).containsExactlyInAnyOrder(theirs, other.text("image.fileId"));
    }

    @Test
    void theFileOfAKilledRunIsClearedAlthoughTheListHasChanged() {
        appliance("");
        upKilledBeforeSaving(stack, "image");
        simulator.publishAppliance(SECOND, NEW);

        stack.up();
        assertThat(stored("pve1")).isEqualTo(NEW);
        stack.destroy();

        assertThat(allVolumes()).isEmpty();
    }

    @Test
    void aTokenWithoutNetworkAccessUploadsTheAppliance() {
        stack.env("PROXMOX_VE_API_TOKEN", simulator.token("store", "/storage", "PVEDatastoreAdmin"));

        appliance("").up();

        assertThat(stored("pve1")).isEqualTo(OLD);
    }

    @Test
    void aSecretApplianceStaysSecret() {
        appliance("").set("image.appliance", secret("debian-13-standard")).up();
        stack.refresh();

        assertThat(stack.storedState()).doesNotContain("debian-13");
        assertThat(simulator.tasks().toString()).doesNotContain("debian-13");
    }

    @Test
    void thePreviewRefusesWhatTheListContradicts() {
        assertThat(appliance("fileName: debian.tar.gz").failingPreview().errors())
                .contains("End the name in .tar.zst.");
        assertThat(stack.set("image.appliance", "debian-13-standart")
                        .failingPreview()
                        .errors())
                .contains("Did you mean \"debian-13-standard\"?");
    }

    private Stack appliance(String moreProperties) {
        return stack.resource("image", "Image", moreProperties).set("image.appliance", "debian-13-standard");
    }

    /** Only the name and the magic number of a tar header. */
    private static byte[] tar(String name) {
        return (name + "\0".repeat(257 - name.length()) + "ustar" + "\0".repeat(1274)).getBytes(UTF_8);
    }
}
