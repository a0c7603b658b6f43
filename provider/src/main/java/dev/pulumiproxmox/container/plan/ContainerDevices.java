package dev.pulumiproxmox.container.plan;

import dev.pulumiproxmox.container.args.ContainerArgs;
import dev.pulumiproxmox.container.config.MountPoint;
import dev.pulumiproxmox.guest.args.GuestPatterns;
import dev.pulumiproxmox.guest.plan.DeclaredVolume;
import dev.pulumiproxmox.guest.plan.DefaultStorage;
import dev.pulumiproxmox.guest.plan.DeviceRules;
import dev.pulumiproxmox.guest.plan.ReturningDisks;
import dev.pulumiproxmox.guest.plan.StorageFacts;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.pve.DiskSize;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Adds and removes the mounts, NICs and devices of a container. */
final class ContainerDevices extends DeviceRules {
    /** The size that the web interface offers. */
    private static final DiskSize ROOT_SIZE = new DiskSize(8L << 30);

    private final ContainerDraft draft;

    ContainerDevices(ContainerDraft draft) {
        super(draft);
        this.draft = draft;
    }

    @Override
    protected void add(String key, PropertyPath path) {
        Map<String, String> options = initialOptions(key, path, setting -> true);
        boolean needsPath = !key.equals(MountPoint.ROOT) && !key.matches(GuestPatterns.NIC);
        if (needsPath && !draft.desired().inputs().has(path.child("path"))) {
            draft.refuse(path.child("path"), "the container has no " + key + " yet, so it needs a path", "Add it");
        }
        if (MountPoint.isSlot(key)) {
            String volume = ReturningDisks.attach(draft, key, path)
                    .map(returning -> returning.get("file"))
                    .orElseGet(() -> request(key, path));
            options.put("file", volume);
            // With its size, a mount whose removal is pending has its running text again, and nothing stays pending.
            draft.live()
                    .current()
                    .drive(key)
                    .filter(running -> running.file().equals(volume))
                    .map(running -> running.options().get("size"))
                    .ifPresent(size -> options.put("size", size));
        }
        draft.set(key, draft.config().print(key, options), List.of(path));
    }

    /** The volume that the program names, or the request for a new one. */
    private String request(String key, PropertyPath path) {
        Props<ContainerArgs> inputs = draft.desired().inputs();
        DeclaredVolume wanted = DeclaredVolume.at(inputs, path);
        if (inputs.has(path.child("volume"))) {
            return Objects.requireNonNullElse(wanted.volume(), "none");
        } else if (!key.equals(MountPoint.ROOT) && !inputs.has(path.child("size"))) {
            draft.refuse(
                    path,
                    "the container has no volume in " + key + ", and nothing says what to put there",
                    draft.desired().isFrozen(path.child("size"))
                            ? "To make it anew, take its size out of ignoreChanges for one run"
                            : "Give a size or a volume");
        }
        String storage = inputs.has(path.child("storage"))
                ? Objects.requireNonNullElse(wanted.storage(), StorageFacts.UNKNOWN_STORAGE)
                : DefaultStorage.choose(draft, path.child("storage"), "raw");
        return storage + ":"
                + Objects.requireNonNullElse(wanted.size(), ROOT_SIZE).gibibytes();
    }
}
