package dev.pulumiproxmox.simulator.api;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.Container;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Digests;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reading containers. Nothing in the API makes or changes one. */
final class ContainerApi {
    private static final String CONTAINER = Router.NODE + "/lxc/{vmid}";

    private ContainerApi() {}

    static void register(Router router) {
        router.on("GET", Router.NODE + "/lxc").returns(call -> visible(call)
                .filter(container -> container.node().equals(call.node()))
                .map(ContainerApi::status)
                .toList());
        router.on("GET", CONTAINER + "/config")
                .needsOnVm("VM.Audit")
                .takes(Schema.of("snapshot", SnapshotApi.NAME).flags("current"))
                .returns(ContainerApi::config);
        router.on("GET", CONTAINER + "/pending").needsOnVm("VM.Audit").returns(ContainerApi::pending);
        router.on("GET", CONTAINER + "/snapshot").needsOnVm("VM.Audit").returns(ContainerApi::snapshots);
        router.on("GET", CONTAINER + "/snapshot/{snapname}/config")
                .needsOnVm(SnapshotApi.MAY_READ)
                .returns(call -> snapshot(call, call.get("snapname")));
    }

    static Stream<Container> visible(Call call) {
        return call.cluster().vms.containers().stream()
                .filter(container -> call.caller().has("/vms/" + container.id(), "VM.Audit"));
    }

    /** The row of a container in {@code /cluster/resources}. */
    static Row resourceRow(Cluster cluster, Container container) {
        var row = Row.of("id", "lxc/" + container.id())
                .with("type", "lxc")
                .with("vmid", container.id())
                .with("node", container.node())
                .with("status", "unknown");
        return cluster.nodes.isUp(container.node())
                ? row.withAll(status(container)).with("template", false)
                : row;
    }

    private static Row status(Container container) {
        return Row.of("vmid", container.id())
                .with("type", "lxc")
                .with("name", container.config().get("hostname"))
                .with("tags", container.config().get("tags"))
                .with("status", "stopped")
                .withZeros("cpu mem disk uptime");
    }

    private static Row config(Call call) {
        if (call.find("snapshot").isPresent()) {
            return snapshot(call, call.get("snapshot")).with("digest", digest(load(call)));
        }
        Container container = load(call);
        return Row.of("digest", digest(container))
                .withAll(container.config())
                .withAll(call.isOn("current") ? Map.of() : container.pending());
    }

    private static List<Row> pending(Call call) {
        Container container = load(call);
        var rows = new TreeMap<String, Row>();
        Row.of("digest", digest(container))
                .withAll(container.config())
                .forEach((key, value) -> rows.put(key, Row.of("key", key).with("value", value)));
        container.pending().forEach((key, value) -> rows.computeIfAbsent(key, name -> Row.of("key", name))
                .with("pending", value));
        return List.copyOf(rows.values());
    }

    private static List<Row> snapshots(Call call) {
        Container container = load(call);
        var rows = new ArrayList<Row>();
        container
                .snapshots()
                .forEach((name, kept) -> rows.add(Row.of("name", name)
                        .with("description", "")
                        .with("snaptime", 0)
                        .with("parent", kept.get("parent"))));
        rows.add(Row.of("name", "current")
                .with("description", "You are here!")
                .with("digest", digest(container))
                .with("running", false)
                .with("parent", container.config().get("parent")));
        return rows;
    }

    private static Row snapshot(Call call, String name) {
        return new Row()
                .withAll(Optional.ofNullable(load(call).snapshots().get(name))
                        .orElseThrow(() -> ApiError.failure("snapshot '" + name + "' does not exist")));
    }

    private static String digest(Container container) {
        return Digests.sha1("" + container.config() + container.pending() + container.snapshots());
    }

    private static Container load(Call call) {
        return call.cluster()
                .vms
                .findContainer(call.vmId())
                .filter(container -> container.node().equals(call.node()))
                .orElseThrow(() -> ApiError.failure(
                        "Configuration file 'nodes/" + call.node() + "/lxc/" + call.vmId() + ".conf' does not exist"));
    }
}
