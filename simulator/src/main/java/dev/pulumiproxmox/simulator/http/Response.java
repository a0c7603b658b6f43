package dev.pulumiproxmox.simulator.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.pulumiproxmox.simulator.core.Json;
import java.io.IOException;
import java.io.OutputStream;

public final class Response {
    private final int status;
    private final String reason;
    private final String contentType;
    private final byte[] body;

    public Response(int status, String reason, String contentType, byte[] body) {
        this.status = status;
        this.reason = reason.lines().findFirst().orElse("");
        this.contentType = contentType;
        this.body = body;
    }

    public static Response plain(int status, String reason, String body) {
        return new Response(status, reason, "text/plain", body.getBytes(UTF_8));
    }

    public int status() {
        return status;
    }

    public String reason() {
        return reason;
    }

    /** The body parsed, or as text if it is not JSON, or missing if there is none. */
    public JsonNode json() throws IOException {
        if (body.length == 0) {
            return MissingNode.getInstance();
        }
        return contentType.contains("json") ? Json.MAPPER.readTree(body) : new TextNode(new String(body, UTF_8));
    }

    void write(OutputStream out, boolean withBody) throws IOException {
        String head = "HTTP/1.1 " + status + " " + reason + "\r\nServer: pve-api-daemon/3.0\r\nContent-Type: "
                + contentType + "\r\nContent-Length: " + body.length + "\r\n\r\n";
        out.write(head.getBytes(UTF_8));
        if (withBody) {
            out.write(body);
        }
        out.flush();
    }
}
