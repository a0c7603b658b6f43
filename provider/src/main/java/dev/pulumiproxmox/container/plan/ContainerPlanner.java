package dev.pulumiproxmox.container.plan;

import dev.pulumiproxmox.container.config.ContainerConfig;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.config.MountPoint;
import dev.pulumiproxmox.guest.args.WaitFor;
import dev.pulumiproxmox.guest.plan.OptionPlanner;
import dev.pulumiproxmox.guest.plan.StorageFacts;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.settings.Spellings;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Works out how a container differs from its desired state, and the steps that remove the difference. Diff, preview,
 * Create and Update all use it, and it sends no request.
 */
public final class ContainerPlanner {
    private ContainerPlanner() {}

    public static ContainerPlan plan(DesiredContainer desired, LiveContainer live, StorageFacts facts) {
        ContainerDraft draft = new ContainerDraft(desired, live, facts);
        // Decides which mounts, NICs and devices come and go, and where new volumes go.
        new ContainerDevices(draft).plan();
        // Reads which devices there are. Decides their options and all other settings.
        OptionPlanner.plan(draft, address -> false);
        // Reads the mounts that stay. Decides which of them move, grow or get another volume.
        new ContainerVolumes(draft).plan();
        // Reads which mounts leave. Decides the migration.
        ContainerMigration.plan(draft);
        // Reads nothing of other passes. Warns of an edit to what only a create uses.
        BirthInputs.plan(draft);
        checkNetworks(draft);
        checkPaths(draft);
        checkMountOrder(draft);
        checkQuotas(draft);
        // Reads all changes. Decides whether the container stops for them, and whether it then starts or becomes a
        // template.
        ContainerPower.plan(draft);
        // Reads the changed keys, and whether the container runs meanwhile. Decides the writes that carry them.
        ContainerWrites.plan(draft);
        return draft.finish();
    }

    /** Refuses what Proxmox would store, but the container could not start with or never finish. */
    private static void checkNetworks(ContainerDraft draft) {
        ContainerConfig config = draft.config();
        DesiredContainer desired = draft.desired();
        if (desired.inputs().isUnknown(PropertyPath.of("networks"))) return;
        for (String slot : config.nics()) {
            String name = config.get(slot, "name", "");
            config.nics().stream()
                    .filter(other -> !other.equals(slot)
                            && config.get(other, "name", "").equals(name)
                            && draft.reasons().containsKey(slot))
                    .forEach(other -> draft.refuse(
                            PropertyPath.of("networks", slot, "name"),
                            other + " is called " + name + " too",
                            "Give each NIC a name of its own"));
            if (draft.reasons().containsKey(slot)
                    && config.get(slot, "ip6", "").equals("auto")
                    && Spellings.isTrue(config.get(slot, "host-managed", "0"))) {
                draft.refuse(
                        PropertyPath.of("networks", slot, "ipv6"),
                        "Proxmox has no auto for a NIC that is hostManaged",
                        "Use dhcp or an address");
            }
        }
        PropertyPath waitFor = PropertyPath.of("waitFor");
        WaitFor wait = desired.args().waitFor();
        if ((wait == WaitFor.IP || wait == WaitFor.IPV6) && config.nics().isEmpty() && desired.isEdited(waitFor)) {
            draft.refuse(
                    waitFor,
                    "the container has no NIC, so this wait would never end",
                    "Declare networks.net0, or remove waitFor");
        } else if (wait == WaitFor.IPV6
                && desired.isEdited(waitFor)
                && !config.hasDynamicAddress()
                && config.staticAddresses().ipv6().isEmpty()) {
            draft.refuse(
                    waitFor, "no NIC has ipv6, so this wait would never end", "Declare it on one, or remove waitFor");
        }
    }

    /** One of two mounts on a path hides the other's data. The other may be inherited, or an administrator's. */
    private static void checkPaths(ContainerDraft draft) {
        ContainerConfig config = draft.config();
        if (draft.desired().inputs().isUnknown(PropertyPath.of("removeDevices"))) return;
        for (MountPoint mount : config.drives()) {
            PropertyPath path = PropertyPath.of("mounts", mount.slot(), "path");
            if (mount.folder().isEmpty()
                    || !draft.reasons().containsKey(mount.slot())
                    || draft.desired().isFrozen(path)) continue;
            config.drives().stream()
                    .filter(other ->
                            !other.slot().equals(mount.slot()) && other.folder().equals(mount.folder()))
                    .filter(other -> !draft.desired().inputs().isUnknown(PropertyPath.of("mounts", other.slot())))
                    .forEach(other -> draft.refuse(
                            path,
                            other.slot() + " is mounted there too",
                            "Choose another path, or list " + other.slot() + " in removeDevices"));
        }
    }

    /** Proxmox mounts in the order of the slots, so a later one must not lie over an earlier one. */
    private static void checkMountOrder(ContainerDraft draft) {
        if (draft.desired().inputs().isUnknown(PropertyPath.of("removeDevices"))) return;
        List<MountPoint> mounts = draft.config().drives().stream()
                .filter(mount -> mount.slot().startsWith("mp")
                        && !draft.desired().inputs().isUnknown(PropertyPath.of("mounts", mount.slot(), "path")))
                .sorted(Comparator.comparingInt(
                        mount -> Integer.parseInt(mount.slot().substring("mp".length()))))
                .toList();
        Predicate<MountPoint> isMoved = mount -> draft.live()
                .config()
                .drive(mount.slot())
                .filter(old -> old.folder().equals(mount.folder()))
                .isEmpty();
        for (int index = 0; index < mounts.size(); index++) {
            MountPoint later = mounts.get(index);
            for (MountPoint earlier : mounts.subList(0, index)) {
                if (!later.covers(earlier) || earlier.covers(later)) continue;
                Stream.of(later, earlier)
                        .filter(isMoved)
                        .findFirst()
                        .ifPresent(moved -> draft.refuse(
                                PropertyPath.of("mounts", moved.slot(), "path"),
                                later.slot() + " is mounted after " + earlier.slot() + ", and would hide it",
                                "Give the outer folder the lower slot"));
            }
        }
    }

    /** Proxmox stores a quota on any container, and then starts only a privileged one. */
    private static void checkQuotas(ContainerDraft draft) {
        draft.desired().declared().devices().forEach((slot, device) -> {
            PropertyPath path = device.child("quota");
            if (draft.desired().is(path, true)
                    && draft.reasons().containsKey(slot)
                    && draft.config().isUnprivileged()
                    && !draft.desired().inputs().isUnknown(PropertyPath.of("unprivileged"))) {
                draft.refuse(path, "an unprivileged container does not start with quotas", "Remove it");
            }
        });
    }
}
