package dev.pulumiproxmox.simulator.storage;

import dev.pulumiproxmox.simulator.core.ApiError;

/** The way of one local volume to another node. */
public record VolumeTransfer(Storages.Location source, Store target) {
    /** A volume that is not mirrored travels as a stream, which both storages must understand. */
    public void checkStream(boolean withSnapshots) {
        StorageType from = source.store().spec().type();
        StorageType to = target.spec().type();
        String format = source.name().format();
        String failed = "storage migration for '%s:%s' to storage '%s' failed - "
                .formatted(
                        source.store().spec().id(),
                        source.name().text(),
                        target.spec().id());
        ApiError.failIf(
                from != to && !to.formats().contains(format),
                failed + "unsupported format '" + format + "' for storage type " + to.apiName());
        boolean needsOwnStream = from == StorageType.ZFSPOOL
                || to == StorageType.ZFSPOOL
                || (from == StorageType.BTRFS && withSnapshots);
        ApiError.failIf(
                (from != to && needsOwnStream) || !to.allocates(),
                failed + "cannot migrate from storage type '%s' to '%s'".formatted(from.apiName(), to.apiName()));
    }

    /** Returns the volume on the target, and frees the source. A stream keeps its name if that is free. */
    public Volume run(boolean mirrored) {
        Volume old = source.volume();
        int owner = old.name().owner();
        String format = mirrored
                ? target.supportedFormat(old.name().format())
                : old.name().format();
        VolumeName name = target.nameFor(owner, old.name().name().replaceAll("^\\w+-\\d+-|\\.\\w+$", ""), format);
        if (mirrored || target.find(name).isPresent()) {
            name = target.freeName(owner, format);
        }
        Volume copy = target.inherit(target.allocate(name, old.size(), old.blob()), old);
        Volume arrived = old.name().isBase() ? target.makeBase(copy) : copy;
        source.free();
        return arrived;
    }
}
