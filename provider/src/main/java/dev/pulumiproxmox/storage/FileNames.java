package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.pve.Checksum;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes and recognises the names of the files that the provider stores. Each carries a hash of its resource's URN and one
 * of its content, so that no file overwrites another, and a run that was cut short finds its file again. Files outlive
 * releases, so these forms must not change.
 */
public final class FileNames {
    private static final int READABLE_LENGTH = 48;
    private static final Pattern SEED =
            Pattern.compile(".+-seed-vm(\\d{1,9})-([0-9a-f]{8})-([0-9a-f]{12})\\.(?:iso|raw)");
    private static final Pattern CLOUD_INIT_DISK = Pattern.compile(".+-cidata-[0-9a-f]{8}-[0-9a-f]{12}\\.iso");
    private static final Pattern GENERATED =
            Pattern.compile(".+-(?:image|cidata|seed-vm\\d+)-[0-9a-f]{8}-[0-9a-f]{12}\\.\\w+");

    /** What the name of a VM's seed tells. */
    public record Seed(int vmId, String urnHash, String contentHash) {
        public boolean belongsTo(String urn) {
            return urnHash.equals(FileNames.urnHash(urn));
        }
    }

    private FileNames() {}

    /**
     * The seed that one VM owns.
     *
     * @param sha256 of the content, in hexadecimal
     * @param extension {@code iso}, or {@code raw} for one that is imported as a disk
     */
    public static String seed(String name, int vmId, String urn, String sha256, String extension) {
        return compose(name, "seed-vm" + vmId, urn, sha256, extension);
    }

    public static String cloudInitDisk(String name, String urn, String sha256) {
        return compose(name, "cidata", urn, sha256, "iso");
    }

    /** @param sha256 of whatever identifies the source */
    static String image(String name, String urn, String sha256, String extension) {
        return compose(name, "image", urn, sha256, extension);
    }

    /** Takes a file name or a whole volume id. */
    public static Optional<Seed> parseSeed(String file) {
        Matcher parts = SEED.matcher(file);
        return parts.matches()
                ? Optional.of(new Seed(Integer.parseInt(parts.group(1)), parts.group(2), parts.group(3)))
                : Optional.empty();
    }

    /** Takes a file name or a whole volume id. */
    public static boolean isCloudInitDisk(String file) {
        return CLOUD_INIT_DISK.matcher(file).matches();
    }

    static boolean isGenerated(String file) {
        return GENERATED.matcher(file).matches();
    }

    public static String urnHash(String urn) {
        return Checksum.sha256(urn.getBytes(StandardCharsets.UTF_8)).hex().substring(0, 8);
    }

    public static String contentHash(String sha256) {
        return sha256.substring(0, 12);
    }

    private static String compose(String name, String kind, String urn, String sha256, String extension) {
        return String.join("-", readable(name), kind, urnHash(urn), contentHash(sha256)) + "." + extension;
    }

    /** Only characters that Proxmox keeps: it would rename the file, and not say to what. */
    private static String readable(String name) {
        String plain = Normalizer.normalize(name, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-");
        String cut =
                plain.substring(0, Math.min(plain.length(), READABLE_LENGTH)).replaceAll("^-|-$", "");
        return cut.isEmpty() ? "pulumi" : cut;
    }
}
