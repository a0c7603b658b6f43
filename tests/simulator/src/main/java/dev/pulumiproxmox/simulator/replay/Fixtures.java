package dev.pulumiproxmox.simulator.replay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pulumiproxmox.simulator.core.Digests;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.http.HttpServer;
import dev.pulumiproxmox.simulator.http.Request;
import dev.pulumiproxmox.simulator.http.Response;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/** Stand-ins for the files that the recordings upload and download: the same sizes and formats, other bytes. */
final class Fixtures implements AutoCloseable {
    static final int GUEST_SIZE = 32 * 1024 * 1024;
    private static final int SEED_SIZE = 374_784;
    private static final Pattern LOOPBACK_URL = Pattern.compile("http://(127\\.0\\.0\\.1|localhost)(:\\d+)?/");

    /** How the SHA-256 of each original begins. */
    private static final Map<String, String> ORIGINALS =
            Map.of("2757047f", "seed.iso", "4fe4327f", "seed2.iso", "923a1f35", "seed.iso.gz");

    private static final Pattern CHECKSUM = Pattern.compile("\\b\\p{XDigit}{64}\\b");

    private final HttpServer web = new HttpServer(0, null, Fixtures::serve);

    Fixtures() throws IOException {}

    static Optional<byte[]> bytes(String name) {
        if (name.endsWith(".gz")) {
            return bytes(name.substring(0, name.length() - ".gz".length())).map(Fixtures::gzip);
        }
        return Optional.ofNullable(
                switch (name) {
                    case "seed.iso" -> new byte[SEED_SIZE];
                    case "seed2.iso" -> new byte[SEED_SIZE + 2048];
                    case "guest.raw" -> new byte[GUEST_SIZE];
                    case "disk.qcow2" ->
                        ByteBuffer.allocate(196_616)
                                .put("QFI\u00fb".getBytes(ISO_8859_1))
                                .putInt(3)
                                .putLong(24, 64 * Sizes.MIB)
                                .array();
                    case "text" -> "hello\n".getBytes(UTF_8);
                    case "empty" -> new byte[0];
                    default -> null;
                });
    }

    /** Puts the stand-ins' checksums and web server in place of the originals'. */
    String adapt(String recorded) {
        String local = LOOPBACK_URL.matcher(recorded).replaceAll("http://127.0.0.1:" + web.port() + "/");
        return CHECKSUM.matcher(local).replaceAll(match -> {
            String sum = match.group();
            return Optional.ofNullable(ORIGINALS.get(Text.lower(sum.substring(0, 8))))
                    .flatMap(Fixtures::bytes)
                    .map(bytes -> Digests.of("sha256", bytes))
                    .map(ours -> sum.equals(Text.lower(sum)) ? ours : ours.toUpperCase(Locale.ROOT))
                    .orElse(sum);
        });
    }

    @Override
    public void close() {
        web.close();
    }

    private static Response serve(Request request) {
        String type = request.path().endsWith(".iso") ? "application/x-iso9660-image" : "application/octet-stream";
        return bytes(request.path().substring(1))
                .map(bytes -> new Response(200, "OK", type, bytes))
                .orElse(Response.plain(404, "File not found", ""));
    }

    private static byte[] gzip(byte[] plain) {
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }
}
