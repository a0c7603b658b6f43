package dev.pulumiproxmox.storage;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Unpacks streams that follow each other in one file, as parallel packers write them. Like gzip and bzip2 themselves, it
 * ignores what comes after the last one, such as the signature of an OpenWrt image.
 */
final class PackedStreams extends InputStream {
    /** More trailing data than this is not a signature, but the rest of a damaged file. */
    private static final int LONGEST_TRAILER = 1 << 20;

    /** Opens a reader that consumes exactly one stream. */
    interface Format {
        InputStream open(InputStream packed) throws IOException;
    }

    private final InputStream packed;
    private final byte[] magic;
    private final Format format;
    private @Nullable InputStream current;

    /** @param packed must support {@code mark} */
    PackedStreams(InputStream packed, byte[] magic, Format format) throws IOException {
        this.packed = packed;
        this.magic = magic;
        this.format = format;
        this.current = format.open(packed);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        while (current != null) {
            int count = current.read(bytes, offset, length);
            if (count >= 0) return count;
            current = next();
        }
        return -1;
    }

    private @Nullable InputStream next() throws IOException {
        packed.mark(magic.length);
        byte[] start = packed.readNBytes(magic.length);
        packed.reset();
        if (Arrays.equals(start, magic)) return format.open(packed);
        if (start.length > 0 && Arrays.equals(start, Arrays.copyOf(magic, start.length))) throw new EOFException();
        if (packed.readNBytes(LONGEST_TRAILER + 1).length > LONGEST_TRAILER) {
            throw new IOException("more than 1 MiB of other data follows the packed image");
        }
        return null;
    }
}
