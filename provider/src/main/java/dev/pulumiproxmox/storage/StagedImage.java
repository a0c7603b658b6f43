package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.protocol.model.FileAsset;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.Checksum;
import dev.pulumiproxmox.pve.Meter;
import dev.pulumiproxmox.pve.Payload;
import dev.pulumiproxmox.pve.Watch;
import dev.pulumiproxmox.pve.WebDownload;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An image's bytes on this machine: fetched, verified and unpacked once, on first use, however many nodes need them. */
final class StagedImage implements AutoCloseable {
    /** One xz dictionary fits in the heap; two need not. */
    private static final Object UNPACKING = new Object();

    private final ImageInputs image;
    private final Connection connection;
    private final Watch watch;
    private final PropertyPath path;
    private final List<Spool> spools = new ArrayList<>();
    private @Nullable Payload payload;
    private @Nullable RuntimeException failure;
    private String start = "";

    StagedImage(ImageInputs image, Connection connection, Watch watch) {
        this.image = image;
        this.connection = connection;
        this.watch = watch;
        this.path = image.url() != null ? ImageRules.URL : ImageRules.SOURCE;
    }

    synchronized Payload payload() {
        if (payload == null && failure == null) {
            try {
                payload = stage();
            } catch (FileSystemException e) {
                failure = new UserError(
                        path, "the provider cannot open " + e.getFile(), "Check that it exists, and its permissions");
            } catch (IOException e) {
                failure = new UserError(path, "the image cannot be read (" + e.getMessage() + ")", fixFor(e));
            } catch (RuntimeException e) {
                failure = e;
            }
        }
        if (payload == null) throw Objects.requireNonNull(failure);
        return payload;
    }

    /** {@code qcow2}, {@code vmdk} or {@code raw}, by the first bytes. */
    synchronized String format() {
        payload();
        return start.startsWith("QFI\u00fb") ? "qcow2" : start.startsWith("KDMV") ? "vmdk" : "raw";
    }

    private Payload stage() throws IOException {
        Payload.Source published = open();
        Checksum expected = image.expectedChecksum().orElse(null);
        Compression packing = Compression.ofBytes(firstBytes(published)).orElse(null);
        Compression named = image.sourceName().compression();
        Payload result = null;
        if (expected != null || packing == null) {
            result = measure(published, expected == null ? "sha256" : expected.algorithm());
            if (expected != null && !expected.equals(result.checksum())) {
                throw new UserError(
                        ImageRules.CHECKSUM,
                        "checksum mismatch: the file has " + result.checksum() + ", not " + expected,
                        "Use the checksum that is published for this very file, before any unpacking");
            }
        }
        if (packing == null && named != null) {
            throw new UserError(
                    path, "its name ends in ." + named.extension + ", but it is not packed so", "Check the source");
        }
        if (packing != null) result = unpack(packing, published);
        start = new String(firstBytes(Objects.requireNonNull(result).source()), StandardCharsets.ISO_8859_1);
        if (start.isEmpty()) throw new UserError(path, "the file is empty", "Check the source");
        if (start.strip().toLowerCase(Locale.ROOT).matches("(?s)<(!doctype html|html).*")) {
            throw new UserError(path, "it is a web page, not an image", "Use the link that downloads the file itself");
        }
        return result;
    }

    private Payload.Source open() throws IOException {
        if (image.url() != null) return download(image.url());
        FileAsset asset = Objects.requireNonNull(image.source());
        String uri = Objects.requireNonNullElse(asset.uri(), "");
        String file = Objects.requireNonNullElse(asset.path(), "");
        if (uri.startsWith("file:"))
            return () -> Files.newInputStream(Path.of(URI.create(uri).getPath()));
        if (!uri.isEmpty()) return download(uri);
        if (!file.isEmpty()) return () -> Files.newInputStream(Path.of(file));
        byte[] text = Objects.requireNonNullElse(asset.text(), "").getBytes(StandardCharsets.UTF_8);
        return () -> new ByteArrayInputStream(text);
    }

    private Payload.Source download(String url) throws IOException {
        new WebDownload(connection.proxies()).fetch(watch, url, () -> {
            close();
            return spool();
        });
        return spools.get(0)::open;
    }

    private Payload measure(Payload.Source source, String algorithm) throws IOException {
        MessageDigest digest = Checksum.digest(algorithm);
        try (InputStream bytes = source.open()) {
            var sink = new DigestOutputStream(OutputStream.nullOutputStream(), digest);
            long size = Meter.copy(watch, "compute the image's checksum", -1, bytes, sink);
            return new Payload(size, Checksum.of(algorithm, digest.digest()), source);
        }
    }

    private Payload unpack(Compression packing, Payload.Source source) throws IOException {
        Spool spool = spool();
        MessageDigest digest = Checksum.digest("sha256");
        synchronized (UNPACKING) {
            try (InputStream packed = new BufferedInputStream(source.open(), 64 * 1024);
                    InputStream bytes = packing.unpack(packed)) {
                long size = Meter.copy(watch, "unpack the image", -1, bytes, new DigestOutputStream(spool, digest));
                return new Payload(size, Checksum.of("sha256", digest.digest()), spool::open);
            } catch (EOFException e) {
                throw new IOException("the ." + packing.extension + " file is cut short", e);
            }
        }
    }

    private static byte[] firstBytes(Payload.Source source) throws IOException {
        try (InputStream bytes = source.open()) {
            return bytes.readNBytes(32);
        }
    }

    private Spool spool() throws IOException {
        var spool = new Spool(connection.temporaryDirectory());
        spools.add(spool);
        return spool;
    }

    private String fixFor(IOException failure) {
        return String.valueOf(failure.getMessage()).contains("No space left")
                ? "Free space in " + connection.temporaryDirectory() + ", or point TMPDIR elsewhere"
                : "Check the source, and that this machine can reach it";
    }

    @Override
    public synchronized void close() {
        try {
            for (Spool spool : spools) spool.close();
            spools.clear();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
