package dev.pulumiproxmox.storage;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The format and compression that the end of a file's name indicates, as in {@code talos.raw.xz}.
 *
 * @param extension in lower case, without that of the compression; may be empty
 * @param wrapsDisk whether it is a tar archive that is named like one of a VM's disk
 */
record SourceName(String extension, @Nullable Compression compression, boolean wrapsDisk) {
    /** The second form is that of Debian's cloud images. */
    private static final Pattern DISK_IN_TAR = Pattern.compile(
            "(.*\\.(raw|img|qcow2|vmdk|vhd|iso)|debian-\\w+-(generic|genericcloud|nocloud|azure|ec2)-.*)\\.tar(\\.\\w+)?");

    static SourceName ofUrl(String url) {
        return of(url.replaceFirst("[?#].*", "").replaceFirst("^[^/]*//[^/]*", ""));
    }

    static SourceName of(String path) {
        String name = path.replaceFirst("(?s).*[/\\\\]", "")
                .toLowerCase(Locale.ROOT)
                .replaceFirst("\\.t(gz|xz|zst|bz2)$", ".tar.$1");
        Compression compression = Compression.ofExtension(lastExtension(name)).orElse(null);
        return new SourceName(
                lastExtension(compression == null ? name : name.substring(0, name.lastIndexOf('.'))),
                compression,
                DISK_IN_TAR.matcher(name).matches());
    }

    private static String lastExtension(String name) {
        return name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "";
    }

    /** Empty for {@code .img} too: Ubuntu's is qcow2, OpenWrt's is raw. */
    Optional<String> diskFormat() {
        return switch (extension) {
            case "qcow2", "raw", "vmdk" -> Optional.of(extension);
            case "iso" -> Optional.of("raw");
            default -> Optional.empty();
        };
    }

    /** The whole extension of a tar archive, such as {@code tar.zst}, from which Proxmox learns how to unpack it. */
    Optional<String> tarFormat() {
        return extension.equals("tar") ? Optional.of(tarFormat(compression)) : Optional.empty();
    }

    static String tarFormat(@Nullable Compression packing) {
        return packing == null ? "tar" : "tar." + packing.extension;
    }

    /** The extension of a file on a storage. */
    String storedExtension() {
        return tarFormat().orElse(extension);
    }

    boolean isArchive() {
        return extension.matches("tar|zip|7z|ova|box");
    }

    boolean isForeignDisk() {
        return extension.matches("vhd|vhdx|vdi");
    }
}
