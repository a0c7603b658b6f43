package dev.pulumiproxmox.simulator.ha;

import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.task.Task;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the HA manager knows of one resource. */
final class Service {
    enum State {
        STARTED,
        REQUEST_STOP,
        STOPPED,
        MIGRATE,
        RELOCATE,
        ERROR;

        String label() {
            return Text.lower(name());
        }
    }

    State state;
    String node;

    @Nullable
    String target;

    /** The work whose result the manager has not seen yet. */
    @Nullable
    Task task;

    /** The timeout of a stop that was asked for, in seconds. */
    @Nullable
    Long stopCommand;

    /** The node of a migration that was asked for. */
    @Nullable
    String moveCommand;

    int failedStarts;
    final List<String> failedNodes = new ArrayList<>();

    Service(State state, String node) {
        this.state = state;
        this.node = node;
    }

    /** A command that has not been carried out is lost. */
    void change(State next) {
        state = next;
        target = null;
        stopCommand = null;
        moveCommand = null;
    }

    /** The nodes that it runs on or is moving to; the last is where it will be. */
    List<String> usedNodes() {
        if (state == State.STOPPED) {
            return List.of();
        }
        return target == null ? List.of(node) : List.of(node, target);
    }
}
