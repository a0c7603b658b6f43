package dev.pulumiproxmox.objects.network;

import dev.pulumiproxmox.objects.CreationMark;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectConfig;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one resource is about to do to its interface.
 *
 * @param before as it is applied; null if it is to be created
 * @param after null if it is to be deleted
 * @param resourceHash that of the resource, which the mark of a new interface holds
 */
record InterfaceChange(
        String node, String name, @Nullable NodeInterface before, @Nullable NodeInterface after, String resourceHash) {
    static InterfaceChange of(ObjectCall<?> call, @Nullable ObjectConfig before, @Nullable ObjectConfig after) {
        String name = nameIn(call.id());
        return new InterfaceChange(
                nodeIn(call.id()),
                name,
                before == null ? null : new NodeInterface(name, before),
                after == null ? null : new NodeInterface(name, after),
                call.resourceHash());
    }

    static String nodeIn(String id) {
        return id.substring(0, id.indexOf('/'));
    }

    static String nameIn(String id) {
        return id.substring(id.indexOf('/') + 1);
    }

    /** Whether nothing but a mark comes or goes. */
    boolean isEmpty() {
        return Objects.equals(unmarked(before), unmarked(after));
    }

    /** Whether the node's staged changes are this one and no other, as a run leaves them that is killed before it applies them. */
    boolean isAllThatIsStaged(NodeNetwork network) {
        NodeInterface staged = network.interfaces().get(name);
        boolean isOurs = before == null
                ? staged != null
                        && staged.config().values().getOrDefault("comments", "").contains(resourceHash)
                : Objects.equals(unmarked(staged), unmarked(after));
        return isOurs && network.changes().isOnly(before, staged);
    }

    private static @Nullable ObjectConfig unmarked(@Nullable NodeInterface each) {
        return each == null
                ? null
                : each.config()
                        .with("comments", CreationMark.removeFrom(each.config().get("comments")));
    }
}
