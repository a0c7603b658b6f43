package dev.pulumiproxmox.objects;

import dev.pulumiproxmox.pve.Checksum;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A text at the end of an object's comment, which stays until Pulumi has saved the create. After a kill it tells the next
 * run that the object is this resource's. It is never a diff, and any update clears it.
 */
public record CreationMark(String hash) {
    private static final Pattern TEXT = Pattern.compile(" ?\\(Pulumi is still creating this: ([0-9a-f]{16})\\)");

    /**
     * The mark of one resource.
     *
     * @param identity that of the resource in its stack
     */
    static CreationMark of(String identity) {
        return new CreationMark(
                Checksum.sha256(identity.getBytes(StandardCharsets.UTF_8)).hex().substring(0, 16));
    }

    static Optional<CreationMark> in(@Nullable String comment) {
        Matcher found = TEXT.matcher(Objects.requireNonNullElse(comment, ""));
        return found.find() ? Optional.of(new CreationMark(found.group(1))) : Optional.empty();
    }

    public static String removeFrom(@Nullable String comment) {
        return TEXT.matcher(Objects.requireNonNullElse(comment, "")).replaceAll("");
    }

    String after(@Nullable String comment) {
        return (comment == null ? "" : comment + " ") + "(Pulumi is still creating this: " + hash + ")";
    }
}
