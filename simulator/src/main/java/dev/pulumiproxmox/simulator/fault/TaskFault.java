package dev.pulumiproxmox.simulator.fault;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Something that goes wrong with tasks of one type. The effects combine. */
public final class TaskFault extends Trigger<TaskFault> {
    private final String type;
    private volatile @Nullable String subject;
    private volatile Outcome outcome = new Outcome(null, null, null);

    /** What is null stays as it would be. */
    public record Outcome(@Nullable Duration time, @Nullable String failure, @Nullable String warning) {}

    TaskFault(String type) {
        this.type = type;
    }

    /** Only for tasks of this VM. A clone's task is that of its source. */
    public TaskFault ofVm(int vmId) {
        subject = String.valueOf(vmId);
        return this;
    }

    /** The task holds its locks for this long. */
    public TaskFault takes(Duration time) {
        outcome = new Outcome(time, outcome.failure(), outcome.warning());
        return this;
    }

    /** The task fails in place of its work, and cleans up as Proxmox does. */
    public TaskFault fails(String reason) {
        outcome = new Outcome(outcome.time(), reason, outcome.warning());
        return this;
    }

    public TaskFault warns(String warning) {
        outcome = new Outcome(outcome.time(), outcome.failure(), warning);
        return this;
    }

    @Override
    TaskFault self() {
        return this;
    }

    @Nullable
    Outcome outcomeOf(String taskType, String id) {
        return type.equals(taskType) && (subject == null || subject.equals(id)) && fires() ? outcome : null;
    }
}
