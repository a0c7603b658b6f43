package dev.pulumiproxmox.simulator.storage;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Sizes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Bytes in the simulator's temporary folder. Volumes share them, and the last one to go deletes them. */
public final class Blob {
    private static final int QCOW2_MAGIC = 0x514649fb;
    private static final int VMDK_MAGIC = 0x4b444d56;

    private final Path file;
    private final String format;
    private final long fileSize;
    private final long virtualSize;
    private int users;

    /** Takes over a file, and refuses it in qemu-img's words if it is not in that format. */
    public Blob(Path file, String format, String shownPath) throws IOException {
        this.file = file;
        this.format = format;
        this.fileSize = Files.size(file);
        var header = ByteBuffer.allocate(32);
        try (var in = Files.newInputStream(file)) {
            header.put(in.readNBytes(header.capacity()));
        }
        String unreadable = "qemu-img: Could not open '" + shownPath + "': ";
        if (format.equals("qcow2")) {
            ApiError.failIf(header.getInt(0) != QCOW2_MAGIC, unreadable + "Image is not in qcow2 format");
            ApiError.failIf(
                    header.getLong(8) != 0, "backing file not allowed for untrusted image '" + shownPath + "'!");
            virtualSize = header.getLong(24);
        } else if (format.equals("vmdk")) {
            ApiError.failIf(header.getInt(0) != VMDK_MAGIC, unreadable + "invalid VMDK image descriptor");
            virtualSize = Long.reverseBytes(header.getLong(12)) * 512;
        } else {
            virtualSize = Sizes.roundUp(fileSize, 512);
        }
    }

    public Path file() {
        return file;
    }

    public String format() {
        return format;
    }

    public long fileSize() {
        return fileSize;
    }

    long virtualSize() {
        return virtualSize;
    }

    void retain() {
        users++;
    }

    void release() {
        if (--users == 0) {
            try {
                Files.deleteIfExists(file);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
