package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.FileAsset;
import dev.pulumiproxmox.protocol.model.Inline;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.Appliance;
import dev.pulumiproxmox.pve.Checksum;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Doc("A disk image, an installer ISO or a container's OS template on a storage, from a URL, a local file or Proxmox's "
        + "appliance list. Stock images work as published: `.img` "
        + "names, and `.gz`, `.xz`, `.zst` and `.bz2` files. Replacing an image never replaces the guests that were made "
        + "from it. To import one, give its file id, such as `local:import/debian.qcow2`, or `pve1/` and the file id "
        + "for one node's copy.")
@Example(
        """
        resources:
          debian:
            type: proxmox:Image
            properties:
              url: https://cloud.debian.org/images/cloud/bookworm/latest/debian-12-genericcloud-amd64.qcow2
          server:
            type: proxmox:VirtualMachine
            properties:
              disks:
                scsi0: { storage: local-lvm, fileId: "${debian.fileId}" }
        """)
public record ImageInputs(
        @Doc("Where to download the image. The nodes fetch it themselves where they can; the provider fetches and "
                        + "uploads it if it must be unpacked, if the URL is secret, or if the token lacks Sys.AccessNetwork. "
                        + "Excludes `source` and `appliance`.")
                @Matches(
                        value = "(?i)https?://[^\\s/?#]+(?:[/?#]\\S*)?",
                        fix = "Use an http or https URL, with %20 for a space")
                @Nullable
                String url,
        @Doc("A file on the machine that runs Pulumi, to upload. Excludes `url` and `appliance`.") @Nullable
                FileAsset source,
        @Doc(
                        "A container template from Proxmox's appliance list, as `pveam available` prints it, or without the version: "
                                + "`debian-13-standard`. The version that is listed when the image is created stays until you ask for "
                                + "another. Excludes `url`, `source` and `checksum`.")
                @Matches(
                        value = "\\s*\\w[\\w.+~:-]*\\s*",
                        fix = "Use a name from `pveam available`, such as debian-13-standard")
                @Nullable
                String appliance,
        @Doc(
                        "The checksum of the file as published, before any unpacking: `sha256:` and the digits, or the digits "
                                + "alone. MD5, SHA-1, SHA-224, SHA-384 and SHA-512 work too. A new checksum fetches the image again.")
                @Nullable
                String checksum,
        @Doc(
                        "`import` for a disk image, `iso` for what goes in a CD-ROM drive, `vztmpl` for a container's OS template. "
                                + "Default: `iso` for an `.iso`, `vztmpl` for an appliance or a tar archive, else `import`.")
                @OneOf(
                        name = "ImageContentType",
                        values = {"import", "iso", "vztmpl"})
                @Nullable
                String contentType,
        @Doc(
                        "The file's name on the storage. Default: a name that no other file has, so that a new image arrives before "
                                + "the old one goes. Under a declared name a new image is checked and then written over the old one. "
                                + "A file that this resource did not store is never overwritten.")
                @Matches(
                        value = "(?!.*\\.\\.)\\w[\\w.-]{0,199}",
                        fix = "Use at most 200 letters, digits, hyphens, underscores and single dots")
                @Nullable
                String fileName,
        @Inline FilePlacement placement) {

    /** An imported image has no source. */
    boolean hasSource() {
        return url != null || source != null || appliance != null;
    }

    /** With the URL and the checksum that the appliance list gives. */
    ImageInputs from(@Nullable Appliance listed) {
        return listed == null
                ? this
                : new ImageInputs(listed.url(), null, appliance, listed.checksum(), contentType, fileName, placement);
    }

    /** The property that names the source. */
    PropertyPath originPath() {
        return appliance != null ? ImageRules.APPLIANCE : url != null ? ImageRules.URL : ImageRules.SOURCE;
    }

    Optional<Checksum> expectedChecksum() {
        return Optional.ofNullable(checksum).flatMap(Checksum::parse);
    }

    /** The format and compression that the source's name indicates. */
    SourceName sourceName() {
        if (url != null) return SourceName.ofUrl(url);
        if (source != null && source.uri() != null && !source.uri().isEmpty()) return SourceName.ofUrl(source.uri());
        return SourceName.of(source == null ? "" : Objects.requireNonNullElse(source.path(), ""));
    }

    String content() {
        if (contentType != null) return contentType;
        if (appliance != null) return "vztmpl";
        SourceName telling = fileName != null ? SourceName.of(fileName) : sourceName();
        if (telling.tarFormat().isPresent() && !sourceName().wrapsDisk()) return "vztmpl";
        return telling.extension().equals("iso") ? "iso" : "import";
    }

    /** The extension to store it under; empty if only its content shows the format. */
    Optional<String> extension() {
        if (fileName != null) return Optional.of(SourceName.of(fileName).storedExtension());
        if (content().equals("iso")) return Optional.of("iso");
        return content().equals("vztmpl")
                ? sourceName().tarFormat()
                : sourceName().diskFormat();
    }

    String generatedName(String name, String owner, String extension) {
        String identity =
                origin() + "\n" + expectedChecksum().map(Checksum::toString).orElse("");
        return FileNames.image(
                name,
                owner,
                Checksum.sha256(identity.getBytes(StandardCharsets.UTF_8)).hex(),
                extension);
    }

    /** An asset is identified by its content alone, because the engine does not pass its path to Diff. */
    String origin() {
        Stream<@Nullable String> candidates = source == null
                ? Stream.of(url, appliance)
                : Stream.of(source.hash(), source.path(), source.uri(), source.text());
        return candidates
                .filter(text -> text != null && !text.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** Without the URL, which may be secret. */
    @Override
    public String toString() {
        return "ImageInputs";
    }
}
