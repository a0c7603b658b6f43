package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.Props;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The inputs that say where a file goes. */
public record FilePlacement(
        @Doc("The storage to put the file on. Default: one that takes this kind of file, a shared one first. Changing "
                        + "it replaces the file; removing it leaves the file where it is.")
                @Matches(value = "[a-zA-Z][a-zA-Z0-9._-]*", fix = "Use a storage's id, such as local")
                @Nullable
                String storage,
        @Doc("The nodes that need the file. Default: every online node that has the storage. A shared storage gets "
                        + "one copy. Changing it adds and removes copies in place.")
                @Matches(
                        value = "[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?",
                        fix = "Use a node's short name, such as pve1")
                @Nullable
                List<String> nodes) {

    void check(Problems problems) {
        if (nodes != null && nodes.isEmpty()) {
            problems.error(FileLocator.NODES, "it is empty", "Name a node, or remove it to mean every node");
        }
    }

    List<String> sortedNodes() {
        return nodes == null ? List.of() : nodes.stream().distinct().sorted().toList();
    }

    boolean movesStorage(Props<?> inputs, FileState live) {
        return inputs.isUnknown(FileLocator.STORAGE) || (storage != null && !storage.equals(live.storage()));
    }

    boolean changesNodes(Props<?> inputs, FilePlacement before, FileState live) {
        if (live.incomplete() || inputs.isUnknown(FileLocator.NODES)) return true;
        return nodes == null ? before.nodes() != null : !sortedNodes().equals(live.nodes());
    }
}
