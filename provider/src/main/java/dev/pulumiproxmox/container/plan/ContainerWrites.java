package dev.pulumiproxmox.container.plan;

import dev.pulumiproxmox.container.config.ContainerConfig;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.config.MountPoint;
import dev.pulumiproxmox.container.step.Configure;
import dev.pulumiproxmox.container.step.ContainerStep;
import dev.pulumiproxmox.container.step.GrowVolume;
import dev.pulumiproxmox.container.step.SetPool;
import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Gathers the drafted keys into writes, in the order that Proxmox needs. */
final class ContainerWrites {
    private static final String PROTECTION = "protection";
    private static final PropertyPath PROTECTION_PATH = PropertyPath.of(PROTECTION);

    private final ContainerDraft draft;
    private final LiveContainer live;

    /** The drives that are set or deleted, which protection forbids. */
    private final Set<String> drives = new TreeSet<>();

    private ContainerWrites(ContainerDraft draft) {
        this.draft = draft;
        this.live = draft.live();
    }

    static void plan(ContainerDraft draft) {
        ContainerWrites writes = new ContainerWrites(draft);
        writes.restoreProtection();
        writes.planRemovals();
        writes.planFlush();
        writes.planSets();
        writes.planProtection();
    }

    /** A clone's inherited protection may have been lifted for its mounts. */
    private void restoreProtection() {
        DesiredContainer desired = draft.desired();
        if (desired.stage().isCreate()
                && !desired.inputs().has(PROTECTION_PATH)
                && desired.baseline().isOn(PROTECTION)
                && !draft.config().isOn(PROTECTION)) {
            draft.set(PROTECTION, "1", List.of(PROTECTION_PATH));
        }
    }

    private void planRemovals() {
        List<String> leaving = new ArrayList<>(draft.vacated());
        // Proxmox lists any detached volume as unused, also another's, which would then count as held by this
        // container.
        live.config().unusedDrives().stream()
                .filter(unused -> !live.config().isOn(PROTECTION)
                        && draft.desired().memory().hasBorrowed(unused.file()))
                .filter(unused ->
                        unused.volume().filter(volume -> !volume.hidesOwner()).isPresent()
                                && !unused.isOwnedBy(live.id()))
                .forEach(unused -> leaving.add(unused.slot()));
        if (!leaving.isEmpty()) add(ContainerDraft.Phase.CLEAR, new Configure(Map.of(), leaving));
    }

    /**
     * A stopped container keeps its pending changes until they are sent again. A pending mount would go on naming a volume
     * that has moved, and a template would never apply anything.
     */
    private void planFlush() {
        boolean converts = draft.desired().is(PropertyPath.of("template"), true)
                && !live.config().isTemplate();
        boolean touchesVolumes = Stream.of(
                        ContainerDraft.Phase.MIGRATE, ContainerDraft.Phase.MOVE, ContainerDraft.Phase.GROW)
                .anyMatch(draft::has);
        if (draft.isHot() || !(converts || touchesVolumes)) return;
        for (String key : live.pendingKeys()) {
            boolean tokenMay =
                    live.config().drive(key).filter(MountPoint::isOfHost).isEmpty();
            boolean wanted = MountPoint.isSlot(key)
                    ? tokenMay
                    : converts
                            && Stream.of(
                                            draft.desired().declared(),
                                            draft.desired().owned())
                                    .anyMatch(declared -> declared.pathOf(key).isPresent());
            if (wanted && !draft.vacated().contains(key))
                add(ContainerDraft.Phase.CLEAR, Configure.of(key, live.config().get(key)));
        }
    }

    private void planSets() {
        ContainerConfig config = draft.config();
        Map<String, String> sets = new TreeMap<>();
        List<String> deletes = new ArrayList<>();
        for (String key : draft.reasons().keySet()) {
            String text = config.get(key);
            if (config.hasSame(key, live.config()) || draft.vacated().contains(key) || key.equals(GuestConfig.POOL))
                continue;
            if (text == null) {
                deletes.add(key);
            } else if (config.drive(key).filter(MountPoint::isAllocation).isPresent()) {
                // If any key of a write fails, Proxmox stores none, and so would forget a volume that it has just made.
                add(ContainerDraft.Phase.WRITE, Configure.of(key, text));
            } else {
                sets.put(key, text);
            }
        }
        if (!sets.isEmpty() || !deletes.isEmpty()) add(ContainerDraft.Phase.WRITE, new Configure(sets, deletes));
        // Last, since the token's rights may come from the pool that the container leaves.
        if (!config.hasSame(GuestConfig.POOL, live.config())) {
            draft.add(
                    ContainerDraft.Phase.WRITE,
                    new SetPool(live.config().get(GuestConfig.POOL), config.get(GuestConfig.POOL)));
        }
    }

    /** Protection must be lifted in a write of its own. It is lifted unasked only for a container that is being created. */
    private void planProtection() {
        // Growing a volume also writes its pending value.
        for (ContainerStep step : draft.steps(ContainerDraft.Phase.GROW)) {
            if (step instanceof GrowVolume grow && live.pendingKeys().contains(grow.slot())) drives.add(grow.slot());
        }
        if (drives.isEmpty() || !live.config().isOn(PROTECTION)) return;
        if (!draft.config().isOn(PROTECTION) || draft.desired().stage().isCreate()) {
            draft.add(ContainerDraft.Phase.UNPROTECT, Configure.of(PROTECTION, "0"));
        } else if (!draft.desired().inputs().isUnknown(PROTECTION_PATH)) {
            drives.forEach(key -> draft.refuse(
                    draft.reasons()
                            .getOrDefault(key, Set.of(PROTECTION_PATH))
                            .iterator()
                            .next(),
                    live.title() + " is protected, so Proxmox will not change " + key,
                    "Set protection to false for this run"));
        }
    }

    private void add(ContainerDraft.Phase phase, Configure write) {
        write.keys().filter(MountPoint::isSlot).forEach(drives::add);
        draft.add(phase, write);
    }
}
