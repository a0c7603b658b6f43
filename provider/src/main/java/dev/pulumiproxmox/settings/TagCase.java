package dev.pulumiproxmox.settings;

import org.jspecify.annotations.Nullable;

/** Whether the letter case of tags counts, which the datacenter's {@code tag-style} decides. */
public final class TagCase {
    /**
     * If the case counts, a guest's configuration holds this extra key. State then remembers it for Diff, which sends no
     * request. No key of Proxmox has a dot in its name.
     */
    public static final String KEY = "tags.case-sensitive";

    private TagCase() {}

    /** Proxmox checks the permission to set a tag before it lowers the tag's case, so we send what it would store. */
    public static @Nullable String toWrite(Setting setting, @Nullable String text, Configuration config) {
        return text != null && setting.on(config).means(Meaning.Tags.class)
                ? setting.meaning().canonical(text)
                : text;
    }
}
