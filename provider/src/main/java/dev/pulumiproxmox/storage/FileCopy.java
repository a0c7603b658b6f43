package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.pve.VolumeId;

/**
 * A file as one node sees it.
 *
 * @param shared whether every node sees the same copy
 */
public record FileCopy(String node, VolumeId file, boolean shared) {
    /** A name for the copy that is the same through whichever node it is seen. */
    public String object() {
        return shared ? file.toString() : node + "/" + file;
    }
}
