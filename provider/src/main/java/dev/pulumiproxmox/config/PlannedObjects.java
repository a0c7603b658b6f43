package dev.pulumiproxmox.config;

import dev.pulumiproxmox.pve.CallContext;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The objects that this run is to make, so that a resource which needs one does not call it missing. */
public final class PlannedObjects {
    /** Resources that do not refer to each other arrive in any order, but close together. */
    private static final Duration ARRIVAL = Duration.ofMillis(500);

    /** The create of a declared object follows soon, unless the run does one step at a time. */
    private static final Duration START = Duration.ofSeconds(5);

    private enum Stage {
        DECLARED,
        CREATING,
        MADE
    }

    private final Map<ObjectName, Stage> stages = new ConcurrentHashMap<>();
    private final Set<String> unnamedKinds = ConcurrentHashMap.newKeySet();
    private volatile long lastArrival = System.nanoTime();

    /** The program has a resource for it, which may be new. */
    public void declared(ObjectName object) {
        stages.putIfAbsent(object, Stage.DECLARED);
        lastArrival = System.nanoTime();
    }

    /** Its resource is in state already, so nothing creates it. */
    public void unchanged(ObjectName object) {
        stages.remove(object, Stage.DECLARED);
    }

    /** It was created, or its create was previewed. */
    public void made(ObjectName object) {
        stages.put(object, Stage.MADE);
        lastArrival = System.nanoTime();
    }

    void awaitIfDeclared(ObjectName object, CallContext context) {
        if (stages.containsKey(object)) willMake(object, context);
    }

    /** Whether this run has made it, or has previewed that. It does not wait. */
    public boolean isMade(ObjectName object) {
        return stages.get(object) == Stage.MADE;
    }

    /** This preview makes an object whose name is not known yet, so it may be any of its kind. */
    public void madeUnnamed(String kind) {
        unnamedKinds.add(kind);
    }

    /** Runs a create, for which {@link #willMake} waits. */
    public <T> T creating(ObjectName object, Supplier<T> create) {
        stages.put(object, Stage.CREATING);
        try {
            T result = create.get();
            made(object);
            return result;
        } finally {
            stages.remove(object, Stage.CREATING);
        }
    }

    /**
     * Whether this run makes the object. Outside a preview it returns once the object is made. Ask only about an object
     * that the cluster lacks, because the answer "no" takes half a second.
     */
    public boolean willMake(ObjectName object, CallContext context) {
        long asked = System.nanoTime();
        while (true) {
            Stage stage = stages.get(object);
            if (stage == Stage.MADE || unnamedKinds.contains(object.kind())) return true;
            long now = System.nanoTime();
            Duration limit = stage == Stage.DECLARED ? START : ARRIVAL;
            if (stage != Stage.CREATING && Math.min(now - asked, now - lastArrival) > limit.toNanos()) {
                return stage == Stage.DECLARED;
            }
            context.pause(Duration.ofMillis(20), "this run to make the " + object);
        }
    }
}
