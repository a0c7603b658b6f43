package dev.pulumiproxmox.objects;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What state remembers of an object, in a hidden output that is always secret.
 *
 * @param config the object as it was last read
 * @param baseline the object when the provider first met it
 * @param notes see {@link ObjectCall#notes}
 * @param failed the inputs of the creates and updates that have failed since the last that succeeded
 */
record ObjectMemory(ObjectConfig config, ObjectConfig baseline, Map<String, String> notes, List<Value> failed) {
    static final PropertyPath KEY = PropertyPath.of("__memory");

    private static final PropertyPath FAILED = PropertyPath.of("failed");

    private record Saved(ObjectConfig config, ObjectConfig baseline, Map<String, String> notes) {}

    static ObjectMemory first(ObjectConfig baseline) {
        return new ObjectMemory(baseline, baseline, Map.of(), List.of());
    }

    static ObjectMemory in(Props<?> outputs) {
        Value.Fields tree = outputs.at(KEY) instanceof Value.Fields fields ? fields : Value.Fields.EMPTY;
        Saved saved = new Props<>(Saved.class, tree, Set.of()).value();
        return new ObjectMemory(
                saved.config(),
                saved.baseline(),
                saved.notes(),
                tree.at(FAILED) instanceof Value.Items list ? list.items() : List.of());
    }

    Value toValue() {
        return Props.of(new Saved(config.with("digest", null), baseline.with("digest", null), notes))
                .tree()
                .with(FAILED, new Value.Items(failed));
    }
}
