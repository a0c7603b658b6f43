package dev.pulumiproxmox.pve;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import okhttp3.Response;

/** An HTTP answer. The body is missing when it is not JSON. */
record Reply(int status, String phrase, JsonNode body) {
    private static final ObjectMapper JSON = new ObjectMapper();

    static Reply read(Response response) throws IOException {
        byte[] bytes = response.body().bytes();
        JsonNode body;
        try {
            body = JSON.readTree(bytes);
        } catch (JacksonException e) {
            body = MissingNode.getInstance();
        }
        String phrase = response.isRedirect() ? response.header("Location", "") : response.message();
        return new Reply(response.code(), String.valueOf(phrase), body);
    }

    /** The node that got the request could not connect to the target node, or a proxy asks us to slow down. */
    boolean neverArrived() {
        return status == 595 || status == 429;
    }

    /** A node or a proxy passed the request on, and did not get a complete answer. */
    boolean lostOnTheWay() {
        return (status >= 502 && status <= 504) || status >= 520 || status == 408;
    }

    /** The node that got the request reports that the target node did not answer. */
    boolean reportsSilentNode() {
        return status >= 595 && status <= 597;
    }

    String summary() {
        return ("HTTP " + status + " " + Redaction.apply(phrase)).strip();
    }

    /** The reply's data, or the refusal that it stands for. */
    JsonNode data(ApiRequest request) {
        if (status == 200 && body.has("data")) return body.path("data");
        Map<String, String> errors = new TreeMap<>();
        body.path("errors")
                .properties()
                .forEach(error ->
                        errors.put(error.getKey(), oneLine(error.getValue().asText())));
        throw new PveException.Refused(request.purpose(), status, Redaction.apply(explain(errors)));
    }

    private String explain(Map<String, String> errors) {
        if (status >= 300 && status < 400) {
            return "the endpoint redirects to " + phrase + ", and credentials never follow a redirect. Set endpoint "
                    + "to the API's own address, or pass what the proxy in front of it asks for in headers";
        }
        if (status < 300 || status == 404) {
            return "the endpoint's answer (" + summary() + ") is not from the Proxmox API. Check the host, port and "
                    + "path of endpoint";
        }
        if (!errors.isEmpty()) {
            return errors.entrySet().stream()
                    .map(error -> error.getKey() + ": " + error.getValue())
                    .collect(Collectors.joining("; ", "Proxmox refused ", ""));
        }
        // Servers from before 2025 give the text only as the reason phrase.
        String text = oneLine(body.path("message").asText(phrase));
        return text.isEmpty() ? summary() : text;
    }

    private static String oneLine(String text) {
        return text.strip().replaceAll("\\s*\\n\\s*", " ");
    }
}
