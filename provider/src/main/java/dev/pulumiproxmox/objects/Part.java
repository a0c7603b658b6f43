package dev.pulumiproxmox.objects;

import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Value;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One property of an object, and the share of the configuration that a program owns by declaring it. It sends no request. */
public interface Part {
    /**
     * What a program says of one part, and has said.
     *
     * @param declared null if the program does not have the property; it holds no unknown value
     * @param earlier the values that it had in the last run, and in the runs that have failed since
     * @param baseline the whole object when the provider first met it
     */
    record Declaration(@Nullable Value declared, List<Value> earlier, ObjectConfig baseline) {}

    PropertyPath path();

    /**
     * The configuration once it has what is declared, and what is no longer declared is back at its baseline. It must
     * equal {@code live} if that already means the same.
     */
    ObjectConfig apply(ObjectConfig live, Declaration declaration);

    /** Whether an item that has left the program stays, because it was there at the import. */
    default boolean keepsImported(ObjectConfig live, Declaration declaration) {
        return !apply(live, declaration)
                .equals(apply(
                        live, new Declaration(declaration.declared(), declaration.earlier(), ObjectConfig.EMPTY)));
    }

    /** All that the configuration has of this part, as an output. */
    @Nullable
    Value read(ObjectConfig live);

    /** What an import prints: null if the part is at its default. */
    default @Nullable Value imported(ObjectConfig live) {
        Value value = read(live);
        return Objects.equals(value, read(ObjectConfig.EMPTY)) ? null : value;
    }

    /** The declared value, changed only where the configuration means something else. */
    @Nullable
    Value drifted(Value declared, ObjectConfig live);

    /** Reports errors that the annotations of the property cannot find. The value may hold unknown values. */
    default void check(Value declared, Problems problems) {}

    /** Whether Proxmox cannot change it, so that a change replaces the object under its own id. */
    default boolean isFixed() {
        return false;
    }
}
