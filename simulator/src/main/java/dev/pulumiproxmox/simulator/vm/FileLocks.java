package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Timeline;
import dev.pulumiproxmox.simulator.task.TaskContext;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** The lock file of each guest, which tasks hold while they work. Not to be confused with the {@code lock} key. */
public final class FileLocks {
    private static final Duration USUAL_WAIT = Duration.ofSeconds(10);
    private static final int EXCLUSIVE = -1;

    /** The number of shared holders, or {@link #EXCLUSIVE}. */
    private final Map<String, Integer> holders = new HashMap<>();

    private final Timeline timeline;

    public FileLocks(Timeline timeline) {
        this.timeline = timeline;
    }

    public void hold(TaskContext work, int vmId, Runnable body) {
        hold(work, vmId, false, USUAL_WAIT, body);
    }

    public void hold(TaskContext work, GuestKind kind, int id, Runnable body) {
        hold(work, kind.lockFile(id), false, USUAL_WAIT, body);
    }

    void hold(TaskContext work, int vmId, boolean shared, Duration timeout, Runnable body) {
        hold(work, GuestKind.VM.lockFile(vmId), shared, timeout, body);
    }

    private void hold(TaskContext work, String file, boolean shared, Duration timeout, Runnable body) {
        BooleanSupplier free = () -> !holders.containsKey(file) || (shared && holders.getOrDefault(file, 0) > 0);
        if (!free.getAsBoolean()) {
            work.log("trying to acquire lock...");
            boolean inTime = timeline.await(() -> free.getAsBoolean() || work.isInterrupted(), timeout);
            ApiError.failIf(work.isInterrupted(), "received interrupt");
            ApiError.failIf(!inTime, "can't lock file '" + file + "' - got timeout");
            work.log(" OK");
        }
        int share = shared ? 1 : EXCLUSIVE;
        holders.merge(file, share, Integer::sum);
        try {
            body.run();
        } finally {
            holders.merge(file, -share, Integer::sum);
            holders.remove(file, 0);
            timeline.changed();
        }
    }
}
