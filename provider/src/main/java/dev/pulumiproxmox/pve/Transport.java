package dev.pulumiproxmox.pve;

import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import okhttp3.RequestBody;
import org.jspecify.annotations.Nullable;

/** Delivers a request to Proxmox. It tries other endpoints and pauses if necessary, but never sends a write twice. */
final class Transport {
    private static final int ROUNDS = 5;

    private final SingleAttempt wire;
    private final List<URI> endpoints;
    /**
     * The endpoint that answered last. A dead endpoint thus costs one timeout for the run, not one for each request.
     */
    private final AtomicInteger preferred = new AtomicInteger();

    /**
     * Nodes that did not answer any attempt. Later reads try them only once, so that each of their VMs does not wait
     * again.
     */
    private final Set<String> silentNodes = ConcurrentHashMap.newKeySet();

    Transport(ClientSettings settings) {
        wire = new SingleAttempt(settings);
        endpoints = settings.endpoints();
    }

    /**
     * Sends until Proxmox answers.
     *
     * @param repeatable whether sending it twice does no harm
     * @return Proxmox's own answer, which may be a refusal
     */
    Reply send(
            CallContext context,
            ApiRequest request,
            Map<String, String> login,
            @Nullable RequestBody upload,
            boolean repeatable) {
        String waitingFor = "Proxmox to " + request.purpose();
        Map<URI, String> failures = new LinkedHashMap<>();
        String silentNode = null;
        URI only = request.endpoint();
        Retry rounds = Retry.upTo(ROUNDS, Backoff.TRIPLING, context);
        while (true) {
            int untrusted = 0;
            int first = preferred.get();
            for (int offset = 0; offset < endpoints.size(); offset++) {
                context.check(waitingFor);
                int index = (first + offset) % endpoints.size();
                URI endpoint = endpoints.get(index);
                if (only != null && !only.equals(endpoint)) continue;
                boolean mayHaveArrived;
                String failure;
                try {
                    Reply reply = wire.send(context, endpoint, request, login, upload);
                    if (!reply.neverArrived() && !reply.lostOnTheWay()) {
                        if (only == null) preferred.set(index);
                        request.path().node().ifPresent(silentNodes::remove);
                        return reply;
                    }
                    mayHaveArrived = !reply.neverArrived();
                    if (reply.reportsSilentNode())
                        silentNode = request.path().node().orElse(null);
                    failure = request.path().target() + " is unreachable through " + endpoint + " (" + reply.summary()
                            + ")";
                } catch (SingleAttempt.Broken broken) {
                    mayHaveArrived = broken.when == SingleAttempt.Broken.When.AFTER_SENDING;
                    if (broken.when == SingleAttempt.Broken.When.UNTRUSTED) {
                        untrusted++;
                        failure = endpoint + " was not used, because " + broken.getMessage();
                    } else {
                        wire.dropIdleConnections();
                        failure = endpoint + " is unreachable (" + broken.getMessage() + portHint(endpoint) + ")";
                    }
                }
                if (mayHaveArrived && !repeatable) {
                    if (upload != null) context.check(waitingFor);
                    throw new PveException.OutcomeUnknown(request.purpose(), failure);
                }
                failures.put(endpoint, failure);
            }
            context.check(waitingFor);
            boolean knownSilent = repeatable && silentNode != null && silentNodes.contains(silentNode);
            if (rounds.isLast() && silentNode != null) silentNodes.add(silentNode);
            if (rounds.isLast() || knownSilent || only != null || untrusted == endpoints.size()) {
                throw new PveException.Unreachable(request.purpose(), String.join("; ", failures.values()), silentNode);
            }
            context.progress(request.purpose() + ": no answer, trying again");
            rounds.pause(waitingFor);
        }
    }

    Optional<SocketEnds> lastConnection() {
        return wire.lastConnection();
    }

    private static String portHint(URI endpoint) {
        if (endpoint.getScheme().equals("http")) return "; Proxmox itself speaks only https";
        return endpoint.getPort() < 0 ? "; Proxmox itself listens on port 8006" : "";
    }
}
