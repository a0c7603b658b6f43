package dev.pulumiproxmox.volume;

import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.DiskSize;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares a program with a volume. Whatever cannot be changed in place is refused, since a replacement would lose the data. */
record VolumeDiff(Set<PropertyPath> changes, Problems problems, @Nullable DiskSize growTo) {
    private static final PropertyPath SIZE = PropertyPath.of("size");
    private static final String WAY_ROUND =
            "Add a second Volume, copy the data over in a VM that has both, then remove this one";

    static VolumeDiff between(Edit<VolumeArgs, VolumeState> edit, VolumeState live) {
        VolumeArgs wanted = edit.inputs().value();
        Set<PropertyPath> changes = new TreeSet<>();
        Problems problems = new Problems();
        Stream.of("storage", "size", "node", "format", "ownerId")
                .map(PropertyPath::of)
                .filter(edit.inputs()::isUnknown)
                .forEach(changes::add);
        refuseOther("storage", wanted.storage(), live.storage(), problems);
        refuseOther("format", wanted.format(), live.format(), problems);
        refuseOther("ownerId", wanted.ownerId(), live.ownerId(), problems);
        if (!live.shared()) {
            refuseOther("node", wanted.node(), live.node(), problems);
        } else if (wanted.node() != null && !wanted.node().equals(live.node())) {
            changes.add(PropertyPath.of("node"));
        }
        DiskSize size = wanted.diskSize()
                .filter(known -> !edit.ignored().contains(SIZE))
                .orElse(live.diskSize());
        boolean grows = size.compareTo(live.diskSize()) > 0;
        // A volume that was grown by hand is not a change as long as the program's size stays the same.
        if (size.isShrinkFrom(live.diskSize())
                && !wanted.diskSize().equals(edit.old().inputs().value().diskSize())) {
            problems.error(
                    SIZE,
                    "Proxmox cannot shrink " + live.volumeId() + " from " + live.size() + " to " + size,
                    WAY_ROUND);
        }
        if (grows && live.format().equals("vmdk")) {
            problems.error(SIZE, "Proxmox cannot grow a vmdk file", WAY_ROUND);
        }
        if (grows || live.unfinished()) changes.add(SIZE);
        problems.errors().forEach(error -> changes.add(error.path()));
        return new VolumeDiff(changes, problems, grows ? size : null);
    }

    private static void refuseOther(String property, @Nullable Object wanted, Object actual, Problems problems) {
        if (wanted != null && !wanted.equals(actual)) {
            problems.error(
                    PropertyPath.of(property),
                    "it is " + actual + ", and Proxmox cannot change that for a volume that no VM owns",
                    WAY_ROUND);
        }
    }
}
