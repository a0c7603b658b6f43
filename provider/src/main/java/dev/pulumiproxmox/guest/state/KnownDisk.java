package dev.pulumiproxmox.guest.state;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The volume that a declared slot has or had, so that it can be attached again. It is part of the released state format.
 *
 * @param lost whether the guest no longer has the volume for this slot. Its name may since have gone to another volume
 * @param unusedSlot the {@code unusedN} key that held it, which a migration keeps even when it renames the volume
 * @param node where the guest was when the volume had that name
 */
public record KnownDisk(String volume, boolean lost, @Nullable String unusedSlot, String node, Attachment attachment) {
    /**
     * What Proxmox forgets when it detaches a disk.
     *
     * @param fixedOptions those that describe the volume's content, such as the version of a TPM
     * @param bootOrder the guest's whole order, or nothing if the disk was not in it
     */
    public record Attachment(
            @Nullable String size,
            Map<String, String> fixedOptions,
            List<String> bootOrder,
            @Nullable String declaredSize,
            @Nullable String declaredFileId) {}

    public KnownDisk foundAs(String name, @Nullable String key, String onNode) {
        return new KnownDisk(name, false, key, onNode, attachment);
    }

    public KnownDisk asLost() {
        return new KnownDisk(volume, true, null, node, attachment);
    }
}
