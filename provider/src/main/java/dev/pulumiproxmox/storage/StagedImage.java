package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.protocol.model.FileAsset;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Checksum;
import dev.pulumiproxmox.pve.Payload;
import dev.pulumiproxmox.pve.ProgressCopier;
import dev.pulumiproxmox.pve.WebDownload;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An image's bytes on this machine: fetched, verified and unpacked once, on first use, however many nodes need them. An OS template stays packed. */
final class StagedImage implements AutoCloseable {
    /** How markup, a JSON answer and a Git LFS pointer begin, after any byte order mark. */
    private static final Pattern WEB_PAGE = Pattern.compile(
            "(?i)(\u00ef\u00bb\u00bf)?\\s*(<[!?a-z][\\p{Print}\\s]{3}|\\{\\s*\"|version https://git-lfs)");

    /** Where a tar archive's first header has its magic number. */
    private static final int TAR_MAGIC = 257;

    private final ImageInputs image;
    private final boolean isTemplate;
    private final Connection connection;
    private final CallContext context;
    private final long room;
    private final PropertyPath path;
    private final List<SparseTempFile> spools = new ArrayList<>();
    private @Nullable Payload payload;
    private @Nullable RuntimeException failure;
    private String format = "";
    private boolean outOfReach;

    /** @param room the bytes that are free on the storage */
    StagedImage(ImageInputs image, String content, long room, Connection connection, CallContext context) {
        this.room = room;
        this.image = image;
        this.connection = connection;
        this.context = context;
        this.path = image.originPath();
        this.isTemplate = content.equals("vztmpl");
    }

    synchronized Payload payload() {
        if (payload == null && failure == null) {
            try {
                payload = stage();
            } catch (FileSystemException e) {
                failure = new UserError(
                        path, "the provider cannot open " + e.getFile(), "Check that it exists, and its permissions");
            } catch (IOException e) {
                failure = new UserError(
                        path,
                        "the image cannot be read (" + e.getMessage() + ")",
                        "Check the source, and that this machine can reach it");
            } catch (RuntimeException e) {
                failure = e;
            }
        }
        if (payload == null) throw Objects.requireNonNull(failure);
        return payload;
    }

    /** Whether this machine could not fetch the URL, which a node may still reach. */
    synchronized boolean isOutOfReach() {
        return outOfReach;
    }

    /** {@code qcow2}, {@code vmdk}, {@code raw}, or for an OS template its extension, by the first bytes. */
    synchronized String format() {
        payload();
        return format;
    }

    private Payload stage() throws IOException {
        Payload.Source published = open();
        Checksum expected = image.expectedChecksum().orElse(null);
        Compression packing = Compression.ofBytes(firstBytes(published)).orElse(null);
        Compression named = image.sourceName().compression();
        Payload result = measure(published, expected == null ? "sha256" : expected.algorithm());
        refuseWebPage(published);
        if (expected != null && !expected.equals(result.checksum())) {
            throw new UserError(
                    image.appliance() == null ? ImageRules.CHECKSUM : path,
                    "checksum mismatch: the file has " + result.checksum() + ", not " + expected,
                    image.appliance() == null
                            ? "Use the checksum that is published for this very file, before any unpacking"
                            : "Run `pveam update` on the nodes, and try again");
        }
        if (packing == null && named != null) {
            throw new UserError(
                    path, "its name ends in ." + named.extension + ", but it is not packed so", "Check the source");
        }
        if (packing != null && !isTemplate) {
            result = new Unpacker(context, path, packing, published, result.size(), room).into(spool());
            refuseWebPage(result.source());
        }
        String start = new String(firstBytes(result.source()), StandardCharsets.ISO_8859_1);
        if (start.isEmpty()) throw new UserError(path, "the file is empty", "Check the source");
        if (!isTemplate) {
            format = start.startsWith("QFI\u00fb") ? "qcow2" : start.startsWith("KDMV") ? "vmdk" : "raw";
        } else if (packing != null || start.startsWith("ustar", TAR_MAGIC)) {
            format = SourceName.tarFormat(packing);
        } else {
            throw new UserError(path, "it is not a tar archive, as an OS template must be", "Check the source");
        }
        return result;
    }

    private void refuseWebPage(Payload.Source source) throws IOException {
        if (WEB_PAGE.matcher(new String(firstBytes(source), StandardCharsets.ISO_8859_1))
                .lookingAt()) {
            throw new UserError(
                    path,
                    "it is a web page, not an image",
                    "Use the link that downloads the file itself, with the login that it needs");
        }
    }

    private Payload.Source open() throws IOException {
        if (image.url() != null) return download(image.url());
        FileAsset asset = Objects.requireNonNull(image.source());
        String uri = Objects.requireNonNullElse(asset.uri(), "");
        String file = Objects.requireNonNullElse(asset.path(), "");
        if (uri.startsWith("file:")) {
            // Pulumi takes spaces here, which java.net.URI refuses.
            String local = URLDecoder.decode(
                    uri.replaceFirst("^file:(//[^/]*)?", "").replace("+", "%2B"), StandardCharsets.UTF_8);
            return () -> Files.newInputStream(Path.of(local));
        }
        if (!uri.isEmpty()) return download(uri);
        if (!file.isEmpty()) return () -> Files.newInputStream(Path.of(file));
        byte[] text = Objects.requireNonNullElse(asset.text(), "").getBytes(StandardCharsets.UTF_8);
        return () -> new ByteArrayInputStream(text);
    }

    private Payload.Source download(String url) throws IOException {
        try {
            new WebDownload(connection.proxies()).fetch(context, url, () -> {
                close();
                return spool();
            });
        } catch (IOException e) {
            outOfReach = true;
            throw e;
        }

        return spools.get(0)::open;
    }

    private Payload measure(Payload.Source source, String algorithm) throws IOException {
        MessageDigest digest = Checksum.digest(algorithm);
        try (InputStream bytes = source.open()) {
            var sink = new DigestOutputStream(OutputStream.nullOutputStream(), digest);
            long size = ProgressCopier.copy(context, "compute the image's checksum", -1, bytes, sink);
            return new Payload(size, Checksum.of(algorithm, digest.digest()), source);
        }
    }

    private static byte[] firstBytes(Payload.Source source) throws IOException {
        try (InputStream bytes = source.open()) {
            return bytes.readNBytes(1024);
        }
    }

    private SparseTempFile spool() {
        var spool = new SparseTempFile(connection.temporaryDirectory());
        spools.add(spool);
        return spool;
    }

    @Override
    public synchronized void close() {
        try {
            for (SparseTempFile spool : spools) spool.close();
            spools.clear();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
