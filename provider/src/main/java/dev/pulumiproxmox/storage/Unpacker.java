package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Checksum;
import dev.pulumiproxmox.pve.Payload;
import dev.pulumiproxmox.pve.ProgressCopier;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;

/**
 * Unpacks an image, and refuses one that grows past its limit.
 *
 * @param path the property that names the source
 * @param room the bytes that are free on the storage
 */
record Unpacker(
        CallContext context,
        PropertyPath path,
        Compression packing,
        Payload.Source packed,
        long packedSize,
        long room) {
    /** Published images unpack to at most about 50 times their size. */
    private static final int HIGHEST_RATIO = 200;

    /** A small file may hold a disk that is nearly blank. */
    private static final long ALWAYS_ALLOWED = 4L << 30;

    /** How much is unpacked to see whether a file is likely to pass the limit. */
    private static final long SAMPLE = 16 << 20;

    /** One xz dictionary fits in the heap, but two may not. */
    private static final Object UNPACKING = new Object();

    Payload into(SparseTempFile spool) throws IOException {
        MessageDigest digest = Checksum.digest("sha256");
        synchronized (UNPACKING) {
            try {
                // Counting is several times faster than hashing and writing, and fills no disk.
                if (startsNearlyBlank()) copy("measure the unpacked image", OutputStream.nullOutputStream());
                long size = copy("unpack the image", new DigestOutputStream(spool, digest));
                return new Payload(size, Checksum.of("sha256", digest.digest()), spool::open);
            } catch (EOFException e) {
                throw new IOException("the ." + packing.extension + " file is cut short", e);
            }
        }
    }

    private boolean startsNearlyBlank() throws IOException {
        byte[] start;
        try (InputStream bytes = packed.open()) {
            start = bytes.readNBytes((int) (SAMPLE / HIGHEST_RATIO));
        }
        try (InputStream bytes = packing.unpack(new BufferedInputStream(new ByteArrayInputStream(start)))) {
            bytes.skipNBytes(SAMPLE);
            return true;
        } catch (IOException endedEarly) {
            return false;
        }
    }

    private long copy(String purpose, OutputStream target) throws IOException {
        var limited = new OutputStream() {
            private long size;

            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                size += length;
                check(size);
                target.write(bytes, offset, length);
            }
        };
        try (var source = new BufferedInputStream(packed.open(), 64 * 1024);
                InputStream bytes = packing.unpack(source)) {
            return ProgressCopier.copy(context, purpose, -1, bytes, limited);
        }
    }

    private void check(long size) {
        long limit = Math.max(ALWAYS_ALLOWED, HIGHEST_RATIO * packedSize);
        if (size > room) {
            throw new UserError(
                    path,
                    "unpacked, the image is larger than the %d MiB that are free on its storage, which is the limit"
                            .formatted(room >> 20),
                    "Free space there, or choose another storage");
        } else if (size > limit) {
            throw new UserError(
                    path,
                    "it unpacks to more than the limit of %d MiB (%d times its packed size, and at least %d GiB)"
                            .formatted(limit >> 20, HIGHEST_RATIO, ALWAYS_ALLOWED >> 30),
                    "If the image really is that large, unpack it and give that file as source");
        }
    }
}
