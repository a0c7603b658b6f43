package dev.pulumiproxmox.simulator.http;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Json;
import dev.pulumiproxmox.simulator.core.Row;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON envelopes of the API. */
public final class Replies {
    private Replies() {}

    /** A list that says how long it is without its paging. */
    public record Page(List<?> data, int total) {}

    /** A whole answer, for one that has other keys beside {@code data}. */
    public record Envelope(Row body) {}

    public static Response data(@Nullable Object data) throws IOException {
        if (data instanceof Envelope envelope) {
            return json(200, "OK", envelope.body());
        }
        return json(
                200,
                "OK",
                data instanceof Page page
                        ? Row.of("data", page.data()).with("total", page.total())
                        : Collections.singletonMap("data", data));
    }

    public static Response error(ApiError error) throws IOException {
        var body = new LinkedHashMap<String, @Nullable Object>();
        body.put("data", null);
        body.put("message", error.reason() + (error.status() == 501 ? "" : "\n"));
        if (!error.errors().isEmpty()) {
            body.put("errors", error.errors());
        }
        return json(error.status(), error.reason(), body);
    }

    private static Response json(int status, String reason, Object body) throws IOException {
        return new Response(status, reason, "application/json;charset=UTF-8", Json.MAPPER.writeValueAsBytes(body));
    }
}
