package dev.pulumiproxmox.pve;

import java.net.URI;
import java.util.List;
import java.util.Map;

/**
 * All that a client needs, already checked.
 *
 * @param endpoints in the order to try them, each without {@code /api2/json}
 */
public record ClientSettings(
        List<URI> endpoints,
        Credentials credentials,
        Trust trust,
        Map<String, String> headers,
        Proxies proxies,
        int maxTasksPerNode) {

    /** Without the headers, which may be secret. */
    @Override
    public String toString() {
        return credentials + " at " + endpoints;
    }
}
