package dev.pulumiproxmox.simulator.vm;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Json;
import dev.pulumiproxmox.simulator.guest.Guest;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Proxmox's end of the line to a guest agent. */
public record Agent(Cluster cluster, Vm vm) {
    /** Refuses in Proxmox's words unless the agent is there. */
    public Agent connected() {
        ApiError.failIf(!vm.hasAgent(), "No QEMU guest agent configured");
        ApiError.failIf(!vm.isRunning(), "VM " + vm.id() + " is not running");
        ApiError.failIf(!answers(), "QEMU guest agent is not running");
        return this;
    }

    /** The result of a command, which is named without its {@code guest-}. */
    public JsonNode ask(String command, Map<String, ?> arguments) {
        JsonNode reply = send(command, arguments)
                .orElseThrow(() -> ApiError.failure(
                        "VM " + vm.id() + " qga command 'guest-" + command + "' failed - got timeout"));
        ApiError.failIf(
                reply.has("error"), "Agent error: " + reply.at("/error/desc").asText());
        return reply.path("return");
    }

    /** The agent does not reply to this. */
    public void shutDown() {
        send("shutdown", Map.of());
    }

    /** Silence takes as long as Proxmox waits for it. */
    boolean answers() {
        long timeout = cluster.timeline.millis() + cluster.settings.refusalDelay.toMillis();
        boolean answered = send("ping", Map.of()).isPresent();
        if (!answered) {
            cluster.timeline.sleep(Duration.ofMillis(timeout - cluster.timeline.millis()));
        }
        return answered;
    }

    private Optional<JsonNode> send(String command, Map<String, ?> arguments) {
        Guest guest = vm.guest;
        try {
            return guest == null || vm.paused
                    ? Optional.empty()
                    : Optional.of(
                            cluster.timeline.withoutLock(() -> guest.agent("guest-" + command, Json.tree(arguments))));
        } catch (IOException silence) {
            return Optional.empty();
        }
    }
}
