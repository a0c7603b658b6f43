package dev.pulumiproxmox.storage;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.HexFormat;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.tukaani.xz.XZInputStream;

/** The compression formats in which images are published. Proxmox unpacks none of them for a disk image. */
enum Compression {
    GZIP("gz", "1f8b08"),
    XZ("xz", "fd377a585a00"),
    /** pzstd starts with a frame that is to be skipped. */
    ZSTD("zst", "28b52ffd|5.2a4d18"),
    BZIP2("bz2", "425a68");

    /** Enough for {@code xz -9}, whose dictionary takes 64 MiB. */
    private static final int XZ_MEMORY_KIB = 66 * 1024;

    final String extension;
    private final String magic;

    Compression(String extension, String magic) {
        this.extension = extension;
        this.magic = magic;
    }

    static Optional<Compression> ofExtension(String extension) {
        return Stream.of(values())
                .filter(kind -> kind.extension.equals(extension))
                .findFirst();
    }

    static Optional<Compression> ofBytes(byte[] start) {
        String hex = HexFormat.of().formatHex(start);
        return Stream.of(values())
                .filter(kind -> hex.matches("(" + kind.magic + ").*"))
                .findFirst();
    }

    InputStream unpack(BufferedInputStream packed) throws IOException {
        try {
            return Readers.open(this, packed);
        } catch (LinkageError e) {
            throw new IOException("the ." + extension + " library does not load on this machine: " + e.getMessage(), e);
        }
    }

    /** This is a separate class, so that checking a name does not load the libraries. */
    private static final class Readers {
        static InputStream open(Compression kind, InputStream packed) throws IOException {
            return switch (kind) {
                case GZIP ->
                    new PackedStreams(packed, HexFormat.of().parseHex(kind.magic), GzipCompressorInputStream::new);
                case XZ -> new XZInputStream(packed, XZ_MEMORY_KIB);
                case ZSTD -> new ZstdInputStreamNoFinalizer(withEmptyFrame(packed));
                case BZIP2 ->
                    new PackedStreams(packed, HexFormat.of().parseHex(kind.magic), BZip2CompressorInputStream::new);
            };
        }

        /**
         * The library does not notice a file that is cut off shortly after the end of a frame, unless it has to read
         * once more.
         */
        private static InputStream withEmptyFrame(InputStream zstd) {
            return new SequenceInputStream(
                    zstd, new ByteArrayInputStream(HexFormat.of().parseHex("502a4d1800000000")));
        }
    }
}
