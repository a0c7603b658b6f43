package dev.pulumiproxmox.simulator.export;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.core.Json;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.HttpsURLConnection;
import org.jspecify.annotations.Nullable;

/** A real cluster's API. It can only send GET, and it follows no redirect, so the token goes nowhere else. */
public final class RemoteApi {
    private static final Pattern ENDPOINT = Pattern.compile("(?i)(?<scheme>https?://)?"
            + "(?<host>[a-z\\d][a-z\\d.-]*|\\[[\\p{XDigit}:.]+])(?<port>:\\d{1,5})?"
            + "(?<prefix>(/[\\w.~-]+)*?)(/+api2(/json|/extjs)?)?/*([?#].*)?");
    private static final Pattern TOKEN = Pattern.compile("(?=[!-~]+$)(?:PVEAPIToken=)?(.+@.+!.+=.+)");
    private static final int CONNECT_MILLIS = 8_000;
    private static final int ANSWER_MILLIS = 90_000;

    private final String endpoint;
    private final String token;
    private final ServerTrust trust;

    /** Takes the address, the token and the fingerprints from the variables that the provider reads. */
    public RemoteApi(Map<String, String> environment, @Nullable Path caCertificate) throws IOException {
        endpoint = endpoint(variable(environment, "PROXMOX_VE_ENDPOINT"));
        Matcher parts = TOKEN.matcher(variable(environment, "PROXMOX_VE_API_TOKEN"));
        if (!parts.matches()) {
            throw new IllegalArgumentException("set PROXMOX_VE_API_TOKEN to a token of the form user@realm!id=secret");
        }
        token = parts.group(1);
        trust = new ServerTrust(
                variable(environment, "PROXMOX_VE_TLS_FINGERPRINT"),
                caCertificate,
                variable(environment, "PROXMOX_VE_INSECURE").matches("(?i)true|t|1|yes|on"));
    }

    /** The {@code data} of the answer. */
    JsonNode get(String path) throws IOException {
        var connection = (HttpURLConnection)
                URI.create(endpoint + "/api2/json" + path).toURL().openConnection();
        if (connection instanceof HttpsURLConnection https) {
            trust.applyTo(https);
        }
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(CONNECT_MILLIS);
        connection.setReadTimeout(ANSWER_MILLIS);
        connection.setRequestProperty("Authorization", "PVEAPIToken=" + token);
        String failed = "cannot read " + path + " from " + endpoint + ": ";
        int status;
        JsonNode data;
        try {
            status = connection.getResponseCode();
            data = status == 200
                    ? Json.MAPPER.readTree(connection.getInputStream()).get("data")
                    : null;
        } catch (JacksonException e) {
            throw new IOException(failed + "the answer is not JSON, so it is not from Proxmox's API", e);
        } catch (IOException e) {
            throw new IOException(failed + trust.refusal().orElse(e.toString()), e);
        }
        if (status != 200) {
            throw new IOException(failed + status + " " + connection.getResponseMessage()
                    + (status == 401 ? " Check PROXMOX_VE_API_TOKEN." : ""));
        }
        if (data == null || !data.isContainerNode()) {
            throw new IOException(failed + "the answer has no data");
        }
        return data;
    }

    private static String endpoint(String written) {
        boolean bareIpv6 = written.matches("\\p{XDigit}*:\\p{XDigit}*:[\\p{XDigit}:.]*");
        Matcher parts = ENDPOINT.matcher(bareIpv6 ? "[" + written + "]" : written);
        if (!parts.matches()) {
            throw new IllegalArgumentException("set PROXMOX_VE_ENDPOINT to a node of the cluster, such as"
                    + " pve1.example.com or https://pve1.example.com:8006");
        }
        String scheme = parts.group("scheme");
        String port = parts.group("port") != null ? parts.group("port") : scheme == null ? ":8006" : "";
        return (scheme == null ? "https://" : scheme) + parts.group("host") + port + parts.group("prefix");
    }

    private static String variable(Map<String, String> environment, String name) {
        return environment.getOrDefault(name, "").replace("\uFEFF", "").strip();
    }
}
