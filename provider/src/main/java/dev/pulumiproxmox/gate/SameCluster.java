package dev.pulumiproxmox.gate;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Changes;
import dev.pulumiproxmox.protocol.Created;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.PartialFailure;
import dev.pulumiproxmox.protocol.Resource;
import dev.pulumiproxmox.protocol.Stored;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Records which cluster a resource is on, and refuses any call that would act on it through another cluster. There, a
 * refresh would find the resource gone, and a delete would succeed without deleting it.
 */
public record SameCluster<I extends Record, O extends Record>(
        Resource<I, O> resource, Connection connection, Proof<O> proof) implements Resource<I, O> {
    private static final PropertyPath KEY = PropertyPath.of("__cluster");
    private static final String ACCEPT = "PROXMOX_VE_ACCEPT_CLUSTER";

    /** The evidence that a resource type can give of which cluster a resource is on. */
    public interface Proof<O extends Record> {
        /** The nodes that it was on. State of format 1 has no other record of its cluster. */
        Collection<String> nodes(O outputs);

        /** Whether the cluster has an object that can only be this one. */
        default boolean isPresent(O outputs, Call call) {
            return false;
        }

        /** For state of format 1, since two clusters often have the same node names. */
        default boolean mayHaveBeenHere(O outputs, Call call) {
            return true;
        }
    }

    /**
     * A cluster as state records it.
     *
     * @param endpoint a hash of the endpoint, from which Diff knows whether it must ask the cluster
     */
    record Recorded(String id, List<String> nodes, String endpoint) {
        String describe() {
            return "the cluster " + (id.isEmpty() ? "" : id + " ") + "with " + (nodes.size() == 1 ? "node " : "nodes ")
                    + String.join(", ", nodes);
        }
    }

    @Override
    public String name() {
        return resource.name();
    }

    @Override
    public Class<I> inputType() {
        return resource.inputType();
    }

    @Override
    public Class<O> outputType() {
        return resource.outputType();
    }

    @Override
    public void check(Props<I> inputs, Problems problems, Call call) {
        working(() -> {
            resource.check(inputs, problems, call);
            return problems;
        });
    }

    @Override
    public Changes diff(Edit<I, O> edit, Call call) {
        Recorded recorded = recorded(edit.old());
        boolean otherEndpoint = recorded == null
                ? connection.isEndpointEdited()
                : connection
                        .endpointHash()
                        .filter(hash -> !hash.equals(recorded.endpoint()))
                        .isPresent();
        if (otherEndpoint && connection.preflight(call).isPresent()) {
            require(edit.old(), call);
        }
        return working(() -> resource.diff(edit, call));
    }

    @Override
    public Props<O> previewCreate(Props<I> inputs, Call call) {
        return working(() -> resource.previewCreate(inputs, call));
    }

    @Override
    public Created<O> create(Props<I> inputs, Call call) {
        Recorded cluster = connected(call);
        Created<O> created = recordingFailure(cluster, () -> resource.create(inputs, call));
        return new Created<>(created.id(), on(cluster, created.outputs()));
    }

    @Override
    public Optional<Stored<I, O>> refresh(Stored<I, O> stored, Call call) {
        Recorded cluster = require(stored, call);
        return connection.refresh(
                call, stored, () -> resource.refresh(stored, call).map(live -> on(cluster, live)));
    }

    @Override
    public Optional<Stored<I, O>> adopt(String id, Call call) {
        return resource.adopt(id, call).map(live -> on(connected(call), live));
    }

    @Override
    public Props<O> previewUpdate(Edit<I, O> edit, Call call) {
        if (connection.preflight(call).isPresent()) require(edit.old(), call);
        return working(() -> resource.previewUpdate(edit, call));
    }

    @Override
    public Props<O> update(Edit<I, O> edit, Call call) {
        Recorded cluster = require(edit.old(), call);
        return on(cluster, recordingFailure(cluster, () -> resource.update(edit, call)));
    }

    @Override
    public void checkReplacement(Stored<I, O> stored, Props<I> successor, Call call) {
        resource.checkReplacement(stored, successor, call);
    }

    @Override
    public void delete(Stored<I, O> stored, Call call) {
        require(stored, call);
        resource.delete(stored, call);
    }

    @Override
    public Set<String> objects(O outputs) {
        return resource.objects(outputs);
    }

    @Override
    public void close() {
        resource.close();
    }

    /** Returns the cluster that the endpoint leads to, if the resource is on it. */
    private Recorded require(Stored<I, O> stored, Call call) {
        Recorded now = connected(call);
        O outputs = stored.outputs().value();
        Recorded before = Objects.requireNonNullElseGet(
                recorded(stored), () -> new Recorded("", List.copyOf(proof.nodes(outputs)), ""));
        boolean same = (before.id().isEmpty() || now.id().isEmpty())
                ? before.nodes().isEmpty() || !Collections.disjoint(before.nodes(), now.nodes())
                : before.id().equals(now.id());
        String acceptance = ACCEPT + "=" + (now.id().isEmpty() ? "true" : now.id());
        if (isAccepted(now)) {
            return now;
        } else if (same && recorded(stored) == null && !proof.mayHaveBeenHere(outputs, call)) {
            throw new UserError(
                    ("The endpoint leads to %s, which has no trace of this resource, and its state is too old to name a cluster. "
                                    + "Point the endpoint at the resource's cluster. "
                                    + "If this is that cluster and the resource was deleted, run `pulumi refresh` once with %s.")
                            .formatted(now.describe(), acceptance));
        } else if (same || proof.isPresent(outputs, call)) {
            return now;
        }
        throw new UserError(
                ("State has this resource on %s, but the endpoint leads to %s. Point the endpoint at the first. "
                                + "To move the resource, replace it with `pulumi up --replace` while a provider still reaches the first, or give it a new name. "
                                + "If this is the same cluster after a reinstall or a join, run `pulumi refresh` once with %s.")
                        .formatted(before.describe(), now.describe(), acceptance));
    }

    private boolean isAccepted(Recorded now) {
        String accepted = connection.environment(ACCEPT).strip().toLowerCase(Locale.ROOT);
        return accepted.matches("true|1|yes")
                || (!now.id().isEmpty() && accepted.replace(":", "").startsWith(now.id()));
    }

    private Recorded connected(Call call) {
        Cluster cluster = connection.cluster();
        CallContext context = connection.context(call);
        return new Recorded(
                cluster.id(context),
                List.copyOf(cluster.nodes().get(context).keySet()),
                connection.endpointHash().orElseThrow());
    }

    private static @Nullable Recorded recorded(Stored<?, ?> stored) {
        return stored.outputs().at(KEY) instanceof Value.Fields fields
                ? new Props<>(Recorded.class, fields, Set.of()).value()
                : null;
    }

    /** Every resource passes through this class, so it also tells those that wait for an object that the run goes on. */
    private <T> T working(Supplier<T> work) {
        return connection.memory().objects().working(work);
    }

    private <T> T recordingFailure(Recorded cluster, Supplier<T> work) {
        try {
            return working(work);
        } catch (PartialFailure failure) {
            throw failure.with(on(cluster, failure.outputs()));
        }
    }

    private Stored<I, O> on(Recorded cluster, Stored<I, O> stored) {
        return new Stored<>(stored.id(), stored.inputs(), on(cluster, stored.outputs()));
    }

    private static <T extends Record> Props<T> on(Recorded cluster, Props<T> outputs) {
        return outputs.with(KEY, Props.of(cluster).tree());
    }
}
