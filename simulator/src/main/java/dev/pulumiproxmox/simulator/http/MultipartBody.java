package dev.pulumiproxmox.simulator.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/** Writes an upload, with its parts in the order given. */
public final class MultipartBody {
    private static final String BOUNDARY = "7d3f9a1c5e2b";
    public static final String CONTENT_TYPE = "multipart/form-data; boundary=" + BOUNDARY;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    public static String disposition(String name) {
        return "Content-Disposition: form-data; name=\"" + name + "\"";
    }

    public MultipartBody field(String name, String value) {
        return part(disposition(name), value.getBytes(UTF_8));
    }

    public MultipartBody file(String name, String fileName, byte[] content) {
        return part(
                disposition(name) + "; filename=\"" + fileName + "\"\r\nContent-Type: application/octet-stream",
                content);
    }

    public MultipartBody part(String headers, byte[] content) {
        out.writeBytes(("--" + BOUNDARY + "\r\n" + headers + "\r\n\r\n").getBytes(UTF_8));
        out.writeBytes(content);
        out.writeBytes("\r\n".getBytes(UTF_8));
        return this;
    }

    public byte[] finish() {
        out.writeBytes(("--" + BOUNDARY + "--\r\n").getBytes(UTF_8));
        return out.toByteArray();
    }
}
