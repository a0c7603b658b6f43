package dev.pulumiproxmox.config;

import dev.pulumiproxmox.pve.CallContext;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The objects that this run is to make, so that a resource which needs one does not call it missing. */
public final class PlannedObjects {
    /** The engine shows the next resources well within this time after a call has ended. */
    private static final Duration STANDSTILL = Duration.ofSeconds(2);

    /** A call that seems to work may itself be waiting for the one that asks. */
    private static final Duration LONGEST = Duration.ofMinutes(5);

    private enum Stage {
        DECLARED,
        CREATING,
        MADE
    }

    private final Map<ObjectName, Stage> stages = new ConcurrentHashMap<>();
    private final Set<String> unnamedKinds = ConcurrentHashMap.newKeySet();
    private int working;
    private long standstills;
    private long lastActivity = System.nanoTime();

    /** The program has a resource for it, which may be new. */
    public void declared(ObjectName object) {
        stages.putIfAbsent(object, Stage.DECLARED);
    }

    /** Its resource is in state already, so nothing creates it. */
    public void unchanged(ObjectName object) {
        stages.remove(object, Stage.DECLARED);
    }

    /** It was created, or its create was previewed. */
    public void made(ObjectName object) {
        stages.put(object, Stage.MADE);
    }

    void awaitIfDeclared(ObjectName object, CallContext context) {
        if (stages.containsKey(object)) willMake(List.of(object), context);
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

    /** Runs a call of the engine. Once it ends, the engine may show the resources that depend on it. */
    public <T> T working(Supplier<T> call) {
        return counting(1, call);
    }

    /** Runs the part of a call that only waits for other resources. */
    public <T> T waiting(Supplier<T> wait) {
        return counting(-1, wait);
    }

    private <T> T counting(int step, Supplier<T> work) {
        count(step);
        try {
            return work.get();
        } finally {
            count(-step);
        }
    }

    private synchronized void count(int step) {
        working += step;
        lastActivity = System.nanoTime();
    }

    /**
     * Whether this run makes one of the objects. Outside a preview it returns once that is made. Ask only about objects
     * that the cluster lacks, because the answer is "no" only once the whole run has stood still.
     */
    boolean willMake(List<ObjectName> objects, CallContext context) {
        return waiting(() -> {
            long asked = System.nanoTime();
            long before = standstills();
            while (objects.stream().noneMatch(object -> isMade(object) || unnamedKinds.contains(object.kind()))) {
                boolean isCreating = objects.stream().anyMatch(object -> stages.get(object) == Stage.CREATING);
                boolean isOver = standstills() > before || System.nanoTime() - asked > LONGEST.toNanos();
                // The create of a declared object has no turn if the waiting calls are all that the engine runs at
                // once.
                if (isOver && !isCreating) return objects.stream().anyMatch(stages::containsKey);
                context.pause(Duration.ofMillis(20), "this run to make the " + objects.get(0));
            }
            return true;
        });
    }

    /** How often no call has had any work for a while. Each time ends all the waits, so that they do not add up. */
    private synchronized long standstills() {
        if (working <= 0 && System.nanoTime() - lastActivity > STANDSTILL.toNanos()) {
            standstills++;
            lastActivity = System.nanoTime();
        }
        return standstills;
    }
}
