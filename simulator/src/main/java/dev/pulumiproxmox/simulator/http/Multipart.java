package dev.pulumiproxmox.simulator.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pulumiproxmox.simulator.core.ApiError;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Reads an upload the way pveproxy does: three known fields in one order, then the file, which runs to the closing
 * delimiter and so swallows any parts after it.
 */
public final class Multipart {
    private static final int CHUNK = 64 * 1024;
    private static final Pattern BOUNDARY = Pattern.compile("boundary=\"?([^\";]+)");
    private static final List<String> FIELD_ORDER = List.of("content", "checksum-algorithm", "checksum");

    private Multipart() {}

    /** Streams the file into {@code target}, and returns the fields with its name as {@code filename}. */
    public static Map<String, List<String>> receive(Request request, Path target) throws IOException {
        var boundary = BOUNDARY.matcher(request.head().header("content-type"));
        ApiError.failIf(!boundary.find(), "upload without boundary");
        String delimiter = "--" + boundary.group(1);
        String start = new String(request.read(CHUNK), ISO_8859_1);
        var file = Pattern.compile("(?s)" + Pattern.quote(delimiter)
                        + "\r?\nContent-Disposition: form-data; name=\"([^\"]*)\"; filename=\"([^\"]+)\".*?(\r?\n){2}")
                .matcher(start);
        ApiError.failIf(!file.find(), "upload failed");
        ApiError.failIf(
                !file.group(1).equals("filename"),
                "wrong field name '" + file.group(1) + "' for file upload, expected 'filename'"
                        + " at /usr/share/perl5/PVE/APIServer/AnyEvent.pm line 1325.");
        var fields = fields(start.substring(0, file.start()), delimiter);
        fields.put("filename", List.of(new String(file.group(2).getBytes(ISO_8859_1), UTF_8).strip()));
        try (var out = new RandomAccessFile(target.toFile(), "rw")) {
            out.write(start.substring(file.end()).getBytes(ISO_8859_1));
            for (byte[] chunk = request.read(CHUNK); chunk.length > 0; chunk = request.read(CHUNK)) {
                out.write(chunk);
            }
            cutAt(out, "\r\n" + delimiter + "--");
        }
        return fields;
    }

    /** Looking for one field throws away the parts in front of it. */
    private static Map<String, List<String>> fields(String beforeFile, String delimiter) {
        var fields = new LinkedHashMap<String, List<String>>();
        String rest = beforeFile + delimiter;
        for (String name : FIELD_ORDER) {
            var part = Pattern.compile("(?s)Content-Disposition: form-data; name=\"" + name + "\".*?(?:\r?\n){2}(.*?)"
                            + Pattern.quote(delimiter))
                    .matcher(rest);
            if (part.find()) {
                fields.put(name, List.of(part.group(1).strip()));
                rest = rest.substring(part.end());
            }
        }
        ApiError.failIf(rest.contains("Content-Disposition"), "upload failed");
        return fields;
    }

    private static void cutAt(RandomAccessFile file, String ending) throws IOException {
        byte[] tail = new byte[(int) Math.min(file.length(), 1024)];
        long tailStart = file.length() - tail.length;
        file.seek(tailStart);
        file.readFully(tail);
        int end = new String(tail, ISO_8859_1).lastIndexOf(ending);
        ApiError.failIf(end < 0, "upload failed");
        file.setLength(tailStart + end);
    }
}
