package dev.pulumiproxmox.simulator.replay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.core.Json;
import dev.pulumiproxmox.simulator.http.Form;
import dev.pulumiproxmox.simulator.http.MultipartBody;
import dev.pulumiproxmox.simulator.http.Response;
import java.io.IOException;
import java.util.HashMap;

/** Puts a recorded request on the wire in the encoding that it names. */
record RequestSender(RecordedCluster cluster) {
    Response send(JsonNode line) throws IOException {
        String method = line.path("method").asText();
        String encoding = line.path("encoding").asText(method.matches("GET|DELETE") ? "query" : "form");
        JsonNode params = line.has("params") ? line.path("params") : Json.MAPPER.createObjectNode();
        var headers = new HashMap<>(cluster.headersOf(line.path("as").asText()));
        String target = "/api2/json" + line.path("path").asText();
        byte[] body = new byte[0];
        if (encoding.equals("query")) {
            target += "?" + Form.encode(Form.of(params));
        } else if (encoding.equals("json")) {
            headers.put("Content-Type", "application/json");
            body = Json.MAPPER.writeValueAsBytes(params);
        } else if (encoding.startsWith("multipart")) {
            headers.put("Content-Type", MultipartBody.CONTENT_TYPE);
            body = multipart(params, encoding);
        } else {
            headers.put("Content-Type", "application/x-www-form-urlencoded");
            body = Form.encode(Form.of(params)).getBytes(UTF_8);
        }
        if (encoding.endsWith("-chunked")) {
            headers.put("Transfer-Encoding", "chunked");
            body = (Integer.toHexString(body.length) + "\r\n" + new String(body, ISO_8859_1) + "\r\n0\r\n\r\n")
                    .getBytes(ISO_8859_1);
        }
        return cluster.client(line.path("via").asText("pve1")).send(method, target, headers, body);
    }

    private static byte[] multipart(JsonNode params, String encoding) {
        var body = new MultipartBody();
        params.forEachEntry((name, value) -> {
            if (value.isObject()) {
                String fixture = value.path("fixture").asText();
                byte[] content = Fixtures.bytes(fixture)
                        .orElseThrow(
                                () -> new IllegalArgumentException("the recording has an unknown fixture: " + fixture));
                body.file(name, value.path("name").asText(), content);
                return;
            }
            byte[] content = value.asText().getBytes(UTF_8);
            String disposition = MultipartBody.disposition(name);
            body.part(
                    switch (encoding) {
                        case "multipart-parttype" -> disposition + "\r\nContent-Type: text/plain";
                        case "multipart-parttype-first" -> "Content-Type: text/plain\r\n" + disposition;
                        case "multipart-partlength" -> disposition + "\r\nContent-Length: " + content.length;
                        default -> disposition;
                    },
                    content);
        });
        return body.finish();
    }
}
