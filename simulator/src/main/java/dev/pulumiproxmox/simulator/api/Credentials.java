package dev.pulumiproxmox.simulator.api;

import dev.pulumiproxmox.simulator.access.Access;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.http.Request;
import java.util.regex.Pattern;

/** Finds out who sent a request. */
final class Credentials {
    private static final Pattern TOKEN = Pattern.compile("PVEAPIToken[= ](.*)");
    private static final Pattern COOKIE = Pattern.compile("(?:^|[;\\s])PVEAuthCookie=([^;]*)");
    private static final String REFUSED = "Authentication failed!";

    private Credentials() {}

    /** The user or token. Proxmox gives one reason for every way in which they can be wrong. */
    static String identify(Access access, Request request) {
        var cookie = COOKIE.matcher(request.head().header("cookie"));
        if (cookie.find()) {
            String user = access.tickets()
                    .valid(Text.unescape(cookie.group(1)))
                    .filter(ticket -> access.accounts().mayLogIn(ticket.user()))
                    .orElseThrow(() -> ApiError.unauthorized(REFUSED))
                    .user();
            if (!request.method().equals("GET")
                    && !access.tickets().isCsrfTokenOf(user, request.head().header("csrfpreventiontoken"))) {
                throw ApiError.unauthorized("Permission denied - invalid csrf token");
            }
            return user;
        }
        var header = TOKEN.matcher(request.head().header("authorization"));
        if (!header.matches()) {
            throw ApiError.unauthorized("No ticket");
        }
        String token = Text.unescape(header.group(1));
        String id = token.substring(0, Math.max(0, token.lastIndexOf('=')));
        if (!access.accounts().acceptsToken(id, token.substring(token.lastIndexOf('=') + 1))) {
            throw ApiError.unauthorized(REFUSED);
        }
        return id;
    }
}
