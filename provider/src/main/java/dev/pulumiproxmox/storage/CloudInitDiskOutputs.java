package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.cloudinit.GuestSettings;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Hidden;
import dev.pulumiproxmox.protocol.model.Inline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a stored seed offers to other resources.
 *
 * @param birthUrn the URN that the seed's identity came from, which an alias may since have changed
 * @param earlierFiles see {@link EarlierFiles}
 * @param firstSettings what the resource's first disk said; null if this one carries no script to apply its edits
 */
public record CloudInitDiskOutputs(
        @Inline FileState file,
        @Doc("The SHA-256 of the ISO. Like `fileId`, it is secret if any of the content is.") String sha256,
        @Doc("The instance id that a guest will see.") String instanceId,
        @Hidden String birthUrn,
        @Hidden @Nullable List<String> earlierFiles,
        @Hidden @Nullable GuestSettings firstSettings) {}
