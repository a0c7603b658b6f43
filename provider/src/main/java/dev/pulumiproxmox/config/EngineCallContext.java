package dev.pulumiproxmox.config;

import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.PveException;
import java.time.Duration;

/** Ends the waits of one engine call on Ctrl-C or at its time limit, which the engine does not enforce. */
final class EngineCallContext implements CallContext {
    private final Call call;
    private final Duration limit;
    private final long start = System.nanoTime();

    EngineCallContext(Call call, Duration defaultLimit) {
        this.call = call;
        this.limit = call.timeout().orElse(defaultLimit);
    }

    @Override
    public void progress(String text) {
        call.progress(text);
    }

    @Override
    public void warn(String text) {
        call.warn(text);
    }

    @Override
    public void check(String waitingFor) {
        if (call.isCancelled()) throw new PveException.Cancelled("Cancelled while waiting for " + waitingFor + ".");
        if (remaining().isNegative()) {
            throw new PveException.Cancelled("Timed out after " + limit.toSeconds() + "s while waiting for "
                    + waitingFor + ". To allow more time, set the resource's customTimeouts option.");
        }
    }

    @Override
    public void pause(Duration duration, String waitingFor) {
        Duration untilLate = remaining().plusMillis(1);
        call.awaitCancel(duration.compareTo(untilLate) < 0 ? duration : untilLate);
        check(waitingFor);
    }

    private Duration remaining() {
        return limit.minusNanos(System.nanoTime() - start);
    }
}
