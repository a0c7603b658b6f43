package dev.pulumiproxmox.simulator.storage;

import dev.pulumiproxmox.simulator.guest.VolumeData;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A disk or a file on a storage.
 *
 * @param size what a guest would see, in bytes
 * @param blob the bytes that it began with; null for a blank disk
 * @param dataId stays the same through moves, resizes and migrations
 */
public record Volume(String storage, VolumeName name, long size, @Nullable Blob blob, String dataId, long created) {
    public String id() {
        return storage + ":" + name.text();
    }

    public long used() {
        return blob == null ? 0 : blob.fileSize();
    }

    public VolumeData backing() {
        return new VolumeData(
                dataId, Optional.ofNullable(blob).map(Blob::file), blob == null ? "raw" : blob.format(), size);
    }
}
