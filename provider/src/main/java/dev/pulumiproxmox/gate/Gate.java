package dev.pulumiproxmox.gate;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.Holders;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.VolumeId;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The only way to delete, free or overwrite anything, or to move a volume off its storage. {@link SameCluster} has
 * already checked that this is the right cluster. The gate checks that no other resource of the program keeps the
 * object, and that no guest holds it. The API client sends a destructive request only if it comes from here.
 */
public record Gate(Cluster cluster, CallContext context, Call call, GuestActivity activity) {
    /** The engine starts the deletes that do not depend on each other together, but they arrive one by one. */
    private static final Duration SIBLING_DELAY = Duration.ofMillis(250);

    private static final String KEEP_DISK =
            "To keep the data on it, copy the disk with Move Storage in Proxmox without deleting the source, "
                    + "remove the unused disk that this leaves, and take the volume out of its declaration";

    /**
     * The volumes that a request frees or renames.
     *
     * @param vmId the guest that owns them, and whose identity the caller has proved; 0 for a volume of no guest
     * @param action completes "cannot be", such as {@code destroyed}
     */
    public record Loss(
            GuestKind kind, int vmId, String node, Collection<VolumeId> volumes, PropertyPath property, String action) {
        /** The loss of volumes that belong to no guest. */
        public static Loss ownerless(String node, Collection<VolumeId> volumes, PropertyPath property, String action) {
            return new Loss(GuestKind.VM, 0, node, volumes, property, action);
        }

        /** How a message names the guest. */
        String owner() {
            return kind.title(vmId);
        }
    }

    public static Gate of(Connection connection, Call call, CallContext context) {
        return new Gate(
                connection.cluster(),
                context,
                call,
                connection.memory().shared(GuestActivity.class, GuestActivity::new));
    }

    /**
     * The name under which a resource keeps a volume.
     *
     * @param node null on a shared storage
     */
    public static String objectName(VolumeId volume, @Nullable String node) {
        return "volume/" + volume + (node == null ? "" : "@" + node);
    }

    /** Whether the program keeps the object, through another resource or the successor of this one. */
    public boolean isKept(String object) {
        return !call.keepersOf(object).isEmpty();
    }

    /** Returns the request ready to send, unless another guest holds one of the volumes. */
    public ApiRequest clear(ApiRequest request, Loss loss) {
        Problems problems = new Problems();
        check(loss, false, problems);
        problems.throwIfErrors();
        return request.cleared();
    }

    /** Clears a request that frees only the guest's own seed disks, which no other guest uses. */
    public ApiRequest clearSeedDisks(ApiRequest request) {
        return request.cleared();
    }

    /**
     * Clears a request that deletes an object which has passed {@link #requireUnused}, or a part of an object that the
     * program declared, such as one rule.
     */
    public ApiRequest clearObject(ApiRequest request) {
        return request.cleared();
    }

    /**
     * Refuses to delete an object that is in use. It first waits for the other deletes of this run.
     *
     * @param users reads them anew, each like {@code VM 101 (db)}
     */
    public void requireUnused(ObjectName object, Supplier<List<String>> users) {
        List<String> lasting = activity.lastingUsers(call, context, SIBLING_DELAY.multipliedBy(2), users);
        if (!lasting.isEmpty()) {
            throw new UserError(("The %s cannot be deleted, since it is used by %s. Remove or change %s first. "
                            + "To leave the %s in the cluster, set the retainOnDelete option first.")
                    .formatted(object, firstOf(lasting), lasting.size() == 1 ? "that" : "those", object.kind()));
        }
    }

    /** Makes the check of {@link #clear} early, before any step that leads up to the request. */
    public void requireUnheld(Loss loss) {
        Problems problems = new Problems();
        check(loss, problems);
        problems.throwIfErrors();
    }

    /** Adds an error for each volume that another guest holds. It foresees the check of {@link #clear}, and does not replace it. */
    public void check(Loss loss, Problems problems) {
        check(loss, true, problems);
    }

    private void check(Loss loss, boolean early, Problems problems) {
        if (loss.volumes().isEmpty()) return;
        Predicate<Listed.Vm> others = guest -> guest.id() != loss.vmId();
        Predicate<Holders.Hold> wanted =
                hold -> loss.volumes().stream().anyMatch(volume -> isOn(hold, loss.node(), volume));
        List<Holders.Hold> holds = activity.onceSettled(
                loss.vmId(),
                context,
                delay(),
                () -> early
                        ? cluster.holders().findEarly(context, others, wanted)
                        : cluster.holders().find(context, others, true, wanted));
        for (VolumeId volume : loss.volumes()) {
            List<Holders.Hold> its = holds.stream()
                    .filter(hold -> isOn(hold, loss.node(), volume))
                    .toList();
            String refusal = loss.vmId() == 0
                    ? "%s cannot be %s, since it".formatted(volume, loss.action())
                    : "%s cannot be %s, since its volume %s".formatted(loss.owner(), loss.action(), volume);
            if (!its.isEmpty()) {
                problems.error(
                        loss.property(),
                        refusal + " is held by " + describe(its),
                        wayOut(its.get(0), volume, loss.vmId() != 0));
            }
            call.keepersOf(objectName(volume, isShared(loss.node(), volume) ? null : loss.node()))
                    .forEach(urn -> problems.error(
                            loss.property(),
                            refusal + " is the Volume " + urn.substring(urn.lastIndexOf("::") + 2),
                            "Copy the data to a new Volume, and remove that one first"));
        }
    }

    /**
     * Deletes a file that the caller has proved to be its own. One that a guest holds stays, with a warning.
     *
     * @return whether it is gone
     */
    public boolean deleteFile(String node, VolumeId file) {
        List<Holders.Hold> holds =
                activity.onceSettled(activity.guestOf(call), context, delay(), () -> holdersOf(node, file));
        if (!holds.isEmpty()) {
            call.warn("%s stays on node %s, since it is held by %s.".formatted(file, node, describe(holds)));
            return false;
        }
        cluster.files().delete(context, node, file);
        return true;
    }

    /**
     * Deletes one of the caller's files that is damaged or unverified, or whose replacement has passed {@link
     * #checkOverwrite}.
     */
    public void deleteToStoreAgain(String node, VolumeId file) {
        cluster.files().delete(context, node, file);
    }

    /** Adds an error if a guest holds a file that is to get other content. */
    public void checkOverwrite(String node, VolumeId file, PropertyPath property, String fix, Problems problems) {
        List<Holders.Hold> holds = holdersOf(node, file);
        if (!holds.isEmpty()) {
            problems.error(
                    property, "%s cannot be overwritten, since it is held by %s".formatted(file, describe(holds)), fix);
        }
    }

    /** The guests that need this node's copy of a file. A disk image or a container template has none: it is copied. */
    public List<Holders.Hold> holdersOf(String node, VolumeId file) {
        return List.of("import", "vztmpl").contains(file.content())
                ? List.of()
                : cluster.holders().find(context, guest -> true, true, hold -> isOn(hold, node, file));
    }

    public static String describe(List<Holders.Hold> holds) {
        return firstOf(holds.stream().map(Holders.Hold::describe).toList());
    }

    private static String firstOf(List<String> names) {
        String first = names.stream().limit(5).collect(Collectors.joining(", "));
        return names.size() > 5 ? first + " and " + (names.size() - 5) + " more" : first;
    }

    /**
     * How long to wait for other deletes. A resource that the program still declares is not among the run's final
     * deletes.
     */
    private Duration delay() {
        return call.isDeclared() ? Duration.ZERO : SIBLING_DELAY;
    }

    private boolean isOn(Holders.Hold hold, String node, VolumeId volume) {
        return hold.needs(volume.toString()) && (hold.guest().node().equals(node) || isShared(node, volume));
    }

    /**
     * On a storage that is not shared, each node has its own volume of a given name. A storage that we cannot see may
     * be shared.
     */
    public boolean isShared(String node, VolumeId volume) {
        Listed.Storage storage = cluster.storages(node).get(context).get(volume.storage());
        return storage == null || storage.shared();
    }

    private static String wayOut(Holders.Hold hold, VolumeId volume, boolean ofVm) {
        if (hold.snapshot() != null) {
            return "Delete that snapshot first";
        } else if (hold.volume().startsWith(volume + "/")) {
            return "First destroy the linked clones, or move their disks to a storage, which gives each a full copy";
        }
        if (hold.key().startsWith("unused")) {
            return "Remove %s from guest %d in Proxmox, which frees no volume of another guest"
                    .formatted(hold.key(), hold.guest().id());
        }
        return ("Take %1$s off guest %2$d first, in a run of its own; if it runs and cannot unplug the disk, stop it too. "
                        + "If that guest is to go as well, destroy it first with --target. "
                        + (ofVm ? KEEP_DISK : "To keep the disk on that guest, set the retainOnDelete option first"))
                .formatted(hold.key(), hold.guest().id());
    }
}
