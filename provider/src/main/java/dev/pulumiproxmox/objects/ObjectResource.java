package dev.pulumiproxmox.objects;

import com.google.common.base.Suppliers;
import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.config.PlannedObjects;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.gate.SameCluster;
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
import dev.pulumiproxmox.pve.PveException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The life cycle of an object that is known by its name, such as a pool or a user. */
public final class ObjectResource<A extends Record, O extends Record> implements Resource<A, O> {
    /** A key of the inputs that an import returns. No program has declared them, so they own nothing. */
    private static final PropertyPath IMPORTED = PropertyPath.of("__imported");

    private final Connection connection;
    private final ObjectApi<A> api;
    private final Class<O> outputType;
    private final Identity<A> identity;

    /** Reading annotations takes time, which a run that has no such object should not spend. */
    private final Supplier<ObjectWriter<A>> writer;

    /** The object that state has for each resource that this run has compared, by URN. */
    private final Map<String, ObjectName> inState = new ConcurrentHashMap<>();

    private ObjectResource(Connection connection, ObjectApi<A> api, Class<O> outputType) {
        this.connection = connection;
        this.api = api;
        this.outputType = outputType;
        identity = new Identity<>(api);
        writer = Suppliers.memoize(() -> new ObjectWriter<>(api))::get;
    }

    /** The resource for a kind of object, bound to its cluster. */
    public static Resource<?, ?> of(Connection connection, ObjectApi<?> api) {
        return new SameCluster<>(
                new ObjectResource<>(connection, api, api.outputType()), connection, outputs -> List.of());
    }

    @Override
    public String name() {
        return api.type().getSimpleName().replaceFirst("Args$", "");
    }

    @Override
    public Class<A> inputType() {
        return api.type();
    }

    @Override
    public Class<O> outputType() {
        return outputType;
    }

    @Override
    public void check(Props<A> inputs, Problems problems, Call call) {
        parts().check(inputs.tree(), problems);
        api.check(inputs, problems);
        if (problems.errors().isEmpty()) identity.nameOf(inputs).ifPresent(planned()::declared);
    }

    @Override
    public Changes diff(Edit<A, O> edit, Call call) {
        ObjectName stored = nameOf(edit.old().outputs());
        inState.put(call.urn(), stored);
        Set<PropertyPath> renamed = identity.changes(edit.old().outputs(), edit.inputs());
        if (renamed.isEmpty()) planned().unchanged(stored);
        ObjectMemory memory = ObjectMemory.in(edit.old().outputs());
        Intent intent = intent(edit, memory);
        List<Part> changed = parts().changed(memory.config(), intent);
        Set<PropertyPath> updates = changed.stream().map(Part::path).collect(Collectors.toSet());
        boolean unfinished = !memory.failed().isEmpty()
                || !writer.get()
                        .target(named(edit).value(), intent, memory.config())
                        .equals(memory.config());
        if (updates.isEmpty() && unfinished) updates = Set.of(identity.paths().get(0));
        Set<PropertyPath> replaces = new HashSet<>(renamed);
        changed.stream().filter(Part::isFixed).map(Part::path).forEach(replaces::add);
        // Two objects cannot have one name.
        return new Changes(updates, replaces, renamed.isEmpty());
    }

    @Override
    public Props<O> previewCreate(Props<A> declared, Call call) {
        Props<A> inputs = identity.withGenerated(declared, call);
        Intent intent = new Intent(inputs.tree(), List.of(), parts().initial(), List.of());
        ObjectConfig target = writer.get().target(inputs.value(), intent, intent.baseline());
        ObjectName name = identity.nameOf(inputs).orElse(null);
        if (name == null) {
            planned().madeUnnamed(api.kind());
        } else {
            planned().made(name);
            if (connection.preflight(call).isPresent()) {
                checkCreate(open(inputs, intent, Map.of(), call), declared, target);
            }
        }
        return outputs().ofNew(inputs, target);
    }

    private void checkCreate(ObjectCall<A> object, Props<A> declared, ObjectConfig target) {
        ObjectConfig live = readFirst(object, new ObjectChange(null, target)).orElse(null);
        if (live != null && (api.alwaysExists() || isOwn(object, declared, live))) {
            writer.get().preflight(object, changeOf(object, api.alwaysExists() ? live : resume(object)));
            return;
        }
        if (live != null && !object.name().equals(inState.get(object.engine().urn()))) {
            // Only a stack's first preview is certain not to be one of --replace with the option deleteBeforeReplace.
            if (object.engine().identity().isEmpty()) throw taken(object);
            object.engine()
                    .warn("The create will fail, unless this run deletes first. "
                            + taken(object).getMessage());
        }
        writer.get().preflight(object, new ObjectChange(null, target));
    }

    @Override
    public Created<O> create(Props<A> declared, Call call) {
        Props<A> inputs = identity.withGenerated(declared, call);
        ObjectName name = identity.nameOf(inputs).orElseThrow();
        // Pulumi stores an id in plain text.
        String id = identity.isSecret(inputs) ? call.name() : name.id();
        return planned().creating(name, () -> {
            ObjectCall<A> object =
                    open(inputs, new Intent(inputs.tree(), List.of(), parts().initial(), List.of()), Map.of(), call);
            ObjectConfig target = writer.get().target(inputs.value(), object.intent(), parts().initial());
            ObjectConfig live =
                    readFirst(object, new ObjectChange(null, target)).orElse(null);
            if (live == null) {
                writer.get().preflight(object, new ObjectChange(null, target));
                if (!writer.get().create(object)) throw taken(object);
            } else if (api.alwaysExists()) {
                object = object.with(new Intent(inputs.tree(), List.of(), live, List.of()));
                writer.get().preflight(object, changeOf(object, live));
            } else if (isOwn(object, declared, live)) {
                writer.get().preflight(object, changeOf(object, resume(object)));
            } else {
                throw taken(object);
            }
            return new Created<>(id, finish(id, object, Objects.requireNonNullElse(live, target), true, Set.of()));
        });
    }

    @Override
    public Optional<Stored<A, O>> refresh(Stored<A, O> stored, Call call) {
        ObjectMemory memory = ObjectMemory.in(stored.outputs());
        Props<A> inputs = identity.withThatOf(stored.outputs(), stored.inputs());
        ObjectCall<A> object = open(inputs, intent(inputs.tree(), stored, memory, List.of()), memory.notes(), call);
        return connection.refresh(
                call, stored, () -> api.read(object).map(writer.get()::unmarked).map(live -> {
                    Props<A> before = stored.inputs();
                    Props<A> drifted = new Props<>(api.type(), parts().drifted(before.tree(), live), before.secrets());
                    return new Stored<>(
                            stored.id(),
                            drifted.tree().equals(before.tree())
                                    ? before
                                    : drifted.withSecrets(ObjectOutputs.wholeProperties(before.secrets())),
                            state(
                                    object,
                                    live,
                                    memory.failed(),
                                    stored.outputs().secrets()));
                }));
    }

    @Override
    public Optional<Stored<A, O>> adopt(String id, Call call) {
        Props<A> named = identity.parse(id);
        ObjectCall<A> object =
                open(named, new Intent(named.tree(), List.of(), ObjectConfig.EMPTY, List.of()), Map.of(), call);
        return api.read(object).map(writer.get()::unmarked).map(live -> {
            Props<A> inputs = identity.withThatOf(named, new Props<>(api.type(), parts().imported(live), Set.of()))
                    .withDeclaredSecrets();
            Props<O> outputs = state(
                    object.with(new Intent(inputs.tree(), List.of(), live, List.of())), live, List.of(), Set.of());
            return new Stored<>(object.id(), inputs.with(IMPORTED, new Value.Bool(true)), outputs);
        });
    }

    @Override
    public Props<O> previewUpdate(Edit<A, O> edit, Call call) {
        ObjectMemory memory = ObjectMemory.in(edit.old().outputs());
        Props<A> inputs = named(edit);
        Intent intent = intent(edit, memory);
        if (connection.preflight(call).isPresent()) checkUpdate(open(inputs, intent, memory.notes(), call));
        return outputs()
                .ofChanged(
                        edit.old().outputs(),
                        parts().changed(memory.config(), intent),
                        inputs,
                        writer.get().target(inputs.value(), intent, memory.config()));
    }

    /** Returns the object, unless it is gone and is to be created again. */
    private Optional<ObjectConfig> checkUpdate(ObjectCall<A> object) {
        Optional<ObjectConfig> live = api.read(object);
        if (live.isEmpty() && !api.isRecreatedByUpdate()) throw gone(object);
        writer.get()
                .preflight(
                        object,
                        live.map(found -> changeOf(object, found))
                                .orElseGet(() -> new ObjectChange(
                                        null,
                                        changeOf(object, parts().initial()).after())));
        return live;
    }

    @Override
    public Props<O> update(Edit<A, O> edit, Call call) {
        ObjectMemory memory = ObjectMemory.in(edit.old().outputs());
        ObjectCall<A> object = open(named(edit), intent(edit, memory), memory.notes(), call);
        Optional<ObjectConfig> live = checkUpdate(object);
        if (live.isEmpty() && !writer.get().create(object)) throw taken(object);
        return finish(
                edit.old().id(),
                object,
                live.orElse(memory.config()),
                false,
                edit.old().outputs().secrets());
    }

    /** Makes the writes that remain. The object exists, so a failure keeps it in state with all that it may now hold. */
    private Props<O> finish(
            String id, ObjectCall<A> object, ObjectConfig start, boolean creates, Set<PropertyPath> secrets) {
        List<ObjectConfig> seen = new ArrayList<>(List.of(start));
        try {
            ObjectConfig live = writer.get().update(object, creates, seen::add).orElseThrow(() -> gone(object));
            return state(object, writer.get().unmarked(live), List.of(), secrets);
        } catch (RuntimeException failure) {
            List<Value> failed = Stream.concat(
                            object.intent().earlier().stream(),
                            Stream.of(object.intent().declared()))
                    .distinct()
                    .toList();
            throw new PartialFailure(
                    id, state(object, writer.get().unmarked(seen.get(seen.size() - 1)), failed, secrets), failure);
        } finally {
            if (writer.get().hasOwnMark(object, seen.get(seen.size() - 1))) {
                MarkedObjects.of(connection.memory()).add(() -> writer.get().clearMark(object.uncancellable()));
            }
        }
    }

    @Override
    public void checkReplacement(Stored<A, O> stored, Props<A> successor, Call call) {
        Props<A> inputs = identity.withGenerated(successor, call);
        if (identity.nameOf(inputs).isEmpty() || api.alwaysExists()) return;
        ObjectCall<A> object =
                open(inputs, new Intent(inputs.tree(), List.of(), parts().initial(), List.of()), Map.of(), call);
        if (!object.name().equals(nameOf(stored.outputs()))
                && api.read(object)
                        .filter(live -> !isOwn(object, successor, live))
                        .isPresent()) {
            throw taken(object);
        }
        writer.get()
                .preflight(
                        object,
                        new ObjectChange(
                                null, changeOf(object, parts().initial()).after()));
    }

    @Override
    public void delete(Stored<A, O> stored, Call call) {
        ObjectMemory memory = ObjectMemory.in(stored.outputs());
        ObjectCall<A> object = open(
                identity.withThatOf(stored.outputs(), stored.inputs()),
                intent(Value.Fields.EMPTY, stored, memory, List.of()),
                memory.notes(),
                call);
        Set<String> keepers = call.keepersOf(object.name().toString());
        // Several resources may each own a part of an object that always exists.
        if (api.alwaysExists() ? keepers.contains(call.urn()) : !keepers.isEmpty()) {
            call.info("The " + object.name() + " stays, since the program still has it.");
            return;
        }
        object.gate().activity().deleting(call, () -> api.read(object).ifPresent(live -> {
            if (api.alwaysExists()) {
                writer.get().preflight(object, changeOf(object, live));
                writer.get().update(object, false, seen -> {});
            } else {
                writer.get().preflight(object, new ObjectChange(live, null));
                object.gate().requireUnused(object.name(), () -> api.users(object));
                writer.get().delete(object);
            }
        }));
    }

    @Override
    public Set<String> objects(O outputs) {
        return Set.of(nameOf(Props.of(outputs)).toString());
    }

    @Override
    public void close() {
        MarkedObjects.of(connection.memory()).clearAll();
    }

    /** A login that may not read the object usually may not create it either, and should hear all that it lacks. */
    private Optional<ObjectConfig> readFirst(ObjectCall<A> object, ObjectChange create) {
        try {
            return api.read(object);
        } catch (PveException.Refused refused) {
            if (refused.forbidden()) writer.get().preflight(object, create);
            throw refused;
        }
    }

    private boolean isOwn(ObjectCall<A> object, Props<A> declared, ObjectConfig live) {
        return writer.get().hasOwnMark(object, live)
                || !identity.toGenerate(declared).isEmpty();
    }

    private ObjectConfig resume(ObjectCall<A> object) {
        api.resumed(object);
        return api.read(object).orElseThrow(() -> gone(object));
    }

    private ObjectChange changeOf(ObjectCall<A> object, ObjectConfig live) {
        return new ObjectChange(writer.get().unmarked(live), writer.get().target(object.args(), object.intent(), live));
    }

    private UserError taken(ObjectCall<A> object) {
        return new UserError(
                ("The %s already exists, and a create never adopts it. Import it with `pulumi import proxmox:index:%s %s '%s'`, or choose another name. "
                                + "To replace it under its own name, set the deleteBeforeReplace option.")
                        .formatted(object.name(), name(), object.engine().name(), object.id()));
    }

    private static UserError gone(ObjectCall<?> object) {
        return new UserError(
                "The " + object.name() + " no longer exists. Run `pulumi up --refresh` to create it again.");
    }

    private Props<O> state(ObjectCall<A> object, ObjectConfig live, List<Value> failed, Set<PropertyPath> secrets) {
        ObjectMemory memory = new ObjectMemory(live, object.intent().baseline(), Map.copyOf(object.notes()), failed);
        return outputs().of(object.inputs(), memory, api.outputs(object, live), secrets);
    }

    private Intent intent(Edit<A, O> edit, ObjectMemory memory) {
        return intent(edit.inputs().tree(), edit.old(), memory, edit.ignored());
    }

    private Intent intent(Value declared, Stored<A, O> stored, ObjectMemory memory, List<PropertyPath> ignored) {
        List<Value> earlier = new ArrayList<>(memory.failed());
        if (!stored.inputs().has(IMPORTED)) earlier.add(stored.inputs().tree());
        return new Intent(declared, earlier, memory.baseline(), ignored);
    }

    /** The new inputs, with the identity spelt as it was when the object was created. */
    private Props<A> named(Edit<A, O> edit) {
        return identity.withThatOf(edit.old().outputs(), edit.inputs());
    }

    private ObjectName nameOf(Props<?> outputs) {
        return identity.nameOf(new Props<>(api.type(), outputs.tree(), Set.of()))
                .orElseThrow();
    }

    private ObjectCall<A> open(Props<A> inputs, Intent intent, Map<String, String> notes, Call call) {
        CallContext context = connection.context(call);
        return new ObjectCall<>(
                identity.nameOf(inputs).orElseThrow(),
                inputs,
                intent,
                new TreeMap<>(notes),
                new Preflight(connection.cluster(), context, connection.memory()),
                Gate.of(connection, call, context));
    }

    private Parts parts() {
        return writer.get().parts();
    }

    private ObjectOutputs<A, O> outputs() {
        return new ObjectOutputs<>(api, outputType, parts());
    }

    private PlannedObjects planned() {
        return connection.memory().objects();
    }
}
