package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.pve.Checksum;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes and recognises the names of the files that the provider stores. Each carries a hash of its owner and one of its
 * content, so that no file overwrites another, and a run that was cut short finds its file again. Files outlive releases,
 * so these forms must not change.
 *
 * <p>An owner's hash of 12 digits stands for one resource of one stack. One of 8 digits is that of a URN, which two
 * stacks can share: release 0.1.0 used it, and so does a run under a CLI that gives the stack no id.
 */
public final class FileNames {
    private static final int READABLE_LENGTH = 48;
    private static final int UNIQUE_LENGTH = 12;
    private static final String HASHES = "-([0-9a-f]{8}|[0-9a-f]{12})-([0-9a-f]{12})\\.";
    private static final Pattern SEED = Pattern.compile(".+-seed-vm(\\d{1,9})" + HASHES + "(?:iso|raw)");
    private static final Pattern CLOUD_INIT_DISK = Pattern.compile(".+-cidata" + HASHES + "iso");
    private static final Pattern GENERATED =
            Pattern.compile(".+-(?:image|cidata|seed-vm\\d+)" + HASHES + "(?:tar\\.)?\\w+");

    /** The parts of the file name of a VM's seed. */
    public record Seed(int vmId, String owner, String contentHash) {}

    private FileNames() {}

    /** The hash that stands for this resource in the names of new files. Empty in a stack's first preview. */
    public static Optional<String> owner(Call call) {
        return call.identity()
                .map(identity -> identity.equals(call.urn())
                        ? urnHash(identity)
                        : hash(identity).substring(0, UNIQUE_LENGTH));
    }

    /** Whether the name alone proves that the file was stored for this owner, and not for another stack's. */
    public static boolean provesOwner(String file, String owner) {
        Matcher parts = GENERATED.matcher(file);
        return owner.length() == UNIQUE_LENGTH
                && parts.matches()
                && parts.group(1).equals(owner);
    }

    /**
     * The seed that one VM owns.
     *
     * @param sha256 of the content, in hexadecimal
     * @param extension {@code iso}, or {@code raw} for one that is imported as a disk
     */
    public static String seed(String name, int vmId, String owner, String sha256, String extension) {
        return compose(name, "seed-vm" + vmId, owner, sha256, extension);
    }

    public static String cloudInitDisk(String name, String owner, String sha256) {
        return compose(name, "cidata", owner, sha256, "iso");
    }

    /** @param sha256 of whatever identifies the source */
    static String image(String name, String owner, String sha256, String extension) {
        return compose(name, "image", owner, sha256, extension);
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
        return hash(urn).substring(0, 8);
    }

    private static String hash(String text) {
        return Checksum.sha256(text.getBytes(StandardCharsets.UTF_8)).hex();
    }

    public static String contentHash(String sha256) {
        return sha256.substring(0, 12);
    }

    private static String compose(String name, String kind, String owner, String sha256, String extension) {
        return String.join("-", readable(name), kind, owner, contentHash(sha256)) + "." + extension;
    }

    /**
     * Keeps only the characters that Proxmox accepts. Otherwise it would rename the file without reporting the new
     * name.
     */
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
