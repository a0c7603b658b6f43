package dev.pulumiproxmox.pve;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import okhttp3.RequestBody;
import org.jspecify.annotations.Nullable;

/** The Proxmox API: reads, writes and tasks. Every method returns a reply's data or throws a {@link PveException}. */
public final class PveApi {
    private static final int LOCK_ATTEMPTS = 40;

    /**
     * A node's API daemon has three workers, and each serves one request at a time. We leave one free for other
     * requests.
     */
    private static final int SLOW_REQUESTS = 2;

    private final Session session;
    private final Consumer<ApiPath> afterWrite;
    private final SharedRead<Listed.Version> version;
    private final String login;
    private final int maxTasksPerNode;
    private final Map<String, FairLimiter> heavyTasks = new ConcurrentHashMap<>();
    private final Map<String, FairLimiter> agentRequests = new ConcurrentHashMap<>();
    private final Map<String, RunningTasks> runningTasks = new ConcurrentHashMap<>();
    private final Map<Integer, Long> writesByGuest = new ConcurrentHashMap<>();
    private final AtomicLong placements = new AtomicLong();
    private final FairLimiter smallUploads = new FairLimiter(SLOW_REQUESTS);

    /** @param afterWrite gets the path of each write that has ended, even if it failed */
    PveApi(ClientSettings settings, Consumer<ApiPath> afterWrite) {
        this.afterWrite = afterWrite;
        ApiRequest request = ApiRequest.get("read the version of Proxmox", ApiPath.of("version"));
        version = new SharedRead<>(
                "Proxmox to " + request.purpose(), context -> Listed.Version.of(get(context, request)));
        session = new Session(settings);
        login = settings.credentials().id();
        maxTasksPerNode = settings.maxTasksPerNode();
    }

    /** Reads, and tries again while there is no answer. */
    public JsonNode get(CallContext context, ApiRequest request) {
        if (!request.path().leadsToGuestAgent()) return requireData(request, session.send(context, request, null));
        // An agent that does not answer, as in every booting guest, blocks a worker for 3 s.
        FairLimiter limiter =
                agentRequests.computeIfAbsent(request.path().target(), node -> new FairLimiter(SLOW_REQUESTS));
        return sendSlow(context, limiter, request, null);
    }

    /** Reads, and returns the whole answer, for a path that has other keys beside {@code data}. */
    public JsonNode getWithExtras(CallContext context, ApiRequest request) {
        Reply reply = session.exchange(context, request, null);
        requireData(request, reply.data(request));
        return reply.body();
    }

    /** The address from which Proxmox sees our requests come, if that can be told. */
    public Optional<InetAddress> ownAddress() {
        return session.lastConnection().flatMap(SocketEnds::seenAs);
    }

    /** The address that our requests go to, unless they go to a proxy. */
    public Optional<InetAddress> endpointAddress() {
        return session.lastConnection().map(SocketEnds::remote);
    }

    /**
     * Rejects a broken answer. If it were read as an empty list, everything that it should have listed would count as
     * deleted.
     */
    private static JsonNode requireData(ApiRequest request, JsonNode data) {
        boolean noNodes = request.path().equals(ApiPath.of("nodes")) && data.isEmpty();
        if (data.isNull() || noNodes || (request.path().leadsToList() && !data.isArray())) {
            throw new PveException.Refused(
                    request.purpose(),
                    200,
                    "the endpoint's answer lacks the data that Proxmox always sends. Check any proxy in front of it, and run again");
        }
        return data;
    }

    /** Writes, and does not wait for a task. It is repeated only if it never arrived or timed out on a lock. */
    public JsonNode write(CallContext context, ApiRequest request) {
        return untilUnlocked(context, request, () -> session.send(context, request, null));
    }

    /** Writes, and follows the task if there is one. A task that timed out on a lock is started again. */
    public JsonNode run(CallContext context, ApiRequest request) {
        context.progress(request.purpose());
        return untilUnlocked(context, request, () -> finish(context, request, session.send(context, request, null)));
    }

    /**
     * Like {@link #run}, for work that copies disks. It waits while the node runs {@code maxTasksPerNode} of our tasks.
     */
    public void runHeavy(CallContext context, String node, ApiRequest request) {
        withinLimit(context, node, request.purpose(), () -> run(context, request));
    }

    /** Follows a task that {@link #write} started. */
    public void follow(CallContext context, TaskId task, String purpose) {
        try {
            new TaskFollower(this, context, task, purpose).awaitSuccess();
        } catch (PveException.Cancelled cancelled) {
            throw new PveException.Cancelled(cancelled.getMessage(), true);
        }
    }

    /**
     * Waits for the running tasks of a VM to end, whether or not they succeed. A clone's task belongs to its source.
     *
     * @param types such as {@code qmclone}; none means every type except consoles, which end only when their user
     *     leaves
     * @return whether there were any
     */
    public boolean awaitTasks(CallContext context, String node, int vmId, String... types) {
        Predicate<String> wanted =
                types.length == 0 ? type -> !type.matches(".*(proxy|shell)") : List.of(types)::contains;
        return awaitTasks(context, activeTasks(node).with("vmid", vmId), task -> wanted.test(task.type()));
    }

    /** Waits for the tasks of these types that our own login has running on a node, such as those of a run that died. */
    public boolean awaitOwnTasks(CallContext context, String node, String... types) {
        return awaitTasks(
                context,
                activeTasks(node),
                task -> task.upid().endsWith(":" + login + ":")
                        && List.of(types).contains(task.type()));
    }

    boolean awaitTasks(CallContext context, ApiRequest listing, Predicate<TaskId> wanted) {
        List<TaskId> tasks = get(context, listing)
                .valueStream()
                .flatMap(entry -> TaskId.parse(entry.path("upid").asText()).stream())
                .filter(wanted)
                .toList();
        for (TaskId task : tasks) {
            String purpose = ("finish its earlier task " + task.type() + " " + task.subject()).strip();
            context.progress("waiting for Proxmox to " + purpose);
            new TaskFollower(this, context, task, purpose).awaitEnd();
        }
        return !tasks.isEmpty();
    }

    SharedRead<Listed.Version> version() {
        return version;
    }

    /** It does not fail, since it is asked after a write that has succeeded. */
    boolean mayBeProxmox8(CallContext context) {
        try {
            return version.get(context).major() < 9;
        } catch (PveException.Refused | PveException.Unreachable unanswered) {
            return true;
        }
    }

    RunningTasks runningTasks(String node) {
        return runningTasks.computeIfAbsent(node, name -> new RunningTasks(this, name));
    }

    static ApiRequest activeTasks(String node) {
        return ApiRequest.get("list the tasks of node " + node, ApiPath.node(node, "tasks"))
                .with("source", "active")
                .with("limit", 1000);
    }

    /** Counts against the node's limit of heavy tasks. */
    void uploadLarge(CallContext context, String node, ApiRequest request, RequestBody body) {
        withinLimit(
                context,
                node,
                request.purpose(),
                () -> upload(context, request, () -> session.send(context, request, body)));
    }

    /**
     * The endpoint's daemon calls the other node over SSH before it answers, and the endpoint drops an upload that has
     * waited 5 s for that answer.
     */
    void uploadSmall(CallContext context, ApiRequest request, RequestBody body) {
        upload(context, request, () -> sendSlow(context, smallUploads, request, body));
    }

    private JsonNode upload(CallContext context, ApiRequest request, Supplier<JsonNode> send) {
        context.progress(request.purpose());
        return untilUnlocked(context, request, () -> finish(context, request, send.get()));
    }

    private JsonNode sendSlow(
            CallContext context, FairLimiter limiter, ApiRequest request, @Nullable RequestBody body) {
        return limiter.take(
                context, "a turn to " + request.purpose(), () -> {}, () -> session.send(context, request, body));
    }

    private void withinLimit(CallContext context, String node, String purpose, Supplier<JsonNode> work) {
        String waitingFor = "a turn on node " + node + " (maxTasksPerNode is " + maxTasksPerNode + ")";
        heavyTasks
                .computeIfAbsent(node, name -> new FairLimiter(maxTasksPerNode))
                .take(context, waitingFor, () -> context.progress(purpose + ": waiting for " + waitingFor), work);
    }

    private JsonNode finish(CallContext context, ApiRequest request, JsonNode data) {
        TaskId.parse(data.asText()).ifPresent(task -> follow(context, task, request.purpose()));
        return data;
    }

    /** How many of this run's writes to a guest have ended. Anything that was read at a lower count is out of date. */
    long writesTo(int vmId) {
        return writesByGuest.getOrDefault(vmId, 0L);
    }

    /** How many of this run's requests to create, clone or migrate a guest have ended. */
    long placements() {
        return placements.get();
    }

    private JsonNode untilUnlocked(CallContext context, ApiRequest request, Supplier<JsonNode> write) {
        if (request.isDestructive() && !request.isCleared()) {
            throw new IllegalStateException(request + " has not passed the gate");
        }
        Retry retry = Retry.upTo(LOCK_ATTEMPTS, Backoff.RANDOM, context);
        while (true) {
            try {
                return write.get();
            } catch (PveException e) {
                if (!e.isLockTimeout() || retry.isLast()) throw e;
                context.progress(request.purpose() + ": another task holds the lock, trying again");
                retry.pause("a lock, to " + request.purpose() + " (" + e.reason() + ")");
            } finally {
                request.path().guestConfigured().ifPresent(vmId -> writesByGuest.merge(vmId, 1L, Long::sum));
                if (request.path().placesGuest()) placements.incrementAndGet();
                afterWrite.accept(request.path());
            }
        }
    }
}
