package dev.pulumiproxmox.container.apply;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.output.ContainerOutputs;
import dev.pulumiproxmox.guest.args.WaitFor;
import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.guest.config.GuestInterface;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.Backoff;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Retry;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks a running container for its addresses, and waits for them. Its node reads them, so it needs no agent. */
public record ContainerAddresses(ContainerOperation operation, LiveContainer container) {
    /** Applies to a declared wait when the resource has no {@code customTimeouts}. */
    private static final Duration LIMIT = Duration.ofMinutes(15);

    /** Applies without {@code waitFor}. A network may have no DHCP server, so running out of it is no failure. */
    private static final Duration DHCP_TIME = Duration.ofSeconds(30);

    /** What it has now. Empty if it is stopped, or has only static addresses. */
    public Optional<GuestAddresses> read(@Nullable String lastPrimary) {
        if (!container.running() || !container.config().hasDynamicAddress()) return Optional.empty();
        try {
            JsonNode list = operation
                    .cluster()
                    .api()
                    .get(
                            operation.context(),
                            ApiRequest.get("read the addresses of " + container.title(), container.path("interfaces")));
            return Optional.of(GuestAddresses.reported(
                    list.valueStream().map(ContainerAddresses::interfaceOf).toList(),
                    container.config().macAddresses(),
                    lastPrimary));
        } catch (PveException.Refused stopped) {
            // Proxmox answers with no data for a container that has just stopped.
            return Optional.empty();
        }
    }

    /** What it has once the wait is over. */
    GuestAddresses await(@Nullable WaitFor declared, @Nullable String lastPrimary) {
        if (declared == WaitFor.NONE) return GuestAddresses.NONE;
        WaitFor wait = Objects.requireNonNullElse(declared, WaitFor.IP);
        Duration limit =
                declared == null ? DHCP_TIME : operation.call().timeout().orElse(LIMIT);
        String subject = "an " + (wait == WaitFor.IP ? "IPv4" : "IPv6") + " address in " + container.title();
        Retry retry = Retry.within(limit, Backoff.POLLING, operation.context());
        while (true) {
            GuestAddresses found = read(lastPrimary).orElse(GuestAddresses.NONE);
            List<String> lacking = container.config().dhcpNics().stream()
                    .filter(slot -> !found.ipv4().containsKey(slot))
                    .toList();
            if (declared == null
                    ? lacking.isEmpty()
                    : ContainerOutputs.addresses(container, found).satisfy(wait)) return found;
            if (declared == null && retry.isLast()) {
                operation
                        .call()
                        .warn(
                                "%s has no address from DHCP on %s after %d s. To wait longer for its first address, set waitFor to ip."
                                        .formatted(
                                                container.capitalTitle(),
                                                String.join(", ", lacking),
                                                limit.toSeconds()));
                return found;
            } else if (retry.isLast()) {
                throw new UserError(
                        "Timed out after %ds while waiting for %s. To allow more time, set the resource's customTimeouts option."
                                .formatted(limit.toSeconds(), subject));
            }
            operation
                    .context()
                    .progress("waiting for %s (%ds of %ds)"
                            .formatted(subject, retry.elapsed().toSeconds(), limit.toSeconds()));
            retry.pause(subject);
        }
    }

    /** Proxmox 8 lists only one address of each family, with its prefix. */
    private static GuestInterface interfaceOf(JsonNode json) {
        Stream<String> addresses = json.has("ip-addresses")
                ? json.path("ip-addresses").valueStream().map(address -> address.path("ip-address")
                        .asText())
                : Stream.of("inet", "inet6")
                        .filter(json::hasNonNull)
                        .map(family -> json.path(family).asText().replaceFirst("/.*", ""));
        return new GuestInterface(
                json.path("name").asText(), json.path("hwaddr").asText().toUpperCase(Locale.ROOT), addresses.toList());
    }
}
