package dev.pulumiproxmox.objects.mapping;

import dev.pulumiproxmox.objects.Id;
import dev.pulumiproxmox.objects.Latin1;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("The directory of one node.")
record MappedDirectory(
        @Doc("The node that has it.")
                @Id
                @Required
                @Pve("node")
                @Matches(value = MappingPatterns.NODE, fix = MappingPatterns.NODE_FIX)
                @Nullable
                String node,
        @Doc("Its absolute path on the node.")
                @Required
                @Pve(value = "path", as = MappedDirectory.Directory.class)
                @Matches(
                        value = Latin1.ONLY + "/[^;,=()\\p{Cntrl}]*[^;,=()\\p{Cntrl} ]",
                        fix = "Give an absolute path without any of ;,=() or a space at its end, such as /srv/media"
                                + Latin1.FIX)
                @Nullable
                String path) {
    /** A slash at the end makes no difference. */
    public record Directory() implements Meaning {
        @Override
        public String canonical(String text) {
            return text.replaceFirst("/+$", "");
        }
    }
}
