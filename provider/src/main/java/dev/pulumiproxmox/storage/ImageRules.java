package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.protocol.Changes;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import java.util.HashSet;
import java.util.Set;

/** Which inputs of an Image are valid, and what a change of them does. It does no I/O. */
final class ImageRules {
    static final PropertyPath URL = PropertyPath.of("url");
    static final PropertyPath SOURCE = PropertyPath.of("source");
    static final PropertyPath CHECKSUM = PropertyPath.of("checksum");
    static final PropertyPath CONTENT_TYPE = PropertyPath.of("contentType");
    static final PropertyPath FILE_NAME = PropertyPath.of("fileName");

    private ImageRules() {}

    static void check(Props<ImageInputs> inputs, Problems problems) {
        ImageInputs image = inputs.value();
        image.placement().check(problems);
        if (inputs.has(URL) && inputs.has(SOURCE)) {
            problems.error(SOURCE, "it excludes url", "Keep one");
        } else if (!hasSource(inputs) && !inputs.has(FILE_NAME)) {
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
        checkKind(inputs.has(URL) ? URL : SOURCE, image.sourceName(), problems);
        if (image.fileName() != null && !inputs.isUnknown(CONTENT_TYPE))
            checkFileName(image, image.fileName(), problems);
    }

    static void reportNoSource(Problems problems) {
        problems.error(URL, "an image needs something to be made from", "Give url or source, or import the file");
    }

    private static void checkKind(PropertyPath path, SourceName name, Problems problems) {
        if (name.isArchive()) {
            problems.error(
                    path,
                    "a ." + name.extension() + " file is an archive, not an image",
                    "Use the publisher's .qcow2, .raw or .img file, or unpack it and give that as source");
        } else if (name.isForeignDisk()) {
            problems.error(
                    path,
                    "Proxmox does not import ." + name.extension() + " files through its API",
                    "Convert it with `qemu-img convert -O qcow2`");
        }
    }

    private static void checkFileName(ImageInputs image, String fileName, Problems problems) {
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
        return inputs.has(URL) || inputs.has(SOURCE);
    }

    /**
     * A property that is removed from the program keeps its live value. Proxmox does not record a file's source, so
     * adding a source to an imported image is not a change.
     */
    static Changes diff(ImageInputs before, FileState live, Props<ImageInputs> inputs) {
        ImageInputs wanted = inputs.value();
        Set<PropertyPath> replaces = new HashSet<>();
        if (inputs.has(CONTENT_TYPE) && !live.file().content().equals(wanted.contentType())) replaces.add(CONTENT_TYPE);
        boolean sameName = live.fileName().equals(wanted.fileName());
        if (inputs.has(FILE_NAME) && !sameName) replaces.add(FILE_NAME);
        if (wanted.placement().movesStorage(inputs, live)) replaces.add(FileLocator.STORAGE);
        Set<PropertyPath> updates = new HashSet<>();
        // Old and new content cannot both exist under one id, so the new content is verified and then overwrites the
        // old.
        (sameName && replaces.isEmpty() ? updates : replaces).addAll(newContent(before, live, inputs));
        boolean keepsNodes = !hasSource(inputs) && !inputs.has(FileLocator.NODES);
        if (!keepsNodes && wanted.placement().changesNodes(inputs, before.placement(), live))
            updates.add(FileLocator.NODES);
        return new Changes(updates, replaces, false);
    }

    /** The properties that ask for different content than the file has. */
    static Set<PropertyPath> newContent(ImageInputs before, FileState live, Props<ImageInputs> inputs) {
        Set<PropertyPath> edited = new HashSet<>();
        if (!hasSource(inputs)) return edited;
        ImageInputs wanted = inputs.value();
        PropertyPath origin = inputs.has(URL) ? URL : SOURCE;
        if (live.isOutdated()) edited.add(origin);
        if (!before.hasSource()) return edited;
        if (inputs.isUnknown(origin) || !wanted.origin().equals(before.origin())) edited.add(origin);
        if (inputs.isUnknown(CHECKSUM)
                || (wanted.checksum() != null && !wanted.expectedChecksum().equals(before.expectedChecksum()))) {
            edited.add(CHECKSUM);
        }
        return edited;
    }
}
