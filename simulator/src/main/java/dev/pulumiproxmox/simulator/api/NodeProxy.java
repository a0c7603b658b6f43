package dev.pulumiproxmox.simulator.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Json;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.core.Timeline;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import dev.pulumiproxmox.simulator.fault.RequestLog;
import dev.pulumiproxmox.simulator.http.Form;
import dev.pulumiproxmox.simulator.http.HttpServer;
import dev.pulumiproxmox.simulator.http.Multipart;
import dev.pulumiproxmox.simulator.http.Replies;
import dev.pulumiproxmox.simulator.http.Request;
import dev.pulumiproxmox.simulator.http.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A node's pveproxy: it reads a request, finds out who sent it, and hands it to its route.
 *
 * @param log null for the port that tests use for setup, which has no latency and no faults
 */
public record NodeProxy(Cluster cluster, Supplier<String> node, @Nullable RequestLog log)
        implements HttpServer.Handler {
    private static final String PREFIX = "/api2/json";
    private static final int MAX_BODY = 512 * 1024;

    /** What could be read of a request; {@code refusal} is the answer if the proxy itself turns it down. */
    private record Received(String identity, Map<String, List<String>> values, @Nullable Response refusal) {}

    @Override
    public Response answer(Request request) throws IOException {
        Instant began = Instant.now();
        String path = Text.unescape(request.path()).replaceFirst("^" + PREFIX, "");
        Path upload = isMultipart(request) ? cluster.storages.newFile() : null;
        Received received = receive(request, path, upload);
        var params = new LinkedHashMap<String, String>();
        received.values().forEach((name, values) -> params.put(name, String.join("\n", values)));
        var seen = new LoggedRequest(node.get(), request.method(), path, params, received.identity(), 0, began, began);
        Timeline.IoWork<Response> work =
                () -> received.refusal() != null ? received.refusal() : dispatch(seen, received, upload);
        int status = 0;
        try {
            if (log == null) {
                return work.run();
            }
            pause(cluster.settings.latency);
            Response response =
                    cluster.faults.faultFor(seen).orElse(Timeline.IoWork::run).serve(work);
            status = response.status();
            return response;
        } finally {
            if (upload != null) {
                Files.deleteIfExists(upload);
            }
            if (log != null) {
                log.add(seen.answered(status));
            }
        }
    }

    private Received receive(Request request, String path, @Nullable Path upload) throws IOException {
        String identity = "";
        try {
            checkFraming(request);
            if (!path.equals("/access/ticket")) {
                identity = cluster.timeline.get(() -> Credentials.identify(cluster.access, request));
            }
            return new Received(identity, upload != null ? Multipart.receive(request, upload) : values(request), null);
        } catch (ApiError e) {
            if (e.status() == 401) {
                pause(cluster.settings.refusalDelay);
            }
            String body = e.status() == 401 ? "" : e.reason() + (e.status() == 500 ? "\n" : "");
            return new Received(identity, Map.of(), Response.plain(e.status(), e.reason(), body));
        }
    }

    private static void checkFraming(Request request) {
        long length = request.head().contentLength();
        refuseIf(request.isChunked(), "chunked transfer encoding not supported");
        refuseIf(
                length > 0 && !request.method().matches("POST|PUT"),
                "Unexpected content for method '" + request.method() + "'");
        refuseIf(length > MAX_BODY && !isMultipart(request), "for data too large");
        refuseIf(!request.path().startsWith(PREFIX + "/"), "no such file '" + request.path() + "'");
    }

    private static Map<String, List<String>> values(Request request) throws IOException {
        var values = Form.decode(request.query());
        String body = new String(request.read(MAX_BODY), UTF_8);
        if (!request.head().header("content-type").startsWith("application/json")) {
            values.putAll(Form.decode(body));
            return values;
        }
        try {
            values.putAll(Form.of(Json.MAPPER.readTree(body)));
            return values;
        } catch (JacksonException e) {
            throw ApiError.failure("malformed JSON string");
        }
    }

    private Response dispatch(LoggedRequest request, Received received, @Nullable Path upload) throws IOException {
        var params = request.params();
        if (upload != null && params.containsKey("checksum-algorithm") && !params.containsKey("checksum")) {
            return Response.plain(400, "Bad Request", "");
        }
        try {
            var match = Router.ALL.find(
                    request.method(),
                    request.path().replaceFirst("^/nodes/localhost/", "/nodes/" + request.node() + "/"));
            var caller = cluster.access.caller(request.identity());
            var call = new Call(cluster, caller, request.node(), match.pathParams(), params, received.values(), upload);
            return Replies.data(cluster.timeline
                    .get(() -> {
                        if (!cluster.settings.resourceCycle.isZero()) {
                            cluster.statistics.catchUp(cluster);
                        }
                        return Optional.ofNullable(match.route().serve(call));
                    })
                    .orElse(null));
        } catch (ApiError e) {
            boolean byProxy = e.status() == 403 && upload != null;
            if (byProxy || e.status() == 401) {
                pause(cluster.settings.refusalDelay);
            }
            return byProxy || e.status() == 595 ? Response.plain(e.status(), e.reason(), "") : Replies.error(e);
        } catch (RuntimeException e) {
            return Replies.error(ApiError.failure("internal error of the simulator: " + e));
        }
    }

    private void pause(Duration duration) {
        if (!duration.isZero()) {
            cluster.timeline.run(() -> cluster.timeline.sleep(duration));
        }
    }

    private static boolean isMultipart(Request request) {
        return request.head().header("content-type").startsWith("multipart/form-data");
    }

    private static void refuseIf(boolean refused, String reason) {
        if (refused) {
            throw new ApiError(501, reason, Map.of());
        }
    }
}
