package dev.pulumiproxmox.simulator.guest;

import java.nio.file.Path;
import java.util.Optional;

/**
 * The bytes behind a volume.
 *
 * @param dataId names the volume's data through moves, resizes and migrations; a clone has its own. A hypervisor keeps
 *     what the guest writes under this name.
 * @param file the bytes that the volume began with, absent for a blank disk. Volumes share it, so never write to it.
 * @param format the format of {@code file}: {@code raw}, {@code qcow2} or {@code vmdk}
 * @param virtualSize the size in bytes that the guest sees, which a resize makes larger than the file's
 */
public record VolumeData(String dataId, Optional<Path> file, String format, long virtualSize) {}
