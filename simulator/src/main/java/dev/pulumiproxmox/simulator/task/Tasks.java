package dev.pulumiproxmox.simulator.task;

import dev.pulumiproxmox.simulator.core.Timeline;
import dev.pulumiproxmox.simulator.fault.Faults;
import dev.pulumiproxmox.simulator.fault.TaskFault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** Every task of the cluster, running or ended. */
public final class Tasks {
    private final Map<Upid, Task> tasks = new LinkedHashMap<>();
    private final Set<Task> running = new LinkedHashSet<>();
    private final Map<String, List<Task>> bySubject = new HashMap<>();
    private final Timeline timeline;
    private final Faults faults;
    private final Function<String, Duration> timeOfType;

    public Tasks(Timeline timeline, Faults faults, Function<String, Duration> timeOfType) {
        this.timeline = timeline;
        this.faults = faults;
        this.timeOfType = timeOfType;
    }

    /** Starts a task. One that takes no time has ended when this returns. */
    public Task fork(String node, String type, Object subject, String owner, Consumer<Task> body) {
        String id = subject.toString();
        var upid = new Upid(
                node, 1000 + tasks.size(), timeline.millis() / 10 % 0xfffffff, timeline.seconds(), type, id, owner);
        var fault = faults.faultForTask(type, id).orElse(new TaskFault.Outcome(null, null, null));
        Duration time = fault.time() != null ? fault.time() : timeOfType.apply(type);
        var task = new Task(upid, timeline, new TaskFault.Outcome(time, fault.failure(), fault.warning()));
        tasks.put(upid, task);
        running.add(task);
        bySubject.computeIfAbsent(id, key -> new ArrayList<>()).add(task);
        timeline.spawn(() -> {
            task.run(body);
            running.remove(task);
        });
        return task;
    }

    public Optional<Task> find(Upid upid) {
        return Optional.ofNullable(tasks.get(upid));
    }

    public List<Task> all() {
        return List.copyOf(tasks.values());
    }

    public List<Task> running() {
        return List.copyOf(running);
    }

    public List<Task> about(Object subject) {
        return List.copyOf(bySubject.getOrDefault(subject.toString(), List.of()));
    }
}
