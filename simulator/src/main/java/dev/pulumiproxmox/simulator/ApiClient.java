package dev.pulumiproxmox.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.ClusterGuest;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Json;
import dev.pulumiproxmox.simulator.http.Form;
import dev.pulumiproxmox.simulator.http.HttpsClient;
import dev.pulumiproxmox.simulator.http.MultipartBody;
import dev.pulumiproxmox.simulator.http.Response;
import dev.pulumiproxmox.simulator.task.Task;
import dev.pulumiproxmox.simulator.task.Upid;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * A small client for setting tests up and looking at their results. It goes through the real API, but by a port of its
 * own, so its requests are not logged, and request faults do not apply to them.
 *
 * <p>Parameters are names and values in turn, or one map. Each call waits for the task that it starts, returns the
 * answer's {@code data}, and throws an {@link ApiError} if the request or the task fails.
 */
public final class ApiClient {
    private static final Duration TASK_TIMEOUT = Duration.ofMinutes(10);

    private final Cluster cluster;
    private final HttpsClient https;
    private final Supplier<Map<String, String>> credentials;
    private final boolean waits;

    ApiClient(Cluster cluster, HttpsClient https, Supplier<Map<String, String>> credentials, boolean waits) {
        this.cluster = cluster;
        this.https = https;
        this.credentials = credentials;
        this.waits = waits;
    }

    /** A client that returns a task's id at once. */
    public ApiClient noWait() {
        return new ApiClient(cluster, https, credentials, false);
    }

    public JsonNode get(String path, Object... params) {
        return call("GET", path, params);
    }

    public JsonNode post(String path, Object... params) {
        return call("POST", path, params);
    }

    public JsonNode put(String path, Object... params) {
        return call("PUT", path, params);
    }

    public JsonNode delete(String path, Object... params) {
        return call("DELETE", path, params);
    }

    /** Returns the volume id, for a file name that Proxmox keeps as it is. */
    public String upload(String node, String storage, String content, String fileName, byte[] bytes) {
        byte[] body = new MultipartBody()
                .field("content", content)
                .file("filename", fileName, bytes)
                .finish();
        send("POST", "/nodes/" + node + "/storage/" + storage + "/upload", MultipartBody.CONTENT_TYPE, body);
        return storage + ":" + content + "/" + fileName;
    }

    /** {@code /nodes/NODE/qemu/ID}, or {@code /nodes/NODE/lxc/ID}, for the node that the guest is on now. */
    public String vmPath(int vmId) {
        ClusterGuest guest = cluster.timeline
                .get(() -> cluster.vms.findGuest(vmId))
                .orElseThrow(() -> ApiError.failure("there is no VM " + vmId));
        return "/nodes/" + guest.node() + "/" + guest.kind().apiName() + "/" + vmId;
    }

    /** Returns the exit status of a task that succeeded. */
    public String await(String upid) {
        return cluster.timeline.get(() -> {
            Task task = cluster.tasks.find(Upid.parse(upid)).orElseThrow();
            ApiError.failIf(!task.awaitEnd(TASK_TIMEOUT), "task still runs: " + upid);
            String status = String.valueOf(task.exitStatus());
            ApiError.failIf(task.failed(), status);
            return status;
        });
    }

    private JsonNode call(String method, String path, Object... params) {
        var values = new LinkedHashMap<String, Object>();
        if (params.length == 1 && params[0] instanceof Map<?, ?> map) {
            map.forEach((name, value) -> values.put(name.toString(), value));
        } else {
            for (int i = 0; i < params.length; i += 2) {
                values.put(params[i].toString(), params[i + 1]);
            }
        }
        String form = Form.encode(Form.of(Json.tree(values)));
        boolean inBody = method.matches("POST|PUT");
        return send(
                method,
                inBody || form.isEmpty() ? path : path + "?" + form,
                "application/x-www-form-urlencoded",
                inBody ? form.getBytes(UTF_8) : new byte[0]);
    }

    private JsonNode send(String method, String target, String contentType, byte[] body) {
        var headers = new HashMap<>(credentials.get());
        headers.put("Content-Type", contentType);
        try {
            Response response = https.send(method, "/api2/json" + target, headers, body);
            JsonNode json = response.json();
            if (response.status() != 200) {
                var errors = new TreeMap<String, String>();
                json.path("errors").forEachEntry((name, problem) -> errors.put(name, problem.asText()));
                throw new ApiError(
                        response.status(),
                        json.path("message").asText(response.reason()).strip(),
                        errors);
            }
            if (waits && Upid.isOne(json.path("data").asText())) {
                await(json.path("data").asText());
            }
            return json.path("data");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
