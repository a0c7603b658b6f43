package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.vm.args.Meaning;
import org.jspecify.annotations.Nullable;

/** Whether the letter case of tags counts, which the datacenter's {@code tag-style} decides. */
public final class TagCase {
    /**
     * Stands in a VM's configuration as one more key if it counts, so that state remembers it for a diff, which asks
     * nothing. No key of Proxmox has a dot in its name.
     */
    public static final String KEY = "tags.case-sensitive";

    private TagCase() {}

    /** Proxmox checks the right to set a tag before it lowers its case, so we send what it would store. */
    public static @Nullable String toWrite(Setting setting, @Nullable String text, VmConfig config) {
        return text != null && setting.on(config).meaning() == Meaning.TAGS
                ? Spellings.canonical(Meaning.TAGS, setting.shape(), text)
                : text;
    }
}
