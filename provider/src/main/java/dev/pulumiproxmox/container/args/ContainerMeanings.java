package dev.pulumiproxmox.container.args;

import dev.pulumiproxmox.settings.Meaning;

/** The forms and {@link Meaning}s that only the settings of a container have. */
public final class ContainerMeanings {
    /** An absolute path with no . or .. in it, nothing that would end an option of a property string, and only ASCII. */
    static final String PATH = "(?!.*/\\.\\.?(/|$))/[\\p{Print}&&[^,=]]*";

    private ContainerMeanings() {}

    /** A folder, with or without a slash at its end. */
    public record Folder() implements Meaning.Normalized {
        @Override
        public String canonical(String text) {
            return text.replaceAll("/+", "/").replaceFirst("(?<=.)/$", "");
        }
    }
}
