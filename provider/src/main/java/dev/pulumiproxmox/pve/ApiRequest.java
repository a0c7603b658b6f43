package dev.pulumiproxmox.pve;

import java.net.URI;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One request to the API.
 *
 * @param purpose completes "Could not", such as {@code clone VM 9000 to 101}; it is also the progress line
 * @param arrays the parameters that are sent once for each of their items
 * @param endpoint if set, the request is sent only to this endpoint and only once; if null, to whichever answers
 */
public record ApiRequest(
        String method,
        String purpose,
        ApiPath path,
        Map<String, String> parameters,
        Map<String, List<String>> arrays,
        boolean isCleared,
        @Nullable URI endpoint) {
    public ApiRequest(String method, String purpose, ApiPath path, Map<String, String> parameters) {
        this(method, purpose, path, parameters, Map.of(), false, null);
    }

    public static ApiRequest get(String purpose, ApiPath path) {
        return new ApiRequest("GET", purpose, path, Map.of());
    }

    public static ApiRequest post(String purpose, ApiPath path) {
        return new ApiRequest("POST", purpose, path, Map.of());
    }

    public static ApiRequest put(String purpose, ApiPath path) {
        return new ApiRequest("PUT", purpose, path, Map.of());
    }

    public static ApiRequest delete(String purpose, ApiPath path) {
        return new ApiRequest("DELETE", purpose, path, Map.of());
    }

    /** Adds a parameter, unless its value is null. A boolean becomes 0 or 1. */
    public ApiRequest with(String name, @Nullable Object value) {
        return value == null ? this : with(Map.of(name, value));
    }

    public ApiRequest with(Map<String, ?> more) {
        var all = new LinkedHashMap<>(parameters);
        more.forEach((name, value) -> all.put(name, value instanceof Boolean on ? (on ? "1" : "0") : value.toString()));
        return new ApiRequest(method, purpose, path, Collections.unmodifiableMap(all), arrays, isCleared, endpoint);
    }

    /** Adds a parameter of Proxmox's type {@code array} to a POST or a PUT. */
    public ApiRequest withArray(String name, List<String> items) {
        var all = new LinkedHashMap<>(arrays);
        all.put(name, List.copyOf(items));
        return new ApiRequest(method, purpose, path, parameters, Collections.unmodifiableMap(all), isCleared, endpoint);
    }

    /** Only the gate may call this. */
    public ApiRequest cleared() {
        return new ApiRequest(method, purpose, path, parameters, arrays, true, endpoint);
    }

    ApiRequest through(@Nullable URI only) {
        return new ApiRequest(method, purpose, path, parameters, arrays, isCleared, only);
    }

    /** Whether it deletes something, or frees, moves or renames a volume. */
    boolean isDestructive() {
        String last = path.segments().get(path.segments().size() - 1);
        return method.equals("DELETE")
                || (!isRead()
                        && (last.matches("move_disk|move_volume|migrate|template|unlink|rollback")
                                || (last.equals("acl") && parameters.containsKey("delete"))
                                || (last.equals("config")
                                        && (parameters.containsKey("force")
                                                || parameters
                                                        .getOrDefault("delete", "")
                                                        .contains("unused")))));
    }

    boolean isRead() {
        return method.equals("GET");
    }

    boolean hasBody() {
        return method.equals("POST") || method.equals("PUT");
    }

    /** Without the values, which may be secret. */
    @Override
    public String toString() {
        return method + " " + path + " " + parameters.keySet();
    }
}
