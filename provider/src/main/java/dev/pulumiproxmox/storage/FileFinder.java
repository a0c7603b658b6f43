package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.StorageFiles;
import dev.pulumiproxmox.pve.VolumeId;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds out where a file is now. A node that cannot be asked is never assumed to have lost it. */
record FileFinder(Preflight checks, VolumeId file) {
    /** Empty if the file is gone from every node. */
    Optional<FileState> compare(FileState stored, @Nullable List<String> declaredNodes, boolean everywhere) {
        if (stored.shared()) return compareShared(stored);
        Map<String, Listed.Node> members = checks.cluster().nodes().get(checks.context());
        Map<String, Long> sizes = new TreeMap<>();
        boolean damaged = false;
        int answers = 0;
        PveException.Unreachable silence = null;
        for (var copy : stored.sizesByNode().entrySet()) {
            String node = copy.getKey();
            if (!members.containsKey(node)) continue;
            try {
                Long size = sizeOn(node, stored);
                answers++;
                if (size == null) continue;
                damaged |= !size.equals(copy.getValue()) || stored.isUnfinishedOn(node);
            } catch (PveException.Unreachable e) {
                silence = e;
                checks.context().warn("Node " + node + " does not answer, so its copy of the file was not checked.");
            }
            sizes.put(node, copy.getValue());
        }
        if (answers == 0 && silence != null) throw silence;
        if (sizes.isEmpty()) return Optional.empty();
        Set<String> wanted = new TreeSet<>(declaredNodes != null ? declaredNodes : List.of());
        if (declaredNodes == null && everywhere) wanted.addAll(nodesWithStorage());
        return Optional.of(
                FileState.of(file, false, sizes, damaged || !sizes.keySet().containsAll(wanted)));
    }

    private Optional<FileState> compareShared(FileState stored) {
        String node = nodeThatReaches(stored);
        return Optional.ofNullable(sizeOn(node, stored))
                .map(size -> FileState.of(
                        file, true, stored.sizesByNode(), stored.incomplete() || !size.equals(stored.sizeOn(node))));
    }

    /** A node through which a shared storage can be reached, one of the file's own if possible. */
    String nodeThatReaches(FileState stored) {
        Map<String, Listed.Node> members = checks.cluster().nodes().get(checks.context());
        Set<String> candidates = new LinkedHashSet<>(stored.nodes());
        candidates.addAll(members.keySet());
        candidates.retainAll(members.keySet());
        for (String node : candidates) {
            Listed.Node member = members.get(node);
            try {
                if (member != null && member.online() && hasStorage(node)) return node;
            } catch (PveException.Unreachable e) {
                checks.context().progress("node " + node + " does not answer, trying another");
            }
        }
        // No node is known to work, so use any: its error will explain the problem.
        return candidates.iterator().next();
    }

    /** The size of the file on each of these nodes that has it. */
    Map<String, Long> copies(List<String> nodes) {
        Map<String, Long> sizes = new TreeMap<>();
        for (String node : nodes) {
            Long size = checks.cluster()
                    .files()
                    .listAround(node, file)
                    .get(checks.context())
                    .get(file);
            if (size != null) sizes.put(node, size);
        }
        return sizes;
    }

    List<String> nodesWithStorage() {
        return new FileLocator(checks, file.content())
                .reachableNodes().stream().filter(this::hasStorage).toList();
    }

    private boolean hasStorage(String node) {
        Listed.Storage storage =
                checks.cluster().storages(node).get(checks.context()).get(file.storage());
        return storage != null && storage.active() && storage.takes(file.content());
    }

    /** Null if our file is not there. */
    private @Nullable Long sizeOn(String node, FileState stored) {
        try {
            var listing = checks.cluster().files().listAround(node, file);
            Long size = listing.get(checks.context()).get(file);
            if (size == null) size = listing.fresh(checks.context()).get(file);
            // The upload may still finish, and for a declared name only our state shows that the file is ours.
            if (size == null && stored.isUnfinishedOn(node)) return FileState.UNFINISHED;
            if (size == null || stored.owns(node, size)) return size;
            checks.context().warn(file + " on node " + node + " is no longer the file that was stored.");
            return null;
        } catch (PveException.Refused refused) {
            if (StorageFiles.meansNoStorage(refused)) return null;
            throw refused;
        }
    }
}
