package dev.pulumiproxmox.pve;

import java.time.Duration;

/** See {@link CallContext#NONE}. */
final class UnlimitedContext implements CallContext {
    @Override
    public void progress(String text) {}

    @Override
    public void warn(String text) {}

    @Override
    public void check(String waitingFor) {}

    @Override
    public void pause(Duration duration, String waitingFor) {
        try {
            Thread.sleep(duration.toMillis());
        } catch (InterruptedException e) {
            throw PveException.Cancelled.interrupted(waitingFor);
        }
    }
}
