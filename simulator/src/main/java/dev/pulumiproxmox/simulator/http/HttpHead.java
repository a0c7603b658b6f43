package dev.pulumiproxmox.simulator.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pulumiproxmox.simulator.core.Text;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The first line and the headers of an HTTP message. Header names are in lower case. */
public record HttpHead(String firstLine, Map<String, String> headers) {
    private static final int MAX_BYTES = 8 * 1024;

    static HttpHead read(InputStream in) throws IOException {
        var bytes = new ByteArrayOutputStream();
        for (int lastFour = 0; lastFour != 0x0d0a0d0a; ) {
            int next = in.read();
            if (next < 0 || bytes.size() > MAX_BYTES) {
                throw new EOFException("the connection ended, or sent too long a header");
            }
            bytes.write(next);
            lastFour = lastFour << 8 | next;
        }
        List<String> lines = bytes.toString(UTF_8).lines().toList();
        var headers = new HashMap<String, String>();
        for (String line : lines.subList(1, lines.size())) {
            int colon = line.indexOf(':');
            if (colon > 0) {
                headers.put(
                        Text.lower(line.substring(0, colon)),
                        line.substring(colon + 1).strip());
            }
        }
        return new HttpHead(lines.get(0), headers);
    }

    /** Empty when it was not sent. */
    public String header(String name) {
        return headers.getOrDefault(name, "");
    }

    public long contentLength() {
        String length = header("content-length");
        return length.matches("\\d{1,18}") ? Long.parseLong(length) : 0;
    }

    /** One of the first line's three fields, of which the last may hold spaces. */
    String field(int index) {
        String[] fields = firstLine.split(" ", 3);
        return index < fields.length ? fields[index] : "";
    }
}
