package dev.pulumiproxmox.pve;

import com.google.common.hash.Hashing;
import com.google.common.io.ByteSource;
import com.google.common.math.LongMath;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.RoundingMode;
import java.util.Collections;

/** Bytes to upload. Proxmox needs their size and checksum before the data. */
public record Payload(long size, Checksum checksum, Source source) {
    private static final int ZEROS = 64 << 10;

    /** Opens the bytes from their start, once for each attempt. */
    public interface Source {
        InputStream open() throws IOException;
    }

    public static Payload of(byte[] bytes) {
        return new Payload(bytes.length, Checksum.sha256(bytes), () -> new ByteArrayInputStream(bytes));
    }

    /** The bytes, and then zeros up to a multiple of the unit. The zeros take no memory, since many uploads may wait. */
    public static Payload padded(byte[] bytes, int unit) {
        long size = LongMath.divide(bytes.length, unit, RoundingMode.CEILING) * unit;
        ByteSource zeros = ByteSource.concat(Collections.nCopies(unit / ZEROS + 1, ByteSource.wrap(new byte[ZEROS])));
        ByteSource padded = ByteSource.concat(ByteSource.wrap(bytes), zeros).slice(0, size);
        try {
            return new Payload(
                    size, Checksum.of("sha256", padded.hash(Hashing.sha256()).asBytes()), padded::openStream);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
