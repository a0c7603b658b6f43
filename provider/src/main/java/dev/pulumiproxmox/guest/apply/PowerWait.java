package dev.pulumiproxmox.guest.apply;

import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.Backoff;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Retry;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One wait for a guest to start or stop. HA may move the guest meanwhile, and may give up on it. */
final class PowerWait {
    /** By then HA's manager has had a round, and shows a stop that it has accepted. */
    private static final Duration HA_ROUND = Duration.ofSeconds(15);

    private final GuestOperation<?> operation;
    private final Retry retry;
    private LiveGuest<?> guest;
    private long askedAt = System.nanoTime();
    private boolean haWasBusy;

    PowerWait(GuestOperation<?> operation, LiveGuest<?> guest, Duration longest) {
        this.operation = operation;
        this.guest = guest;
        retry = Retry.within(longest, Backoff.POLLING, operation.context());
    }

    static UserError inHaError(LiveGuest<?> guest) {
        return new UserError(
                ("HA holds %s in its error state, and neither starts nor stops it. The cluster's task log tells why. "
                                + "Fix that, clear the state with `ha-manager set %d --state disabled`, and run again.")
                        .formatted(guest.title(), guest.id()));
    }

    /** Returns false if the time has passed. The time that HA spends on a migration does not count. */
    boolean until(String what, Predicate<GuestReader.Power> done) {
        return retry.await(what + " " + guest.title(), () -> {
            GuestReader.Power now = read();
            if (now.isMovedByHa()) retry.restartTime();
            if (done.test(now)) return true;
            if (now.isInHaError()) throw inHaError(guest);
            return false;
        });
    }

    /** HA drops a stop that reaches it while it starts or moves the guest, although the request's task succeeds. */
    boolean untilStopped(String what, Consumer<LiveGuest<?>> askAgain) {
        return until(what, now -> {
            if (!now.haState().equals("started")) {
                haWasBusy = true;
            } else if (haWasBusy || System.nanoTime() - askedAt > HA_ROUND.toNanos()) {
                askAgain.accept(guest);
                askedAt = System.nanoTime();
                haWasBusy = false;
            }
            // A container is off while HA moves it, and is then started again.
            return !now.running() && !now.isMovedByHa() && !now.haState().equals("started");
        });
    }

    private GuestReader.Power read() {
        try {
            return operation.reader().power(guest);
        } catch (PveException.Refused refused) {
            if (!refused.vmNotOnNode()) throw refused;
            guest = operation.reader().find(guest.id()).orElseThrow(() -> refused);
            return operation.reader().power(guest);
        }
    }
}
