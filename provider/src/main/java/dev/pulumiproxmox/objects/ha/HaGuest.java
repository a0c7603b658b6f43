package dev.pulumiproxmox.objects.ha;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.Backoff;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Retry;
import java.time.Duration;

/** The power of the guest behind an HA resource, on whichever node HA has put it. */
record HaGuest(ObjectCall<HaResourceArgs> call) {
    private static final Duration SHUTDOWN = Duration.ofMinutes(3);
    /** HA cuts a guest off when the timeout of a shutdown has passed. */
    private static final Duration NEVER = Duration.ofDays(365);

    /** A shutdown, and a few of HA's rounds. */
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

    boolean isRunning() {
        return isRunning(status());
    }

    boolean isInError() {
        return isInError(status());
    }

    /** If only the state were written, HA would cut the guest off after a minute. */
    void shutDown() {
        // HA drops a stop that reaches it while it starts or moves the guest.
        Retry retry = Retry.within(LONGEST_WAIT, Backoff.POLLING, call.context());
        if (!retry.await(
                "HA to finish with guest " + call.id(),
                () -> !status().at("/ha/state").asText().matches("migrate|relocate|request_start.*"))) {
            throw new UserError(
                    "HA is still moving or starting guest " + call.id() + ". Run again when it has finished.");
        }
        JsonNode status = status();
        if (isRunning(status) && !isInError(status)) {
            Duration timeout = status.at("/ha/managed").asBoolean() ? NEVER : SHUTDOWN;
            call.send(
                    ApiRequest.post("shut down guest " + call.id(), path(false).resolve("shutdown"))
                            .with("timeout", timeout.toSeconds()));
            await(false);
        }
    }

    void await(boolean running) {
        String action = (running ? "start" : "stop") + " guest " + call.id();
        boolean ended = Retry.within(LONGEST_WAIT, Backoff.POLLING, call.context())
                .await("HA to " + action, () -> {
                    JsonNode status = status();
                    return isRunning(status) == running || (running && isInError(status));
                });
        if (!ended || isRunning() != running) {
            throw new UserError("HA did not " + action + ". The cluster's task log tells why.");
        }
    }

    private JsonNode status() {
        String purpose = "read the status of guest " + call.id();
        try {
            return call.get(ApiRequest.get(purpose, path(false).resolve("current")));
        } catch (PveException.Refused refused) {
            if (!refused.vmNotOnNode()) throw refused;
            return call.get(ApiRequest.get(purpose, path(true).resolve("current")));
        }
    }

    private ApiPath path(boolean moved) {
        Integer id = Integer.valueOf(call.id());
        Listed.Vm guest = call.cluster().vms().get(call.context()).get(id);
        if (guest == null || moved)
            guest = call.cluster().vms().fresh(call.context()).get(id);
        if (guest == null) {
            throw new UserError("The cluster has no guest %d that this login may see.".formatted(id));
        }
        return ApiPath.node(guest.node(), guest.qemu() ? "qemu" : "lxc", id, "status");
    }

    private static boolean isRunning(JsonNode status) {
        return status.path("status").asText().equals("running");
    }

    private static boolean isInError(JsonNode status) {
        return status.at("/ha/state").asText().equals("error");
    }
}
