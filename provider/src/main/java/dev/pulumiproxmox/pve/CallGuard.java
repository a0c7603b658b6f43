package dev.pulumiproxmox.pve;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import okhttp3.Call;

/** Aborts a blocked HTTP call once its {@link CallContext} is cancelled or out of time. */
final class CallGuard implements AutoCloseable {
    private static final long INTERVAL_MILLIS = 200;
    private static final ScheduledThreadPoolExecutor TIMER = timer();

    private final Future<?> checks;

    /** @param grace how long the call may run in any case */
    CallGuard(Call call, CallContext context, Duration grace) {
        Runnable check = () -> {
            try {
                context.check("an answer");
            } catch (PveException.Cancelled e) {
                call.cancel();
            }
        };
        checks = TIMER.scheduleWithFixedDelay(
                check, grace.toMillis() + INTERVAL_MILLIS, INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        checks.cancel(false);
    }

    private static ScheduledThreadPoolExecutor timer() {
        var timer = new ScheduledThreadPoolExecutor(1, work -> {
            var thread = new Thread(work, "http-call-guard");
            thread.setDaemon(true);
            return thread;
        });
        timer.setRemoveOnCancelPolicy(true);
        return timer;
    }
}
