package dev.pulumiproxmox.simulator.storage;

import dev.pulumiproxmox.simulator.core.ApiError;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the part of a volume id after the colon says.
 *
 * @param text all of it, with the base that a linked clone names
 * @param key what tells volumes of a storage apart, which is the text without that base
 * @param owner the VM that a disk is named for, else 0
 * @param base the key of the base image, if the text names one
 */
public record VolumeName(
        String text, String key, String content, String name, int owner, @Nullable String base, String format) {
    private static final Pattern IMAGE_FILE =
            Pattern.compile("(?:(\\d+/\\S+)/)?((\\d{1,9})/([^/\\s]+\\.(raw|qcow2|vmdk|subvol)))");
    private static final Pattern BLOCK_DEVICE =
            Pattern.compile("(?:(base(?:vol)?-\\d+-\\S+)/)?((?:vm|base|subvol|basevol)-(\\d{1,9})-\\S+)");
    private static final Pattern OTHER_FILE = Pattern.compile("iso/[^/]+\\.(?i:iso|img)"
            + "|import/[\\w .+=-]+\\.(ova|ovf|qcow2|raw|vmdk)|vztmpl/[^/]+\\.tar(\\.(gz|xz|zst|bz2))?|snippets/[^/]+");

    private static final Pattern LUN = Pattern.compile("\\d+\\.\\d+\\.\\d+\\.([^/\\s]+)");
    private static final Pattern RANDOM_NAME = Pattern.compile("pm-[\\da-f]{8}_(\\d{1,9})");

    public static VolumeName parse(StorageType type, String text) {
        if (type.isDirectory()) {
            return parseFile(text);
        }
        String unreadable = "unable to parse " + type.noun() + " volume name '" + text + "'";
        if (type.layout() == StorageType.Layout.LUNS) {
            var lun = LUN.matcher(text);
            ApiError.failIf(!lun.matches(), unreadable);
            return new VolumeName(text, text, "images", lun.group(1), 0, null, "raw");
        }
        var random = RANDOM_NAME.matcher(text);
        if (type.layout() == StorageType.Layout.RANDOM_NAMES && random.matches()) {
            return new VolumeName(text, text, "images", text, Integer.parseInt(random.group(1)), null, "raw");
        }
        var device = BLOCK_DEVICE.matcher(text);
        ApiError.failIf(!device.matches() || (device.group(1) != null && !type.clonesNameBase()), unreadable);
        String name = device.group(2);
        boolean isFolder = name.matches("(sub|base)vol-.*");
        ApiError.failIf(isFolder && type != StorageType.ZFSPOOL, unreadable);
        return new VolumeName(
                text,
                name,
                "images",
                name,
                Integer.parseInt(device.group(3)),
                device.group(1),
                isFolder ? "subvol" : "raw");
    }

    private static VolumeName parseFile(String text) {
        var image = IMAGE_FILE.matcher(text);
        if (image.matches()) {
            int owner = Integer.parseInt(image.group(3));
            return new VolumeName(
                    text, image.group(2), "images", image.group(4), owner, image.group(1), image.group(5));
        }
        ApiError.failIf(!OTHER_FILE.matcher(text).matches(), "unable to parse directory volume name '" + text + "'");
        String content = text.substring(0, text.indexOf('/'));
        String format = content.equals("import") ? text.substring(text.lastIndexOf('.') + 1) : "raw";
        return new VolumeName(text, text, content, text.substring(content.length() + 1), 0, null, format);
    }

    public boolean isBase() {
        return owner != 0 && name.matches("base(vol)?-.*");
    }

    public boolean isImage() {
        return content.equals("images");
    }
}
