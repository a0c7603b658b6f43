package dev.pulumiproxmox.e2e.harness;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import pulumirpc.Provider.DiffResponse;

/** The provider's answer to Diff, after the engine has applied {@code replaceOnChanges} to it. */
record Difference(boolean changes, boolean replaces, boolean deleteFirst, Map<String, String> detail) {
    /** {@code --replace} does not ask the provider. */
    static final Difference FORCED = new Difference(true, true, false, Map.of());

    static Difference of(DiffResponse response, List<String> replaceOnChanges) {
        if (response.getChanges() == DiffResponse.DiffChanges.DIFF_UNKNOWN) {
            throw new AssertionError("Diff must say whether there are changes");
        }
        if (response.getChanges() == DiffResponse.DiffChanges.DIFF_NONE) {
            return new Difference(false, false, false, Map.of());
        }
        Map<String, String> detail = new TreeMap<>();
        response.getDetailedDiffMap().forEach((path, change) -> {
            String kind = change.getKind().name().toLowerCase(Locale.ROOT).replace('_', '-');
            detail.put(path, covers(replaceOnChanges, path) && !kind.endsWith("-replace") ? kind + "-replace" : kind);
        });
        boolean replaces = response.getReplacesCount() > 0
                || detail.values().stream().anyMatch(kind -> kind.endsWith("-replace"))
                || response.getDiffsList().stream().anyMatch(key -> covers(replaceOnChanges, key));
        return new Difference(true, replaces, response.getDeleteBeforeReplace(), detail);
    }

    /** A refresh asks what would undo the drift, and shows the opposite. */
    Map<String, String> inverted() {
        Map<String, String> inverted = new TreeMap<>(detail);
        inverted.replaceAll(
                (path, kind) -> kind.startsWith("add") ? kind.replace("add", "delete") : kind.replace("delete", "add"));
        return inverted;
    }

    private static boolean covers(List<String> patterns, String path) {
        return patterns.stream().anyMatch(pattern -> PropertyPath.parse(pattern).contains(PropertyPath.parse(path)));
    }
}
