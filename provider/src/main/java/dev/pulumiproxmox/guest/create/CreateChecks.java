package dev.pulumiproxmox.guest.create;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.guest.apply.GuestOperation;
import dev.pulumiproxmox.guest.apply.SharedDisks;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.plan.DesiredGuest;
import dev.pulumiproxmox.guest.state.GuestState;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import org.jspecify.annotations.Nullable;

/**
 * What the preview of any guest's create checks about its id, and about the guests that are there before it.
 *
 * @param old the guest that the new one replaces, if the engine has shown one
 */
public record CreateChecks<G extends LiveGuest<G>>(
        GuestOperation<G> operation,
        Predecessors<? extends GuestState<G>> predecessors,
        Predecessors.@Nullable Predecessor<? extends GuestState<G>> old,
        Preflight preflight,
        GuestCreatePlan createPlan) {
    private static final PropertyPath VM_ID = PropertyPath.of("vmId");

    /** The id of the guest that is replaced, or 0. */
    public int oldId() {
        return old == null ? 0 : old.state().vmId();
    }

    /** The id of the guest that is destroyed before this one is made, or 0. */
    public int goneId() {
        return old != null && old.goesFirst() ? oldId() : 0;
    }

    public void check() {
        DesiredGuest desired = createPlan.desired();
        Integer id = desired.args().vmId();
        LiveGuest<?> source = createPlan.source();
        if (source != null && source.id() == goneId()) {
            preflight
                    .problems()
                    .error(
                            PropertyPath.of("cloneFrom"),
                            source.title() + " would be destroyed before it is cloned",
                            "Name another source, or clone it under another resource's name");
        }
        if (!desired.inputs().has(VM_ID) && goneId() == 0) {
            checkFreeId(createPlan.name());
        }
        if (id != null
                && goneId() == 0
                && (old == null || id == oldId())
                && preflight.cluster().vms().get(preflight.context()).containsKey(id)) {
            checkTakenId(id, old == null ? createPlan.name() : null);
        }
        if (old == null) {
            UnfinishedGuests.preview(operation, predecessors, createPlan.name(), id, preflight.problems())
                    .filter(guest -> createPlan.plan().starts())
                    .ifPresent(guest -> new SharedDisks(operation).checkResume(desired, guest, preflight.problems()));
        }
    }

    /** A preview is not told of the option deleteBeforeReplace, so a clash with what may be the old guest is a warning. */
    public Problems checkWriters(LiveGuest<?> start) {
        return new SharedDisks(operation)
                .check(
                        createPlan.desired(),
                        start,
                        createPlan.plan(),
                        hold -> hold.guest().id() == oldId()
                                || (old == null && createPlan.name().equals(hold.name()))
                                || predecessors.isChanging(hold.guest().id()),
                        goneId());
    }

    /**
     * Under {@code --replace} the engine shows nothing of the old guest, so one of the same name may be it.
     *
     * @param name that of the new guest; null if the id is known to be the old one's
     */
    private void checkTakenId(int id, @Nullable String name) {
        String noun = operation.kind().noun();
        boolean mayMakeWay = name == null
                || predecessors.isChanging(id)
                || operation
                        .reader()
                        .find(id)
                        .filter(guest -> guest.config().has("lock")
                                || name.equals(guest.config().get(guest.kind().nameKey()))
                                || UnfinishedGuests.isBegunBy(operation.call(), guest))
                        .isPresent();
        if (mayMakeWay) {
            preflight
                    .problems()
                    .warning(
                            VM_ID,
                            "%s exists. The create will fail, unless this run deletes that %s first or resumes it"
                                    .formatted(operation.kind().title(id), noun),
                            "To replace that " + noun
                                    + ", set the option deleteBeforeReplace. If it is not this resource's, choose another id or import it");
        } else {
            preflight
                    .problems()
                    .error(
                            VM_ID,
                            "guest " + id + " already exists, under another name",
                            "Choose another id or import that " + noun
                                    + ". If it is the one that --replace is to replace, add --refresh and set the option deleteBeforeReplace");
        }
    }

    /** A guest of the same name may be one that this run resumes, or destroys first, and so needs no further id. */
    private void checkFreeId(String name) {
        if (preflight.cluster().vms().get(preflight.context()).values().stream()
                .noneMatch(guest -> guest.name() == null || name.equals(guest.name()))) {
            VmIds.of(operation.memory()).claimInPreview(preflight.cluster(), preflight.context());
        }
    }
}
