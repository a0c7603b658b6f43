package dev.pulumiproxmox.simulator.qemu;

import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.guest.VolumeData;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps what guests write: one qcow2 file for each volume, on top of the bytes that the volume began with. */
final class Overlays {
    private final Path folder;

    Overlays(Path folder) {
        this.folder = folder;
    }

    /** The volume's overlay at the volume's present size. No guest may have it open. */
    Medium open(VolumeData backing) throws IOException {
        Path overlay = pathOf(backing.dataId());
        String size = Long.toString(sizeOf(backing));
        if (Files.exists(overlay)) {
            Programs.run("qemu-img", "resize", "-f", "qcow2", overlay.toString(), size);
        } else if (backing.file().isPresent()) {
            String base = backing.file().get().toAbsolutePath().toString();
            Programs.run(
                    "qemu-img", "create", "-f", "qcow2", "-F", backing.format(), "-b", base, overlay.toString(), size);
        } else {
            Programs.run("qemu-img", "create", "-f", "qcow2", overlay.toString(), size);
        }
        return new Medium(overlay, "qcow2");
    }

    /** QEMU resizes only to whole sectors. */
    static long sizeOf(VolumeData backing) {
        return Sizes.roundUp(backing.virtualSize(), 512);
    }

    void discard(String dataId) throws IOException {
        Files.deleteIfExists(pathOf(dataId));
    }

    private Path pathOf(String dataId) {
        return folder.resolve("disk-" + URLEncoder.encode(dataId, StandardCharsets.UTF_8) + ".qcow2");
    }
}
