package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.pve.VolumeId;

/**
 * A file as one node sees it.
 *
 * @param shared whether every node sees the same copy
 */
public record FileCopy(String node, VolumeId file, boolean shared) {
    /** The same text for the same copy, through whichever node it is seen. */
    public String object() {
        return shared ? file.toString() : node + "/" + file;
    }
}
