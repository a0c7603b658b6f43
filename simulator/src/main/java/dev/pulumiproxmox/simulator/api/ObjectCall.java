package dev.pulumiproxmox.simulator.api;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.Row;
import java.util.Map;

/**
 * One call about one configuration object, as the hooks of an {@link ObjectKind} see it.
 *
 * @param before the object as it was stored; empty for a create
 * @param values a copy that a hook may edit: what a write is about to store, or what a read is about to answer
 * @param all the stored objects of this kind, by id
 */
record ObjectCall(Call call, Operation operation, String id, Row before, Row values, Map<String, Row> all) {
    Cluster cluster() {
        return call.cluster();
    }
}
