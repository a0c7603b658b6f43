package dev.pulumiproxmox.pve;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import okhttp3.RequestBody;
import org.jspecify.annotations.Nullable;

/** Sends requests as the configured token or user, and keeps a user's ticket fresh. */
final class Session {
    /** Half of a ticket's life, so that a long upload starts with plenty left. */
    private static final Duration RENEW_AFTER = Duration.ofHours(1);

    private record Ticket(Map<String, String> headers, Instant issued) {}

    private final Transport transport;
    private final Credentials credentials;
    private final SharedRead<Ticket> ticket = new SharedRead<>("the login", this::logIn);

    Session(ClientSettings settings) {
        transport = new Transport(settings);
        credentials = settings.credentials();
    }

    JsonNode send(CallContext context, ApiRequest request, @Nullable RequestBody upload) {
        return exchange(context, request, upload).data(request);
    }

    Optional<SocketEnds> lastConnection() {
        return transport.lastConnection();
    }

    Reply exchange(CallContext context, ApiRequest request, @Nullable RequestBody upload) {
        if (request.path().hasUnusableSegment()) {
            throw new PveException.Refused(request.purpose(), 400, "a name is empty or only dots");
        }
        Reply reply = credentials instanceof Credentials.Token token
                ? transport.send(context, request, headers(token), upload, request.isRead())
                : sendWithTicket(context, request, upload);
        if (reply.status() == 401) throw rejected(request.purpose());
        return reply;
    }

    private static Map<String, String> headers(Credentials.Token token) {
        return Map.of("Authorization", "PVEAPIToken=" + token.id() + "=" + token.secret());
    }

    private Reply sendWithTicket(CallContext context, ApiRequest request, @Nullable RequestBody upload) {
        Ticket used = ticket.get(context);
        if (used.issued().plus(RENEW_AFTER).isBefore(Instant.now())) used = ticket.newerThan(used, context);
        Reply reply = transport.send(context, request, used.headers(), upload, request.isRead());
        if (reply.status() != 401) return reply;
        // Proxmox checks the ticket before it does anything, so even a write can be sent again.
        return transport.send(context, request, ticket.newerThan(used, context).headers(), upload, request.isRead());
    }

    private Ticket logIn(CallContext context) {
        ApiRequest request = ApiRequest.post("log in", ApiPath.of("access", "ticket"))
                .with("username", credentials.id())
                .with("password", ((Credentials.Password) credentials).password());
        Reply reply = transport.send(context, request, Map.of(), null, true);
        if (reply.status() == 401) throw rejected(request.purpose());
        JsonNode data = reply.data(request);
        if (data.path("NeedTFA").asBoolean()) {
            throw new PveException.Refused(
                    request.purpose(), 401, credentials + " needs a second factor. Use apiToken instead");
        }
        return new Ticket(
                Map.of(
                        "Cookie",
                        "PVEAuthCookie=" + data.path("ticket").asText(),
                        "CSRFPreventionToken",
                        data.path("CSRFPreventionToken").asText()),
                Instant.now());
    }

    /** Proxmox gives the same answer whatever the cause is. */
    private PveException.Refused rejected(String purpose) {
        String advice = credentials instanceof Credentials.Token
                ? "Check apiToken: its id and secret, that it has not expired, and that its user is enabled"
                : "Check username, its realm and password";
        return new PveException.Refused(
                purpose, 401, "Proxmox refused the " + credentials + " (401 authentication failed). " + advice);
    }
}
