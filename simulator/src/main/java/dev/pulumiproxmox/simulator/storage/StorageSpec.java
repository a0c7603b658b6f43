package dev.pulumiproxmox.simulator.storage;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import java.util.List;
import java.util.Set;

/**
 * A storage of the cluster.
 *
 * @param nodes the nodes that have it; empty for all
 */
public record StorageSpec(
        String id, StorageType type, List<String> content, boolean isShared, Set<String> nodes, long capacityGib) {
    public static final List<String> CONTENT_TYPES = Text.list("images rootdir vztmpl iso backup snippets import");

    /** A directory with the given content types, such as {@code "iso,import"}. */
    public static StorageSpec dir(String id, String content) {
        return new StorageSpec(id, StorageType.DIR, Text.list(content), false, Set.of(), 4096);
    }

    /** A storage for disks, or for ESXi one to import from. It is shared if its type always is. */
    public static StorageSpec of(String id, StorageType type) {
        String content = type == StorageType.ESXI ? "import" : "images";
        return new StorageSpec(
                id, type, List.of(content), type.isAlwaysShared(), Set.of(), type.allocates() ? 4096 : 0);
    }

    /** With other content types, such as {@code "images,iso"}. */
    public StorageSpec withContent(String types) {
        return new StorageSpec(id, type, Text.list(types), isShared, nodes, capacityGib);
    }

    public StorageSpec shared() {
        return new StorageSpec(id, type, content, true, nodes, capacityGib);
    }

    public StorageSpec onlyOn(String... names) {
        return new StorageSpec(id, type, content, isShared, Set.of(names), capacityGib);
    }

    public StorageSpec withCapacityGib(long gib) {
        return new StorageSpec(id, type, content, isShared, nodes, gib);
    }

    public boolean isOn(String node) {
        return nodes.isEmpty() || nodes.contains(node);
    }

    public boolean holds(String contentType) {
        return content.contains(contentType);
    }

    public void requireImages() {
        if (!holds("images")) {
            throw ApiError.badParameter("storage", "storage '" + id + "' does not support vm images");
        }
    }

    /** Where a directory storage is mounted. */
    public String root() {
        return id.equals("local") ? "/var/lib/vz" : "/mnt/" + id;
    }

    public String path(VolumeName volume) {
        return switch (type) {
            case DIR, NFS, CIFS, BTRFS ->
                root() + folder(volume.content()) + volume.key().replaceFirst("^vztmpl/", "cache/");
            case LVM, LVMTHIN -> "/dev/" + id + "/" + volume.name();
            case ZFSPOOL -> "/dev/zvol/" + id + "/" + volume.name();
            case ISCSI, ESXI -> "/dev/disk/by-id/" + volume.name();
            case DRBD -> "/dev/drbd/by-res/" + volume.name() + "/0";
            case RBD -> "rbd:" + id + "/" + volume.name();
        };
    }

    private static String folder(String content) {
        return switch (content) {
            case "images" -> "/images/";
            case "iso", "vztmpl" -> "/template/";
            default -> "/";
        };
    }
}
