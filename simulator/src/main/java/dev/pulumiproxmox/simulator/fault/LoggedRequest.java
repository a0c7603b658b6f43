package dev.pulumiproxmox.simulator.fault;

import java.time.Instant;
import java.util.Map;

/**
 * A request as the simulator understood it.
 *
 * @param node the node whose port took it
 * @param path below {@code /api2/json}, with its escapes undone
 * @param params from the query and the body; line breaks join the values of a repeated name
 * @param identity the user or token; empty if there was none or it was refused
 * @param status of the answer; 0 before there is one, and for a reply that was lost
 */
public record LoggedRequest(
        String node,
        String method,
        String path,
        Map<String, String> params,
        String identity,
        int status,
        Instant began,
        Instant ended) {
    /** Logging in changes nothing, and neither does a ping of the guest agent. */
    public boolean isWrite() {
        return !method.equals("GET") && !path.equals("/access/ticket") && !path.endsWith("/agent/ping");
    }

    public LoggedRequest answered(int answer) {
        return new LoggedRequest(node, method, path, params, identity, answer, began, Instant.now());
    }
}
