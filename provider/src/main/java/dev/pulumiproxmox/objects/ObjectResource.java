package dev.pulumiproxmox.objects;

import com.google.common.base.Suppliers;
import com.google.common.collect.Sets;
import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.gate.SameCluster;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Changes;
import dev.pulumiproxmox.protocol.Created;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.Resource;
import dev.pulumiproxmox.protocol.Stored;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Setting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The life cycle of an object that is known by its name, such as a pool or a user. */
public final class ObjectResource<A extends Record, O extends Record> implements Resource<A, O> {
    /** A key of the inputs that an import returns. No program has declared them, so they own nothing. */
    private static final PropertyPath IMPORTED = PropertyPath.of("__imported");

    private final Connection connection;
    private final ObjectApi<A> api;
    private final Class<O> outputType;
    private final Identity<A> identity;

    /** Reading annotations takes time, which a run that has no such object should not spend. */
    private final Supplier<ObjectType<A, O>> type;

    private final Supplier<ObjectCreator<A, O>> creator;

    private ObjectResource(Connection connection, ObjectApi<A> api, Class<O> outputType) {
        this.connection = connection;
        this.api = api;
        this.outputType = outputType;
        identity = new Identity<>(api);
        type = Suppliers.memoize(() -> new ObjectType<>(connection, api, outputType))::get;
        creator = Suppliers.memoize(() -> new ObjectCreator<>(type.get()))::get;
    }

    /** The resource for a kind of object, bound to its cluster. */
    public static Resource<?, ?> of(Connection connection, ObjectApi<?> api) {
        return new SameCluster<>(
                new ObjectResource<>(connection, api, api.outputType()), connection, outputs -> List.of());
    }

    @Override
    public String name() {
        return api.resourceName();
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
        if (!problems.errors().isEmpty()) return;
        identity.nameOf(inputs).ifPresent(name -> {
            connection.memory().objects().declared(name);
            DeclaredObjects.of(connection.memory()).declared(call.urn(), name, inputs.tree());
            if (api.alwaysExists()) checkAgreement(name, inputs.tree(), problems, call);
        });
    }

    /** Two resources that give one setting different values would undo each other for ever. */
    private void checkAgreement(ObjectName name, Value.Fields inputs, Problems problems, Call call) {
        DeclaredObjects.of(connection.memory()).inputsFor(name, urn -> !urn.equals(call.urn())).stream()
                .flatMap(other -> parts().differing(inputs, other))
                .distinct()
                .forEach(path -> problems.error(
                        path, "another resource gives the " + name + " a different value", "Declare it in only one"));
    }

    @Override
    public Changes diff(Edit<A, O> edit, Call call) {
        ObjectName stored = nameOf(edit.old().outputs());
        DeclaredObjects.of(connection.memory()).stored(call.urn(), stored);
        Set<PropertyPath> renamed = identity.changes(edit.old().outputs(), edit.inputs());
        boolean hasNewOwner = renamed.isEmpty()
                && api.owner(named(edit).value())
                        .filter(connection.memory().objects()::isMade)
                        .isPresent();
        if (renamed.isEmpty() && !hasNewOwner) connection.memory().objects().unchanged(stored);
        ObjectMemory memory = ObjectMemory.in(edit.old().outputs());
        Intent intent = intent(edit);
        List<Part> changed = parts().changed(memory.config(), intent);
        Set<PropertyPath> updates = changed.stream().map(Part::path).collect(Collectors.toSet());
        ObjectConfig target = writer().target(named(edit).value(), intent, memory.config());
        if (api.alwaysExists()) parts().leaving(intent).map(Setting::path).forEach(updates::add);
        if (call.isDeclared()) warnOfImportedItems(memory.config(), target, intent, call);
        boolean unfinished = !memory.failed().isEmpty()
                || !target.equals(memory.config())
                || (call.isDeclared()
                        && renamed.isEmpty()
                        && api.goesWith(named(edit).value()).stream()
                                .anyMatch(connection.memory().objects()::isMade));
        if (updates.isEmpty() && unfinished) updates = Set.of(identity.paths().get(0));
        Set<PropertyPath> replaces = new HashSet<>(renamed);
        changed.stream().filter(Part::isFixed).map(Part::path).forEach(replaces::add);
        if (hasNewOwner) replaces.add(PropertyPath.of("vmId"));
        replaces.addAll(api.replacedBy(edit.inputs(), memory.config()));
        if (!call.isDeclared() && !replaces.isEmpty() && api.guestProperties().containsAll(replaces)) {
            // The engine asks whether the object must go before a guest does. The guest's id may well stay.
            return new Changes(Sets.union(updates, replaces), Set.of(), false);
        }
        if (updates.isEmpty() && replaces.isEmpty() && call.isDeclared()) updates = lostGuests(edit, call);
        // Two objects cannot have one name.
        return new Changes(updates, replaces, renamed.isEmpty() || api.excludesSuccessor());
    }

    /** Taking such an item out of the program changes nothing, which must not pass for its removal. */
    private void warnOfImportedItems(ObjectConfig live, ObjectConfig target, Intent intent, Call call) {
        parts().keepingImported(live, intent).stream()
                .filter(parts().keepingImported(target, intent)::contains)
                .forEach(path ->
                        call.warn("%s: %s keeps what it had when it was imported. To remove any of that, use Proxmox."
                                .formatted(path, call.name())));
    }

    /** A guest that is replaced under its own id changes no input, but the object may have lost it. */
    private Set<PropertyPath> lostGuests(Edit<A, O> edit, Call call) {
        if (api.guestProperties().isEmpty() || !connection.isKnown()) return Set.of();
        ObjectCall<A> object = open(edit.old(), edit.inputs(), intent(edit), call);
        boolean mayRead = connection.preflight(call).isPresent();
        return api.guestProperties().stream()
                .filter(path -> edit.ignored().stream().noneMatch(above -> above.covers(path)))
                .filter(path -> {
                    NamedGuests guests = new NamedGuests(object, path);
                    return guests.anyIsNew() || (mayRead && guests.anyIsLost(() -> api.listedGuests(object, path)));
                })
                .collect(Collectors.toSet());
    }

    @Override
    public Props<O> previewCreate(Props<A> inputs, Call call) {
        return creator.get().preview(inputs, call);
    }

    @Override
    public Created<O> create(Props<A> inputs, Call call) {
        return creator.get().create(inputs, call);
    }

    @Override
    public Optional<Stored<A, O>> refresh(Stored<A, O> stored, Call call) {
        ObjectCall<A> object =
                open(stored, stored.inputs(), intent(stored.inputs().tree(), stored, List.of()), call);
        List<Value> failed = ObjectMemory.in(stored.outputs()).failed();
        return connection.refresh(call, stored, () -> api.read(object)
                .map(live -> new Stored<>(
                        stored.id(),
                        drifted(stored.inputs(), writer().unmarked(live)),
                        type.get().state(object, live, failed, stored.outputs().secrets()))));
    }

    private Props<A> drifted(Props<A> before, ObjectConfig live) {
        Value.Fields tree = parts().drifted(before.tree(), live);
        return tree.equals(before.tree())
                ? before
                : new Props<>(api.type(), tree, Set.copyOf(ObjectOutputs.wholeProperties(before.secrets())));
    }

    @Override
    public Optional<Stored<A, O>> adopt(String id, Call call) {
        Props<A> named = identity.parse(id);
        ObjectCall<A> object = type.get().open(named, Intent.first(named.tree(), ObjectConfig.EMPTY), Map.of(), call);
        return api.readToImport(object).map(writer()::unmarked).map(live -> {
            Props<A> found = new Props<>(api.type(), parts().imported(live), Set.of());
            Props<A> inputs = identity.withThatOf(named, found).withDeclaredSecrets();
            Props<O> outputs =
                    type.get().state(object.with(Intent.first(inputs.tree(), live)), live, List.of(), Set.of());
            return new Stored<>(object.id(), inputs.with(IMPORTED, new Value.Bool(true)), outputs);
        });
    }

    @Override
    public Props<O> previewUpdate(Edit<A, O> edit, Call call) {
        Intent intent = intent(edit);
        if (connection.preflight(call).isPresent()) {
            ObjectCall<A> object = toWrite(open(edit.old(), edit.inputs(), intent, call));
            ObjectConfig live = readToUpdate(object).orElse(null);
            writer().preflight(object, live == null ? writer().creation(object) : writer().change(object, live));
        }
        Props<A> inputs = named(edit);
        ObjectConfig config = ObjectMemory.in(edit.old().outputs()).config();
        ObjectConfig target = writer().target(inputs.value(), intent, config);
        return type.get().outputs().ofChanged(edit.old().outputs(), parts().changed(config, intent), inputs, target);
    }

    @Override
    public Props<O> update(Edit<A, O> edit, Call call) {
        ObjectCall<A> object = open(edit.old(), edit.inputs(), intent(edit), call);
        return writing(object, ready -> update(edit.old(), ready));
    }

    private Props<O> update(Stored<A, O> old, ObjectCall<A> object) {
        Optional<ObjectConfig> live = readToUpdate(object);
        live.ifPresentOrElse(found -> writer().preflight(object, writer().change(object, found)), () -> creator.get()
                .createMissing(object));
        ObjectConfig start = live.orElse(ObjectMemory.in(old.outputs()).config());
        return type.get().finish(old.id(), object, start, false, old.outputs().secrets());
    }

    /** Returns the object, unless it is gone and is to be created again. */
    private Optional<ObjectConfig> readToUpdate(ObjectCall<A> object) {
        Optional<ObjectConfig> live = api.read(object);
        if (live.isEmpty()
                && api.guestProperties().isEmpty()
                && api.goesWith(object.args()).isEmpty()) throw object.gone();
        return live;
    }

    @Override
    public void checkReplacement(Stored<A, O> stored, Props<A> successor, Call call) {
        creator.get().checkSuccessor(nameOf(stored.outputs()), successor, call);
    }

    @Override
    public void delete(Stored<A, O> stored, Call call) {
        ObjectName name = nameOf(stored.outputs());
        Set<String> keepers = call.keepersOf(name.toString());
        ObjectCall<A> object = open(stored, stored.inputs(), intent(Value.Fields.EMPTY, stored, List.of()), call);
        if (!api.alwaysExists() && !keepers.isEmpty()) {
            call.info("The " + object.name() + " stays, since the program still has it.");
            return;
        }
        object.gate().activity().deleting(call, () -> api.read(object)
                .ifPresent(live -> writing(object, ready -> {
                    delete(ready, live);
                    return ready;
                })));
    }

    private void delete(ObjectCall<A> object, ObjectConfig live) {
        if (api.alwaysExists()) {
            writer().preflight(object, writer().change(object, live));
            writer().update(object, false, seen -> {});
            api.finish(object);
        } else {
            writer().preflight(object, new ObjectChange(live, null));
            object.gate().requireUnused(object.name(), () -> api.users(object));
            writer().delete(object);
        }
    }

    @Override
    public Set<String> objects(O outputs) {
        return Set.of(nameOf(Props.of(outputs)).toString());
    }

    @Override
    public void close() {
        MarkedObjects.of(connection.memory()).clearAll();
    }

    private ObjectCall<A> open(Stored<A, O> stored, Props<A> inputs, Intent intent, Call call) {
        Map<String, String> notes = ObjectMemory.in(stored.outputs()).notes();
        return type.get().open(identity.withThatOf(stored.outputs(), inputs), intent, notes, call);
    }

    /** Resources that give settings up take turns, or each could leave the restoring to the other. */
    private <T> T writing(ObjectCall<A> object, Function<ObjectCall<A>, T> write) {
        return api.alwaysExists() && parts().leaving(object.intent()).findAny().isPresent()
                ? object.inTurn("settings of the " + object.name(), () -> write.apply(toWrite(object)))
                : write.apply(toWrite(object));
    }

    /** Several resources may each own a part of an object that always exists, and a setting stays while one declares it. */
    private ObjectCall<A> toWrite(ObjectCall<A> object) {
        if (!api.alwaysExists()) return object;
        Set<String> keepers = object.engine().keepersOf(object.name().toString());
        List<Value.Fields> kept = DeclaredObjects.of(connection.memory())
                .inputsFor(
                        object.name(),
                        urn -> keepers.contains(urn)
                                || !urn.equals(object.engine().urn()));
        Intent intent = object.intent();
        ObjectConfig baseline = api.earliestBaseline(object);
        // One that this resource never changed may be another's, which has put it back already.
        List<PropertyPath> staying = parts().leaving(intent)
                .filter(setting -> !intent.hasChanged(setting, baseline)
                        || kept.stream().anyMatch(inputs -> inputs.at(setting.path()) != null)
                        || api.isClaimed(object, setting))
                .map(Setting::path)
                .toList();
        return object.with(intent.with(baseline, staying));
    }

    private Intent intent(Edit<A, O> edit) {
        return intent(edit.inputs().tree(), edit.old(), edit.ignored());
    }

    private Intent intent(Value declared, Stored<A, O> stored, List<PropertyPath> ignored) {
        ObjectMemory memory = ObjectMemory.in(stored.outputs());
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

    private ObjectWriter<A> writer() {
        return type.get().writer();
    }

    private Parts parts() {
        return type.get().parts();
    }
}
