package dev.pulumiproxmox.storage;

import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The format and compression that the end of a file's name indicates, as in {@code talos.raw.xz}.
 *
 * @param extension in lower case, without that of the compression; may be empty
 */
record SourceName(String extension, @Nullable Compression compression) {
    static SourceName ofUrl(String url) {
        return of(url.replaceFirst("[?#].*", "").replaceFirst("^[^/]*//[^/]*", ""));
    }

    static SourceName of(String path) {
        String name = path.replaceFirst("(?s).*[/\\\\]", "").toLowerCase(Locale.ROOT);
        Compression compression = Compression.ofExtension(lastExtension(name)).orElse(null);
        return new SourceName(
                lastExtension(compression == null ? name : name.substring(0, name.lastIndexOf('.'))), compression);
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

    boolean isArchive() {
        return extension.matches("tar|tgz|txz|zip|7z|ova|box");
    }

    boolean isForeignDisk() {
        return extension.matches("vhd|vhdx|vdi");
    }
}
