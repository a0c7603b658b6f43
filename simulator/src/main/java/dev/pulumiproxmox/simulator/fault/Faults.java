package dev.pulumiproxmox.simulator.fault;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The faults that a test has asked for. If several match, the oldest one that is not used up fires. */
public final class Faults {
    private final List<RequestFault> requests = new CopyOnWriteArrayList<>();
    private final List<TaskFault> tasks = new CopyOnWriteArrayList<>();
    private final List<StorageLockFault> storageLocks = new CopyOnWriteArrayList<>();

    /** Both are regular expressions that must match whole, such as {@code "POST|PUT"} and {@code ".+/config"}. */
    public RequestFault on(String method, String path) {
        return on(request -> request.method().matches(method) && request.path().matches(path));
    }

    public RequestFault on(Predicate<LoggedRequest> matches) {
        return added(requests, new RequestFault(matches));
    }

    /** For a type as a UPID names it, such as {@code qmclone}, {@code qmstart} or {@code imgcopy}. */
    public TaskFault task(String type) {
        return added(tasks, new TaskFault(type));
    }

    /**
     * Hangs up on an upload for a node other than the one that takes it, and drops the file. Proxmox does so when the two
     * SSH commands that such an upload needs take more than 5 s, even if the storage is shared.
     */
    public RequestFault cutOffUploadsForOtherNodes() {
        return on(request -> request.path().matches("/nodes/[^/]+/storage/[^/]+/upload")
                        && !request.path().startsWith("/nodes/localhost/")
                        && !request.path().startsWith("/nodes/" + request.node() + "/"))
                .loseRequest();
    }

    public StorageLockFault storageLockTimeout(String storage) {
        return added(storageLocks, new StorageLockFault(storage));
    }

    public void clear() {
        requests.clear();
        tasks.clear();
        storageLocks.clear();
    }

    public Optional<RequestFault.Effect> faultFor(LoggedRequest request) {
        return first(requests, fault -> fault.effectOn(request));
    }

    public Optional<TaskFault.Outcome> faultForTask(String type, String id) {
        return first(tasks, fault -> fault.outcomeOf(type, id));
    }

    public boolean timesOutOnStorageLock(String storage, int copiesUnderWay) {
        return storageLocks.stream().anyMatch(fault -> fault.firesOn(storage, copiesUnderWay));
    }

    private static <F> F added(List<F> faults, F fault) {
        faults.add(fault);
        return fault;
    }

    private static <F, R> Optional<R> first(List<F> faults, Function<F, @Nullable R> effect) {
        for (F fault : faults) {
            R result = effect.apply(fault);
            if (result != null) {
                return Optional.of(result);
            }
        }
        return Optional.empty();
    }
}
