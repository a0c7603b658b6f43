package dev.pulumiproxmox.objects;

import dev.pulumiproxmox.protocol.model.Property;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.Backoff;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Retry;
import dev.pulumiproxmox.settings.Pve;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Reads and writes one kind of object until it has what a program declares. Every write follows from a fresh read. */
final class ObjectWriter<A extends Record> {
    private static final int ATTEMPTS = 5;

    private final ObjectApi<A> api;
    private final Parts parts;
    private final Optional<String> markedKey;

    ObjectWriter(ObjectApi<A> api) {
        this.api = api;
        parts = Parts.of(api.type(), api.parts());
        markedKey = Property.allOf(api.type()).values().stream()
                .filter(property -> property.has(Marked.class))
                .map(property -> property.find(Pve.class).orElseThrow().value())
                .findFirst();
    }

    Parts parts() {
        return parts;
    }

    /** What the object is to be, without a mark. */
    ObjectConfig target(A args, Intent intent, ObjectConfig live) {
        return api.adjust(args, intent, parts.apply(unmarked(live), intent));
    }

    ObjectChange change(ObjectCall<A> call, ObjectConfig live) {
        return new ObjectChange(unmarked(live), target(call.args(), call.intent(), live));
    }

    ObjectChange creation(ObjectCall<A> call) {
        return new ObjectChange(null, target(call.args(), call.intent(), parts.initial()));
    }

    ObjectConfig unmarked(ObjectConfig live) {
        return markedKey
                .map(key -> live.with(key, CreationMark.removeFrom(live.get(key))))
                .orElse(live);
    }

    /** Whether a run of this resource created the object, and may have been killed before that was saved. */
    boolean hasOwnMark(ObjectCall<A> call, ObjectConfig live) {
        Optional<CreationMark> mark = markedKey.flatMap(key -> CreationMark.in(live.get(key)));
        return mark.isPresent() && mark.equals(call.engine().identity().map(CreationMark::of));
    }

    /** Whether the object has what the program declares, and no comment besides. Nobody can tell of a password. */
    boolean isAsDeclared(ObjectCall<A> call, ObjectConfig live) {
        ObjectConfig plain = unmarked(live);
        return markedKey
                        .filter(key -> plain.has(key) && !creation(call).to().has(key))
                        .isEmpty()
                && parts.changed(plain, call.intent()).stream()
                        .allMatch(part -> call.inputs().isSecret(part.path())
                                || call.intent().about(part.path()).isEmpty());
    }

    void preflight(ObjectCall<A> call, ObjectChange change) {
        api.preflight(call, change);
        call.preflight().report(call.engine());
        api.guard(call, change);
    }

    /** Returns false if the object turns out to exist, and no request of ours made it. */
    boolean create(ObjectCall<A> call) {
        ObjectConfig target = marked(call, creation(call).to());
        Retry retry = Retry.upTo(ATTEMPTS, Backoff.RANDOM, call.context());
        return inTurn(call, () -> {
            // Another resource of this run may have taken the name while this one waited.
            if (api.read(call).isPresent()) return false;
            api.guard(call, new ObjectChange(null, target));
            while (true) {
                try {
                    api.create(call, target);
                    return true;
                } catch (PveException.OutcomeUnknown lost) {
                    Optional<ObjectConfig> live = api.read(call);
                    if (live.isPresent()) return markedKey.isEmpty() || hasOwnMark(call, live.get());
                    pauseOrFail(retry, lost, call);
                } catch (PveException.Refused refused) {
                    if (!refused.says("already exists") && !refused.says("already defined")) throw refused;
                    return retry.attempt() > 1
                            && api.read(call)
                                    .filter(live -> hasOwnMark(call, live))
                                    .isPresent();
                }
            }
        });
    }

    /**
     * Updates the object until nothing is left to change.
     *
     * @param keepMark whether a create is under way
     * @param seen gets each configuration that is read, for the state of a failure
     * @return empty if the object is gone
     */
    Optional<ObjectConfig> update(ObjectCall<A> call, boolean keepMark, Consumer<ObjectConfig> seen) {
        Retry retry = Retry.upTo(ATTEMPTS, Backoff.RANDOM, call.context());
        Set<ObjectConfig> written = new HashSet<>();
        return inTurn(call, () -> {
            for (boolean first = true; ; first = false) {
                ObjectConfig live = api.read(call).orElse(null);
                // An API class may delete the object in order to change it.
                if (live == null && (first || api.alwaysExists())) return Optional.empty();
                ObjectConfig start = live == null ? parts.initial() : live;
                ObjectConfig plain = target(call.args(), call.intent(), start);
                if (live != null) {
                    seen.accept(live);
                    if (plain.equals(keepMark ? unmarked(live) : live)) return Optional.of(live);
                }
                if (written.contains(start.with("digest", null))) throw notKept(call, start);
                ObjectConfig target =
                        keepMark && (live == null || hasOwnMark(call, live)) ? marked(call, plain) : plain;
                api.guard(call, new ObjectChange(live, target));
                try {
                    if (live == null) api.create(call, target);
                    else api.update(call, live, target);
                    written.add(start.with("digest", null));
                } catch (PveException failure) {
                    pauseOrFail(retry, failure, call);
                    written.clear();
                }
            }
        });
    }

    void delete(ObjectCall<A> call) {
        Retry retry = Retry.upTo(ATTEMPTS, Backoff.RANDOM, call.context());
        inTurn(call, () -> {
            for (Optional<ObjectConfig> live = api.read(call); live.isPresent(); live = api.read(call)) {
                api.guard(call, new ObjectChange(live.get(), null));
                try {
                    api.delete(call, live.get());
                    break;
                } catch (PveException failure) {
                    pauseOrFail(retry, failure, call);
                }
            }
            return call;
        });
    }

    /** Takes the mark off, and keeps whatever else the object has by now. */
    void clearMark(ObjectCall<A> call) {
        Retry retry = Retry.upTo(ATTEMPTS, Backoff.RANDOM, call.context());
        while (true) {
            try {
                api.read(call)
                        .filter(live -> hasOwnMark(call, live))
                        .ifPresent(live -> api.update(call, live, unmarked(live)));
                return;
            } catch (PveException failure) {
                pauseOrFail(retry, failure, call);
            }
        }
    }

    private ObjectConfig marked(ObjectCall<A> call, ObjectConfig target) {
        CreationMark mark = CreationMark.of(call.engine().identity().orElseThrow());
        return markedKey
                .map(key -> target.with(key, mark.after(target.get(key))))
                .orElse(target);
    }

    /** A write that has to wait gives up its turn meanwhile. */
    private <T> T inTurn(ObjectCall<A> call, Supplier<T> work) {
        try {
            return call.inTurn(api.lock(call.args()), work);
        } catch (NotYet wait) {
            call.context().progress("waiting for " + wait.waitingFor);
            return call.preflight().memory().objects().waiting(() -> patiently(call, work));
        }
    }

    private <T> T patiently(ObjectCall<A> call, Supplier<T> work) {
        Retry retry = Retry.upTo(Integer.MAX_VALUE, Backoff.POLLING, call.context());
        while (true) {
            try {
                return call.inTurn(api.lock(call.args()), work);
            } catch (NotYet wait) {
                if (!call.preflight().memory().guestsBeingCreated().isEmpty()) retry.restartTime();
                if (retry.elapsed().compareTo(wait.patience) > 0) throw wait.failure;
                call.context().progress("waiting for " + wait.waitingFor);
                retry.pause(wait.waitingFor);
            }
        }
    }

    private static void pauseOrFail(Retry retry, PveException failure, ObjectCall<?> call) {
        boolean readAgain =
                failure instanceof PveException.OutcomeUnknown || failure.says("detected modified configuration");
        if (!readAgain || retry.isLast()) throw failure;
        retry.pause("Proxmox to change the " + call.name());
    }

    private UserError notKept(ObjectCall<A> call, ObjectConfig live) {
        String properties = parts.changed(unmarked(live), call.intent()).stream()
                .map(part -> part.path().toString())
                .collect(Collectors.joining(", "));
        return new UserError(
                "Proxmox accepted the update of the %s, but did not keep %s. Compare the program with what Proxmox shows."
                        .formatted(call.name(), properties.isEmpty() ? "it" : properties));
    }
}
