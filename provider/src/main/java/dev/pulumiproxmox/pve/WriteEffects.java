package dev.pulumiproxmox.pve;

import java.util.Map;
import java.util.regex.Pattern;

/** Decides which of a run's shared reads are out of date after one of its writes. */
final class WriteEffects {
    /**
     * A run makes these writes for each resource, so reading a list again after each would be too slow. Callers that need
     * the present state of guests or files use {@link SharedRead#fresh}.
     */
    private static final Pattern GUESTS_AND_FILES = Pattern.compile("/nodes/[^/]+/(qemu|lxc|storage)(/.*)?");

    /** Patterns of the reads that a write affects in another part of the API, by a pattern of the write's path. */
    private static final Map<String, String> ELSEWHERE = Map.of(
            "/storage(/.*)?", "/nodes/[^/]+/storage",
            "/cluster/sdn(/.*)?", "/nodes/[^/]+/network",
            "/cluster/options", "/cluster/nextid",
            "/access/(acl|groups|roles|users)(/.*)?", "/access/permissions");

    private WriteEffects() {}

    /** A write affects its own path, the lists above it, and whatever {@link #ELSEWHERE} names. */
    static boolean changes(ApiPath written, ApiPath read) {
        String path = written.toString();
        if (GUESTS_AND_FILES.matcher(path).matches()) return false;
        return (path + "/").startsWith(read + "/")
                || ELSEWHERE.entrySet().stream()
                        .anyMatch(effect ->
                                path.matches(effect.getKey()) && read.toString().matches(effect.getValue()));
    }
}
