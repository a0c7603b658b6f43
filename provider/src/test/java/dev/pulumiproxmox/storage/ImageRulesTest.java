package dev.pulumiproxmox.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.pulumiproxmox.protocol.Changes;
import dev.pulumiproxmox.protocol.model.Problem;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.VolumeId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ImageRulesTest {
    private static final String URL = "https://example.com/a.qcow2";
    private static final String SUM = "ab".repeat(32);
    private static final FileState LIVE =
            FileState.of(VolumeId.file("local", "import", "a.qcow2"), false, Map.of("pve1", 9L, "pve2", 9L), false);
    private static final Props<ImageInputs> BASE = Props.of(new ImageInputs(
            URL, null, null, SUM, null, "a.qcow2", new FilePlacement("local", List.of("pve1", "pve2"))));

    static Stream<Arguments> edits() {
        return Stream.of(
                arguments("checksum", text("SHA256:" + SUM.toUpperCase(Locale.ROOT)), "nothing"),
                arguments("checksum", null, "nothing"),
                arguments("checksum", text("cd".repeat(32)), "update"),
                arguments("url", text(URL + "?v=2"), "update"),
                arguments("url", Value.UNKNOWN, "update"),
                arguments("url", null, "nothing"),
                arguments("fileName", null, "nothing"),
                arguments("fileName", text("b.qcow2"), "create first"),
                arguments("storage", null, "nothing"),
                arguments("storage", text("shared"), "create first"),
                arguments("contentType", text("import"), "nothing"),
                arguments("nodes", Value.Items.ofTexts(List.of("pve2", "pve1", "pve2")), "nothing"),
                arguments("nodes", Value.Items.ofTexts(List.of("pve3")), "update"),
                arguments("nodes", Value.UNKNOWN, "update"),
                arguments("nodes", null, "update"));
    }

    @ParameterizedTest(name = "{0} = {1}: {2}")
    @MethodSource("edits")
    void diffsAgainstBaseline(String property, Value value, String outcome) {
        var path = PropertyPath.of(property);
        Changes expected =
                switch (outcome) {
                    case "nothing" -> Changes.NONE;
                    case "update" -> new Changes(Set.of(path), Set.of(), false);
                    default -> new Changes(Set.of(), Set.of(path), false);
                };
        assertThat(ImageRules.diff(BASE.value(), ImageOutputs.of(LIVE, 1, null, null), BASE.with(path, value)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            url         | https://example.com/a.tar.xz | url: a .tar file is an archive, not an image.
            url         | https://example.com/a.vhdx   | url: Proxmox does not import .vhdx files through its API.
            appliance   | debian-13-standard           | appliance: it excludes url.
            checksum    | sha256:abc                   | checksum: it is not a checksum
            fileName    | noble.img                    | fileName: Proxmox stores a disk image only as .qcow2, .raw or .vmdk.
            fileName    | a.raw                        | fileName: its extension is not that of the image
            contentType | iso                          | fileName: Proxmox stores an ISO only as .iso or .img.
            """)
    void badInputIsRefused(String property, String value, String message) {
        var problems = new Problems();
        ImageRules.check(BASE.with(PropertyPath.of(property), text(value)), problems);
        assertThat(problems.errors())
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .startsWith(message);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            rootfs.tar                          |        | vztmpl | tar
            debian_13.1-2_amd64.tar.zst?x=a.iso |        | vztmpl | tar.zst
            ROOTFS.TAR.XZ                       |        | vztmpl | tar.xz
            rootfs.tgz                          |        | vztmpl | tar.gz
            rootfs.tar.bz2                      |        | vztmpl | tar.bz2
            disk.raw.tar.gz                     | vztmpl | vztmpl | tar.gz
            download                            | vztmpl | vztmpl |
            talos.raw.xz                        |        | import | raw
            """)
    void theNameTellsTheContentAndTheExtension(String name, String declared, String content, String extension) {
        ImageInputs image = fromUrl(name, declared, null);
        assertThat(errors(image)).isEmpty();
        assertThat(image.content()).isEqualTo(content);
        assertThat(image.extension().orElse(null)).isEqualTo(extension);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            disk.raw.tar.gz                     |        |           | For a container's OS template, set contentType to vztmpl
            debian-13-genericcloud-amd64.tar.xz |        |           | url: a .tar file is an archive, not an image.
            rootfs.tar.gz                       | import |           | url: a .tar file is an archive, not an image.
            disk.qcow2                          | vztmpl |           | url: a .qcow2 file is not a container's OS template.
            rootfs.zip                          | vztmpl |           | url: a .zip file is not a container's OS template.
            rootfs.tar.xz                       |        | a.tar.gz  | End the name in .tar.xz.
            rootfs.tgz                          |        | a.tgz     | End the name in .tar.gz.
            download                            |        | a.TAR.GZ  | fileName: Proxmox unpacks an OS template by its extension.
            """)
    void aDoubtfulArchiveIsRefused(String name, String declared, String fileName, String message) {
        assertThat(errors(fromUrl(name, declared, fileName)))
                .singleElement()
                .asString()
                .contains(message);
    }

    @Test
    void anApplianceTakesNoChecksumAndNoOtherContentType() {
        assertThat(errors(new ImageInputs(null, null, "a", SUM, "iso", null, new FilePlacement(null, null))))
                .containsExactlyInAnyOrder(
                        "checksum: the appliance list gives the checksum. Remove it. To fix the version, give appliance with its version.",
                        "contentType: an appliance is a container's OS template. Set it to vztmpl, or remove it.");
    }

    private static ImageInputs fromUrl(String name, String contentType, String fileName) {
        return new ImageInputs(
                "https://example.com/" + name, null, null, null, contentType, fileName, new FilePlacement(null, null));
    }

    private static List<String> errors(ImageInputs image) {
        var problems = new Problems();
        ImageRules.check(Props.of(image), problems);
        return problems.errors().stream().map(Problem::message).toList();
    }

    private static Value text(String value) {
        return new Value.Text(value);
    }
}
