package dev.pulumiproxmox.simulator.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pulumiproxmox.simulator.core.Timeline;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Login tickets, which last two hours. */
public final class Tickets {
    private static final Duration LIFETIME = Duration.ofHours(2);

    private final Map<String, Ticket> issued = new HashMap<>();
    private final Map<String, String> userOfCsrfToken = new HashMap<>();
    private final Timeline timeline;

    public record Ticket(String value, String user, String csrfToken, long expiry) {}

    Tickets(Timeline timeline) {
        this.timeline = timeline;
    }

    public Ticket issue(String user) {
        String time = "%08X".formatted(timeline.seconds());
        var ticket = new Ticket(
                "PVE:" + user + ":" + time + "::" + signature(),
                user,
                time + ":" + signature(),
                timeline.millis() + LIFETIME.toMillis());
        issued.put(ticket.value(), ticket);
        userOfCsrfToken.put(ticket.csrfToken(), user);
        return ticket;
    }

    public Optional<Ticket> valid(String value) {
        return Optional.ofNullable(issued.get(value)).filter(ticket -> timeline.millis() < ticket.expiry());
    }

    /** A CSRF token belongs to a user, not to one ticket. */
    public boolean isCsrfTokenOf(String user, String token) {
        return user.equals(userOfCsrfToken.get(token));
    }

    public void expireAll() {
        issued.clear();
    }

    /** Real signatures are base64 too, with characters that a client has to carry intact. */
    private static String signature() {
        return Base64.getEncoder().encodeToString(UUID.randomUUID().toString().getBytes(UTF_8)) + "+/==";
    }
}
