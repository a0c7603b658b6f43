package dev.pulumiproxmox.simulator.api;

import dev.pulumiproxmox.simulator.access.Accounts;
import dev.pulumiproxmox.simulator.access.Caller;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.ClusterGuest;
import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.container.Container;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.task.Task;
import dev.pulumiproxmox.simulator.vm.Vm;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One request on its way through a handler.
 *
 * @param entryNode the node that took the request, which need not be the one in its path
 * @param pathParams the values of the route's placeholders
 * @param upload the temporary file of a multipart body
 */
record Call(
        Cluster cluster,
        Caller caller,
        String entryNode,
        Map<String, String> pathParams,
        Map<String, String> params,
        Map<String, List<String>> repeated,
        @Nullable Path upload) {

    /** A parameter that the route requires. */
    String get(String name) {
        return find(name).orElseThrow(() -> ApiError.badParameter(name, "property is missing and it is not optional"));
    }

    /** A required parameter that is checked here, as those in the path are not checked by the route. */
    String checked(String name, Field field) {
        String problem = field.problem(get(name));
        if (problem != null) {
            throw ApiError.badParameter(name, problem);
        }
        return get(name);
    }

    Optional<String> find(String name) {
        return Optional.ofNullable(pathParams.getOrDefault(name, params.get(name)));
    }

    Optional<Long> findNumber(String name) {
        return find(name).map(Long::parseLong);
    }

    boolean isOn(String name) {
        return "1".equals(params.get(name));
    }

    /** True when the parameter was not sent, or has this value. */
    boolean allows(String name, String value) {
        return find(name).map(value::equals).orElse(true);
    }

    Accounts accounts() {
        return cluster.access.accounts();
    }

    String node() {
        return get("node");
    }

    int vmId() {
        return Integer.parseInt(get("vmid"));
    }

    Vm vm() {
        return cluster.vms.load(node(), vmId());
    }

    Container container() {
        return cluster.vms.loadContainer(node(), vmId());
    }

    ClusterGuest guest(GuestKind kind) {
        return cluster.vms.load(kind, node(), vmId());
    }

    void reserveForRoot(String names) {
        for (String name : Text.list(names)) {
            if (!caller.isRoot() && !params.getOrDefault(name, "").matches("0?")) {
                throw ApiError.badParameter(name, "Only root may use this option.");
            }
        }
    }

    Task fork(String type, Object subject, Consumer<Task> body) {
        return cluster.tasks.fork(node(), type, subject, caller.id(), body);
    }

    /** Starts a task about the VM in the path, and returns its id. */
    String forkForVm(String type, Consumer<Task> body) {
        return fork(type, vmId(), body).upid().toString();
    }

    /** The task's id, or null if the parameter {@code delay} asks to wait and it succeeds in that time. */
    @Nullable
    String afterDelay(String delay, Task task, String failurePrefix) {
        if (findNumber(delay)
                .filter(seconds -> task.awaitEnd(Duration.ofSeconds(seconds)))
                .isEmpty()) {
            return task.upid().toString();
        }
        ApiError.failIf(task.failed(), failurePrefix + task.exitStatus());
        return null;
    }
}
