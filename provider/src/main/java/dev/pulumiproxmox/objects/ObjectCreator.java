package dev.pulumiproxmox.objects;

import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.config.PlannedObjects;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Created;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.PveException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Creates an object, or resumes the create of a run that was killed. It never adopts any other object. */
final class ObjectCreator<A extends Record, O extends Record> {
    private final ObjectType<A, O> type;
    private final ObjectWriter<A> writer;
    private final ObjectApi<A> api;
    private final Identity<A> identity;
    private final PlannedObjects planned;

    /** The first call of this preview that creates each object. */
    private final Map<ObjectName, Call> previewed = new ConcurrentHashMap<>();

    ObjectCreator(ObjectType<A, O> type) {
        this.type = type;
        writer = type.writer();
        api = type.api();
        identity = type.identity();
        planned = type.connection().memory().objects();
    }

    Props<O> preview(Props<A> declared, Call call) {
        Props<A> inputs = identity.withGenerated(declared, call);
        ObjectName name = identity.nameOf(inputs).orElse(null);
        if (name == null) {
            planned.madeUnnamed(api.kind());
            type.connection().preflight(call).ifPresent(preflight -> checkUnnamed(declared, call));
        } else {
            planned.made(name);
            requireDeclaredOnce(name, call);
            if (type.connection().preflight(call).isPresent()) check(open(inputs, call), declared);
        }
        return type.outputs()
                .ofNew(
                        inputs,
                        writer.target(
                                inputs.value(), intentOf(inputs), type.parts().initial()));
    }

    /** A stack's first preview cannot generate an id yet, but no other check depends on which it will be. */
    private void checkUnnamed(Props<A> declared, Call call) {
        Props<A> standIn = identity.withGenerated(declared, new Value.Text("pulumi-new"));
        ObjectCall<A> object = open(standIn, call);
        if (identity.nameOf(standIn).isPresent()) {
            writer.preflight(object, writer.creation(object));
        } else {
            api.preflightUnnamed(object);
            object.preflight().report(call);
        }
    }

    private void requireDeclaredOnce(ObjectName name, Call call) {
        Call first = previewed.putIfAbsent(name, call);
        if (first != null && !first.urn().equals(call.urn()) && !api.alwaysExists()) {
            throw new UserError(
                    "The resources %s and %s are both the %s. Keep one.".formatted(first.name(), call.name(), name));
        }
    }

    private void check(ObjectCall<A> object, Props<A> declared) {
        ObjectConfig live = read(object).orElse(null);
        if (live != null && (api.alwaysExists() || isOwn(object, declared, live))) {
            takeOver(object, live);
            return;
        }
        if (live != null && !object.predecessor().equals(Optional.of(object.name()))) {
            // Only a stack's first preview is certain not to be one of --replace with the option deleteBeforeReplace.
            if (object.engine().identity().isEmpty()) throw taken(object);
            // In any other, an object that differs from the program is hardly the one that the resource has made.
            if (api.readToImport(object)
                    .filter(whole -> !writer.isAsDeclared(object, whole))
                    .isPresent()) {
                throw new UserError(taken(object).getMessage()
                        + " If it is set, add --skip-preview, since the object differs from the program.");
            }
            object.engine()
                    .warn("The create will fail, unless this run deletes first. "
                            + taken(object).getMessage());
        }
        writer.preflight(object, writer.creation(object));
    }

    Created<O> create(Props<A> declared, Call call) {
        Props<A> inputs = identity.withGenerated(declared, call);
        ObjectCall<A> object = open(inputs, call);
        // Pulumi stores an id in plain text.
        String id = identity.isSecret(inputs) ? call.name() : object.id();
        return planned.creating(object.name(), () -> {
            ObjectConfig live = read(object).orElse(null);
            if (live == null) {
                createMissing(object);
                return new Created<>(
                        id, type.finish(id, object, writer.creation(object).to(), true, Set.of()));
            }
            if (!api.alwaysExists() && !isOwn(object, declared, live)) throw taken(object);
            return new Created<>(id, type.finish(id, takeOver(object, live), live, true, Set.of()));
        });
    }

    void createMissing(ObjectCall<A> object) {
        writer.preflight(object, writer.creation(object));
        if (!writer.create(object)) throw taken(object);
    }

    /** Fails if the successor of an object that is about to be deleted could not be created. */
    void checkSuccessor(ObjectName old, Props<A> declared, Call call) {
        Props<A> inputs = identity.withGenerated(declared, call);
        if (identity.nameOf(inputs).isEmpty() || api.alwaysExists()) return;
        ObjectCall<A> object = open(inputs, call);
        if (!object.name().equals(old)
                && read(object).filter(live -> !isOwn(object, declared, live)).isPresent()) {
            throw taken(object);
        }
        writer.preflight(object, writer.creation(object));
    }

    /** Prepares to update an object that always exists, or that a killed run created. It writes nothing. */
    private ObjectCall<A> takeOver(ObjectCall<A> object, ObjectConfig live) {
        if (api.alwaysExists()) {
            ObjectCall<A> fromLive = object.with(Intent.first(object.inputs().tree(), api.baseline(object, live)));
            writer.preflight(fromLive, writer.change(fromLive, live));
            return fromLive;
        }
        api.resumed(object);
        writer.preflight(object, writer.change(object, api.read(object).orElseThrow(object::gone)));
        return object;
    }

    /** A login that may not read the object usually may not create it either, and should hear all that it lacks. */
    private Optional<ObjectConfig> read(ObjectCall<A> object) {
        try {
            return api.read(object);
        } catch (PveException.Refused refused) {
            if (refused.forbidden()) writer.preflight(object, writer.creation(object));
            throw refused;
        }
    }

    private boolean isOwn(ObjectCall<A> object, Props<A> declared, ObjectConfig live) {
        return writer.hasOwnMark(object, live) || !identity.toGenerate(declared).isEmpty();
    }

    private ObjectCall<A> open(Props<A> inputs, Call call) {
        return type.open(inputs, intentOf(inputs), Map.of(), call);
    }

    private Intent intentOf(Props<A> inputs) {
        return Intent.first(inputs.tree(), type.parts().initial());
    }

    private UserError taken(ObjectCall<A> object) {
        return new UserError(
                ("The %s already exists, and a create never adopts it. Import it with `pulumi import proxmox:index:%s %s '%s'`, or choose another name. "
                                + "To replace it under its own name, set the deleteBeforeReplace option.")
                        .formatted(
                                object.name(),
                                api.resourceName(),
                                object.engine().name(),
                                object.id()));
    }
}
