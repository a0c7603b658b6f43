package dev.pulumiproxmox.simulator.api;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.NewInVersion9;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One endpoint: who may call it, what it takes, and what it does. */
final class Route {
    private static final List<String> OPEN_ENDED = List.of("{volume}", "{cidr}");

    private final String method;
    private final List<String> segments;
    private Consumer<Call> guard = call -> {};
    private boolean isProxied = true;
    private Schema schema = new Schema();
    private Handler handler = call -> null;

    interface Handler {
        /** The {@code data} of the answer. It must share nothing that changes later. */
        @Nullable
        Object handle(Call call);
    }

    /** {@code {name}} in the path stands for one segment, and {@code {volume}} or {@code {cidr}} for all that are left. */
    Route(String method, String path) {
        this.method = method;
        this.segments = segmentsOf(path);
    }

    static List<String> segmentsOf(String path) {
        return Text.split(path, '/').stream()
                .filter(segment -> !segment.isEmpty())
                .toList();
    }

    Route guardedBy(Consumer<Call> check) {
        guard = check;
        return this;
    }

    /** Any one of the privileges on a path, whose last segment may be a placeholder. */
    Route needs(String path, String privileges) {
        return guardedBy(needing(path, privileges));
    }

    static Consumer<Call> needing(String path, String privileges) {
        int brace = path.indexOf('{');
        return call -> call.caller()
                .requireAny(
                        brace < 0
                                ? path
                                : path.substring(0, brace) + call.get(path.substring(brace + 1, path.length() - 1)),
                        privileges);
    }

    Route needsOnVm(String privileges) {
        return needs("/vms/{vmid}", privileges);
    }

    /** The node that takes the request answers it, whichever node the path names. */
    Route onAnyNode() {
        isProxied = false;
        return this;
    }

    Route takes(Schema parameters) {
        schema = parameters;
        return this;
    }

    void returns(Handler result) {
        handler = result;
    }

    void runs(Consumer<Call> action) {
        handler = call -> {
            action.accept(call);
            return null;
        };
    }

    Optional<Map<String, String>> match(String requestMethod, List<String> path) {
        boolean openEnded = OPEN_ENDED.contains(segments.get(segments.size() - 1));
        if (!method.equals(requestMethod)
                || (openEnded ? path.size() < segments.size() : path.size() != segments.size())) {
            return Optional.empty();
        }
        var values = new HashMap<String, String>();
        for (int i = 0; i < segments.size(); i++) {
            String segment = segments.get(i);
            if (segment.startsWith("{")) {
                int end = i == segments.size() - 1 ? path.size() : i + 1;
                values.put(segment.substring(1, segment.length() - 1), String.join("/", path.subList(i, end)));
            } else if (!segment.equals(path.get(i))) {
                return Optional.empty();
            }
        }
        return Optional.of(values);
    }

    /** Permission comes first, so a caller without it cannot tell what exists. */
    @Nullable
    Object serve(Call call) {
        guard.accept(call);
        String node = call.pathParams().get("node");
        if (node != null && isProxied) {
            call.cluster().nodes.reach(node);
        }
        var problems = schema.problems(call.params());
        call.repeated().forEach((name, values) -> {
            Field field = schema.field(name);
            if (values.size() > 1 && field != null && field.type() != Field.Type.ARRAY) {
                problems.put(
                        name,
                        "type check ('%s') failed - got ARRAY"
                                .formatted(Text.lower(field.type().name())));
            }
            if (field != null && field.type() == Field.Type.ARRAY) {
                problems.remove(name);
                problems.putAll(field.itemProblems(name, values));
            }
        });
        if (call.cluster().isPve8()) {
            problems.putAll(NewInVersion9.problems(call.params()));
        }
        Optional.ofNullable(call.pathParams().get("vmid"))
                .map(Formats.VMID::problem)
                .ifPresent(problem -> problems.put("vmid", problem));
        if (!problems.isEmpty()) {
            throw ApiError.badParameters(problems);
        }
        return handler.handle(call);
    }
}
