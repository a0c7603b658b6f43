package dev.pulumiproxmox.simulator.fault;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** The requests that were answered, oldest first. Of a very long run it keeps the latest. */
public final class RequestLog {
    private static final int CAPACITY = 100_000;

    private final Deque<LoggedRequest> requests = new ArrayDeque<>();
    private final List<Consumer<LoggedRequest>> listeners = new CopyOnWriteArrayList<>();

    public synchronized List<LoggedRequest> all() {
        return List.copyOf(requests);
    }

    public List<LoggedRequest> writes() {
        return all().stream().filter(LoggedRequest::isWrite).toList();
    }

    /** Both are regular expressions that must match whole. */
    public List<LoggedRequest> matching(String method, String path) {
        return all().stream()
                .filter(request ->
                        request.method().matches(method) && request.path().matches(path))
                .toList();
    }

    public synchronized void clear() {
        requests.clear();
    }

    /** The listener runs on the request's thread, before the reply is sent. */
    public void listen(Consumer<LoggedRequest> listener) {
        listeners.add(listener);
    }

    public void add(LoggedRequest request) {
        synchronized (this) {
            if (requests.size() == CAPACITY) {
                requests.removeFirst();
            }
            requests.add(request);
        }
        listeners.forEach(listener -> listener.accept(request));
    }
}
