package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.cloudinit.GuestSettings;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Hidden;
import dev.pulumiproxmox.protocol.model.Inline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The outputs of a CloudInitDisk.
 *
 * @param birthUrn the URN that the resource was created under, from which the seed's identity comes. An alias may have
 *     changed the URN since. This name is a key in stored state
 * @param earlierFiles see {@link EarlierFiles}
 * @param firstSettings the settings of the resource's first disk; null if this disk carries no script to apply its
 *     edits
 */
public record CloudInitDiskOutputs(
        @Inline FileState file,
        @Doc("The SHA-256 of the ISO. Like `fileId`, it is secret if any of the content is.") String sha256,
        @Doc("The instance id that a guest will see.") String instanceId,
        @Hidden String birthUrn,
        @Hidden @Nullable List<String> earlierFiles,
        @Hidden @Nullable GuestSettings firstSettings) {}
