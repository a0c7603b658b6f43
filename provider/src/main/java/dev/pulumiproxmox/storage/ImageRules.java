package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.protocol.Changes;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.pve.Appliance;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which inputs of an Image are valid, and what a change of them does. It does no I/O. */
final class ImageRules {
    static final PropertyPath URL = PropertyPath.of("url");
    static final PropertyPath SOURCE = PropertyPath.of("source");
    static final PropertyPath APPLIANCE = PropertyPath.of("appliance");
    static final PropertyPath CHECKSUM = PropertyPath.of("checksum");
    static final PropertyPath CONTENT_TYPE = PropertyPath.of("contentType");
    static final PropertyPath FILE_NAME = PropertyPath.of("fileName");

    private ImageRules() {}

    static void check(Props<ImageInputs> inputs, Problems problems) {
        ImageInputs image = inputs.value();
        image.placement().check(problems);
        List<PropertyPath> origins = origins(inputs);
        if (origins.size() > 1) {
            problems.error(origins.get(1), "it excludes " + origins.get(0), "Keep one");
        } else if (inputs.has(APPLIANCE)) {
            checkAppliance(inputs, problems);
        } else if (origins.isEmpty() && !inputs.has(FILE_NAME)) {
            // With a file name it may be an imported image, and only Create can find that out.
            reportNoSource(problems);
        }
        if (image.checksum() != null && image.expectedChecksum().isEmpty()) {
            problems.error(
                    CHECKSUM,
                    "it is not a checksum, or its length does not fit its algorithm",
                    "Give sha256: and 64 hexadecimal digits; md5, sha1, sha224, sha384 and sha512 work too");
        }
        if (image.url() != null && hasLogin(image.url()) && !inputs.isSecret(URL)) {
            problems.warning(URL, "it holds a login, which would stand in the state as plain text", "Make it a secret");
        }
        if (origins.size() <= 1 && !inputs.isUnknown(CONTENT_TYPE)) {
            checkKind(image, problems);
            checkFileName(image, problems);
        }
    }

    private static void checkAppliance(Props<ImageInputs> inputs, Problems problems) {
        if (inputs.has(CHECKSUM)) {
            problems.error(
                    CHECKSUM,
                    "the appliance list gives the checksum",
                    "Remove it. To fix the version, give appliance with its version");
        }
        if (inputs.value().contentType() != null && !inputs.value().content().equals("vztmpl")) {
            problems.error(CONTENT_TYPE, "an appliance is a container's OS template", "Set it to vztmpl, or remove it");
        }
    }

    static void reportNoSource(Problems problems) {
        problems.error(
                URL, "an image needs something to be made from", "Give url, source or appliance, or import the file");
    }

    private static void checkKind(ImageInputs image, Problems problems) {
        PropertyPath path = image.originPath();
        SourceName name = image.sourceName();
        if (image.content().equals("vztmpl")) {
            if (name.tarFormat().isEmpty()
                    && (name.isArchive()
                            || name.isForeignDisk()
                            || name.diskFormat().isPresent())) {
                problems.error(
                        path,
                        "a ." + name.extension() + " file is not a container's OS template",
                        "Use a .tar, .tar.gz, .tar.xz, .tar.zst or .tar.bz2 archive of a root file system");
            }
        } else if (name.isArchive()) {
            problems.error(
                    path,
                    "a ." + name.extension() + " file is an archive, not an image",
                    "Use the publisher's .qcow2, .raw or .img file, or unpack it and give that as source"
                            + (name.tarFormat().isPresent()
                                    ? ". For a container's OS template, set contentType to vztmpl"
                                    : ""));
        } else if (name.isForeignDisk()) {
            problems.error(
                    path,
                    "Proxmox does not import ." + name.extension() + " files through its API",
                    "Convert it with `qemu-img convert -O qcow2`");
        }
    }

    static void checkFileName(ImageInputs image, Problems problems) {
        String fileName = image.fileName();
        if (fileName == null) return;
        if (image.content().equals("vztmpl")) {
            Optional<String> format = image.sourceName().tarFormat();
            if (!fileName.matches(".+\\." + format.map(Pattern::quote).orElse("tar(\\.(gz|xz|zst|bz2))?"))) {
                problems.error(
                        FILE_NAME,
                        "Proxmox unpacks an OS template by its extension",
                        "End the name in ."
                                + format.orElse(
                                        "tar, .tar.gz, .tar.xz, .tar.zst or .tar.bz2, as the archive is packed"));
            }
            return;
        }
        if (image.content().equals("iso")) {
            if (!fileName.matches("(?i).+\\.(iso|img)")) {
                problems.error(FILE_NAME, "Proxmox stores an ISO only as .iso or .img", "End the name in .iso");
            }
            return;
        }
        String format = image.sourceName().diskFormat().orElse(null);
        if (!fileName.matches(".+\\.(qcow2|raw|vmdk)")) {
            problems.error(
                    FILE_NAME,
                    "Proxmox stores a disk image only as .qcow2, .raw or .vmdk",
                    "End the name in the image's format (Ubuntu's .img is .qcow2), remove it, or set contentType to iso");
        } else if (format != null && !fileName.endsWith("." + format)) {
            problems.error(
                    FILE_NAME,
                    "its extension is not that of the image, and Proxmox does not convert it",
                    "End the name in ." + format);
        }
    }

    static boolean hasLogin(String url) {
        return url.matches("[^/]*//[^/?#]*@.*");
    }

    static boolean hasSource(Props<ImageInputs> inputs) {
        return !origins(inputs).isEmpty();
    }

    private static List<PropertyPath> origins(Props<ImageInputs> inputs) {
        return Stream.of(URL, SOURCE, APPLIANCE).filter(inputs::has).toList();
    }

    /** The version that is stored, if the program's name for the appliance still fits it. */
    static Optional<Appliance> keptAppliance(ImageOutputs stored, ImageInputs wanted) {
        String name = wanted.appliance();
        return Optional.ofNullable(stored.listed()).filter(listed -> name != null && listed.isCalled(name));
    }

    /**
     * A property that is removed from the program keeps its live value. Proxmox does not record a file's source, so
     * adding a source to an imported image is not a change.
     */
    static Changes diff(ImageInputs before, ImageOutputs stored, Props<ImageInputs> inputs) {
        FileState live = stored.file();
        ImageInputs wanted = inputs.value();
        Set<PropertyPath> replaces = new HashSet<>();
        if (inputs.has(CONTENT_TYPE) && !live.file().content().equals(wanted.contentType())) replaces.add(CONTENT_TYPE);
        boolean sameName = live.fileName().equals(wanted.fileName());
        if (inputs.has(FILE_NAME) && !sameName) replaces.add(FILE_NAME);
        if (wanted.placement().movesStorage(inputs, live)) replaces.add(FileLocator.STORAGE);
        Set<PropertyPath> updates = new HashSet<>();
        // Old and new content cannot both exist under one id, so the new content is verified and then overwrites the
        // old.
        (sameName && replaces.isEmpty() ? updates : replaces).addAll(newContent(before, stored, inputs));
        boolean keepsNodes = !hasSource(inputs) && !inputs.has(FileLocator.NODES);
        if (!keepsNodes && wanted.placement().changesNodes(inputs, before.placement(), live))
            updates.add(FileLocator.NODES);
        return new Changes(updates, replaces, false);
    }

    /** The properties that ask for different content than the file has. */
    static Set<PropertyPath> newContent(ImageInputs before, ImageOutputs stored, Props<ImageInputs> inputs) {
        Set<PropertyPath> edited = new HashSet<>();
        if (!hasSource(inputs)) return edited;
        ImageInputs wanted = inputs.value();
        PropertyPath origin = origins(inputs).get(0);
        if (stored.file().isOutdated()) edited.add(origin);
        if (!before.hasSource() || keptAppliance(stored, wanted).isPresent()) return edited;
        if (inputs.isUnknown(origin) || !wanted.origin().equals(before.origin())) edited.add(origin);
        if (inputs.isUnknown(CHECKSUM)
                || (wanted.checksum() != null && !wanted.expectedChecksum().equals(before.expectedChecksum()))) {
            edited.add(CHECKSUM);
        }
        return edited;
    }
}
