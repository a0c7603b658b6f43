package dev.pulumiproxmox.objects;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.PartialFailure;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.CallContext;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** What the calls for one type of resource share: how each begins, and how its result goes into state. */
final class ObjectType<A extends Record, O extends Record> {
    private final Connection connection;
    private final ObjectApi<A> api;
    private final Identity<A> identity;
    private final ObjectWriter<A> writer;
    private final ObjectOutputs<A, O> outputs;

    ObjectType(Connection connection, ObjectApi<A> api, Class<O> outputType) {
        this.connection = connection;
        this.api = api;
        identity = new Identity<>(api);
        writer = new ObjectWriter<>(api);
        outputs = new ObjectOutputs<>(api, outputType, writer.parts());
    }

    Connection connection() {
        return connection;
    }

    ObjectApi<A> api() {
        return api;
    }

    Identity<A> identity() {
        return identity;
    }

    ObjectWriter<A> writer() {
        return writer;
    }

    ObjectOutputs<A, O> outputs() {
        return outputs;
    }

    Parts parts() {
        return writer.parts();
    }

    ObjectCall<A> open(Props<A> inputs, Intent intent, Map<String, String> notes, Call call) {
        CallContext context = connection.context(call);
        return new ObjectCall<>(
                identity.nameOf(inputs).orElseGet(() -> new ObjectName(api.kind(), "")),
                inputs,
                intent,
                new TreeMap<>(notes),
                new Preflight(connection.cluster(), context, connection.memory()),
                Gate.of(connection, call, context));
    }

    /** Makes the writes that remain. The object exists, so a failure keeps it in state with all that it may now hold. */
    Props<O> finish(String id, ObjectCall<A> object, ObjectConfig start, boolean creates, Set<PropertyPath> secrets) {
        AtomicReference<ObjectConfig> seen = new AtomicReference<>(start);
        try {
            ObjectConfig live = writer.update(object, creates, seen::set).orElseThrow(object::gone);
            api.finish(object);
            return state(object, live, List.of(), secrets);
        } catch (RuntimeException failure) {
            Intent intent = object.intent();
            List<Value> failed = Stream.concat(intent.earlier().stream(), Stream.of(intent.declared()))
                    .distinct()
                    .toList();
            throw new PartialFailure(id, state(object, Objects.requireNonNull(seen.get()), failed, secrets), failure);
        } finally {
            if (writer.hasOwnMark(object, Objects.requireNonNull(seen.get()))) {
                object.afterSave(writer::clearMark);
            }
        }
    }

    Props<O> state(ObjectCall<A> object, ObjectConfig live, List<Value> failed, Set<PropertyPath> secrets) {
        ObjectConfig config = writer.unmarked(live);
        ObjectMemory memory = new ObjectMemory(config, object.intent().baseline(), Map.copyOf(object.notes()), failed);
        return outputs.of(object.inputs(), memory, api.outputs(object, config), secrets);
    }
}
