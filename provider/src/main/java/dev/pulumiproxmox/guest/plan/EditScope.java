package dev.pulumiproxmox.guest.plan;

import dev.pulumiproxmox.guest.args.GuestArgs;
import dev.pulumiproxmox.guest.state.GuestMemory;
import dev.pulumiproxmox.guest.state.Unfinished;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.settings.Catalog;
import dev.pulumiproxmox.settings.Declared;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What follows for any guest from its state and its new inputs.
 *
 * @param owned what earlier runs declared
 * @param frozen the paths that are ignored or unknown
 * @param node where the guest must go; null to leave it where it is
 */
public record EditScope(Stage stage, Declared owned, List<PropertyPath> frozen, @Nullable String node) {
    /** The scope of an edit whose old inputs declare {@code before}. */
    public static <A extends Record & GuestArgs> EditScope of(
            Edit<A, ?> edit, GuestMemory memory, Declared before, Catalog<A> catalog) {
        Unfinished unfinished = memory.unfinished();
        Stage stage = unfinished == null ? Stage.COMPLETE : unfinished.birth() ? Stage.JUST_CREATED : Stage.UNFINISHED;
        Props<A> previous = edit.old().inputs();
        Declared owned = (previous.has(DesiredGuest.IMPORTED) ? Declared.NOTHING : before)
                .owning(catalog, memory.ownedByFailedRuns());
        List<PropertyPath> frozen = new ArrayList<>(DesiredGuest.unknowns(edit.inputs()));
        if (!stage.isCreate()) {
            frozen.addAll(edit.ignored());
        }
        // Only an edit migrates: a guest that HA or an administrator has moved stays where it is.
        String node = edit.inputs().value().node();
        boolean moves =
                stage.isCreate() || !Objects.equals(node, previous.value().node());
        if (node == null && unfinished != null) {
            node = unfinished.node();
        }
        return new EditScope(stage, owned, frozen, moves ? node : null);
    }
}
