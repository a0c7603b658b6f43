package dev.pulumiproxmox.simulator.replay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pulumiproxmox.simulator.core.Digests;
import dev.pulumiproxmox.simulator.core.Json;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.http.HttpServer;
import dev.pulumiproxmox.simulator.http.Request;
import dev.pulumiproxmox.simulator.http.Response;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/** Substitutes for the files that the recordings upload and download: the same sizes and formats, other bytes. */
final class Fixtures implements AutoCloseable {
    static final int GUEST_SIZE = 32 * 1024 * 1024;
    private static final int TEMPLATE_SIZE = 1_072_474;
    private static final int SEED_SIZE = 374_784;
    /** The simulator's nodes call their NIC {@code eno1}, and some recorded ones {@code eth0}. */
    private static final Pattern NETWORK_REQUEST = Pattern.compile("(?md)^.*\"path\": ?\"/nodes/[^/]+/network.*");

    private static final Pattern LOOPBACK_URL = Pattern.compile("http://(127\\.0\\.0\\.1|localhost)(:\\d+)?/");
    private static final Pattern MISMATCH = Pattern.compile("checksum mismatch: got '(\\w+)' != expect '\\w+'");

    private final HttpServer web = new HttpServer(0, null, Fixtures::serve);

    Fixtures() throws IOException {}

    static Optional<byte[]> bytes(String name) {
        if (name.equals("tiny.tar.gz")) {
            return Optional.of(new byte[TEMPLATE_SIZE]);
        }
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

    /** Reads a recording, with the substitutes' checksums and web server in place of the originals'. */
    List<ObjectNode> adapt(String recording) throws IOException {
        String adapted = LOOPBACK_URL.matcher(recording).replaceAll("http://127.0.0.1:" + web.port() + "/");
        adapted = NETWORK_REQUEST
                .matcher(adapted)
                .replaceAll(line -> Matcher.quoteReplacement(line.group().replace("eth0", "eno1")));
        for (JsonNode line : parse(recording)) {
            JsonNode params = line.path("params");
            Optional<String> original = provenChecksum(line);
            Optional<byte[]> standIn = bytes(params.at("/filename/fixture")
                    .asText(params.path("url").asText().replaceAll(".*/", "")));
            if (original.isPresent() && standIn.isPresent()) {
                String ours = Digests.of(params.path("checksum-algorithm").asText(), standIn.get());
                adapted = adapted.replace(Text.lower(original.get()), ours)
                        .replace(original.get().toUpperCase(Locale.ROOT), ours.toUpperCase(Locale.ROOT));
            }
        }
        return parse(adapted);
    }

    @Override
    public void close() {
        web.close();
    }

    /** The checksum of the file that a line sent, where its task shows what that was. */
    private static Optional<String> provenChecksum(JsonNode line) {
        var mismatch = MISMATCH.matcher(line.at("/task/exitstatus").asText());
        if (mismatch.matches()) {
            return Optional.of(mismatch.group(1));
        }
        return Optional.of(line.at("/params/checksum").asText())
                .filter(sum -> line.at("/task/log").toString().contains("checksum verified"));
    }

    private static List<ObjectNode> parse(String lines) throws IOException {
        return Json.MAPPER
                .readerFor(ObjectNode.class)
                .<ObjectNode>readValues(lines.getBytes(UTF_8))
                .readAll();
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
