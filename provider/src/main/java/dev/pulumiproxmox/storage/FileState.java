package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Hidden;
import dev.pulumiproxmox.pve.VolumeId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The outputs that every stored file has.
 *
 * @param sizes the size of our copy on each node. Proxmox lists no checksums, so only the size reveals a swapped file
 * @param incomplete whether a node still lacks its copy. Pulumi's own record of a failure does not survive a refresh
 * @param outdated whether a failed run has left some copies with other content than the program declares
 */
public record FileState(
        @Doc("The file's id in Proxmox, such as `local:iso/debian.iso`: what a guest takes as `fileId`.") String fileId,
        @Doc("The file's name on the storage.") String fileName,
        @Doc("The storage that holds the file.") String storage,
        @Doc("The nodes where guests can use the file.") List<String> nodes,
        @Hidden boolean shared,
        @Hidden Map<String, Double> sizes,
        @Hidden boolean incomplete,
        @Hidden @Nullable Boolean outdated) {

    /** Stands for the size of a copy that was still being written when the run ended. */
    static final long UNFINISHED = -1;

    static FileState of(VolumeId file, boolean shared, Map<String, Long> sizes, boolean incomplete) {
        Map<String, Double> sorted = new TreeMap<>();
        sizes.forEach((node, size) -> sorted.put(node, size.doubleValue()));
        return new FileState(
                file.toString(),
                file.fileName(),
                file.storage(),
                List.copyOf(sorted.keySet()),
                shared,
                sorted,
                incomplete,
                null);
    }

    FileState withOutdated(boolean now) {
        return new FileState(fileId, fileName, storage, nodes, shared, sizes, incomplete, now ? true : null);
    }

    boolean isOutdated() {
        return Boolean.TRUE.equals(outdated);
    }

    VolumeId file() {
        return VolumeId.parse(fileId).orElseThrow();
    }

    /** Names for its copies, as {@link FileCopy#object} gives them. */
    Set<String> objects() {
        return nodes.stream()
                .map(node -> new FileCopy(node, file(), shared).object())
                .collect(Collectors.toSet());
    }

    Map<String, Long> sizesByNode() {
        Map<String, Long> bytes = new TreeMap<>();
        sizes.forEach((node, size) -> bytes.put(node, size.longValue()));
        return bytes;
    }

    /** The size of our copy as this node sees it. */
    @Nullable
    Long sizeOn(String node) {
        Double size = shared ? sizes.values().stream().findFirst().orElse(null) : sizes.get(node);
        return size == null ? null : size.longValue();
    }

    /** Whether a file with our name and this size is ours. Only a declared name can also be used by someone else. */
    boolean owns(String node, long size) {
        return FileNames.isGenerated(fileName) || isUnfinishedOn(node) || sizes.containsValue((double) size);
    }

    boolean isUnfinishedOn(String node) {
        Long recorded = sizeOn(node);
        return recorded != null && recorded == UNFINISHED;
    }
}
