package dev.pulumiproxmox.protocol.rpc;

import dev.pulumiproxmox.protocol.Changes;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import pulumirpc.Provider.CheckFailure;
import pulumirpc.Provider.DiffResponse;
import pulumirpc.Provider.PropertyDiff;

/** Builds the parts of replies that resources, functions and the configuration share. */
final class Replies {
    private Replies() {}

    /**
     * Shows the warnings and returns the errors. No failure has its property set, because the engine would print the
     * value.
     */
    static List<CheckFailure> failures(Problems problems, EngineCall call) {
        problems.warnings().forEach(warning -> call.warn(warning.message()));
        return problems.errors().stream()
                .map(problem -> CheckFailure.newBuilder()
                        .setReason(call.redact(problem.message()))
                        .build())
                .toList();
    }

    static DiffResponse diff(Changes changes, Props<?> old, Props<?> wanted) {
        Set<PropertyPath> paths = new TreeSet<>(changes.updates());
        paths.addAll(changes.replaces());
        DiffResponse.Builder reply = DiffResponse.newBuilder()
                .setChanges(paths.isEmpty() ? DiffResponse.DiffChanges.DIFF_NONE : DiffResponse.DiffChanges.DIFF_SOME)
                .setHasDetailedDiff(true)
                .setDeleteBeforeReplace(!paths.isEmpty() && changes.deleteBeforeReplace())
                .addAllDiffs(topNames(paths))
                .addAllReplaces(topNames(changes.replaces()));
        for (PropertyPath path : paths) {
            // The engine cannot show a path together with one above it.
            if (paths.stream().noneMatch(above -> !above.equals(path) && above.covers(path))) {
                boolean replaces = changes.replaces().stream().anyMatch(path::covers);
                reply.putDetailedDiff(
                        path.toString(),
                        PropertyDiff.newBuilder()
                                .setKind(kind(old.has(path), wanted.has(path), replaces))
                                .setInputDiff(true)
                                .build());
            }
        }
        return reply.build();
    }

    private static PropertyDiff.Kind kind(boolean before, boolean after, boolean replaces) {
        if (before == after) {
            return replaces ? PropertyDiff.Kind.UPDATE_REPLACE : PropertyDiff.Kind.UPDATE;
        } else if (after) {
            return replaces ? PropertyDiff.Kind.ADD_REPLACE : PropertyDiff.Kind.ADD;
        }
        return replaces ? PropertyDiff.Kind.DELETE_REPLACE : PropertyDiff.Kind.DELETE;
    }

    private static List<String> topNames(Set<PropertyPath> paths) {
        return paths.stream().map(path -> path.steps().get(0)).distinct().toList();
    }
}
