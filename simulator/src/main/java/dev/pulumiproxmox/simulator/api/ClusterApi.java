package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.oneOf;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.ClusterGuest;
import dev.pulumiproxmox.simulator.cluster.DatacenterOptions;
import dev.pulumiproxmox.simulator.cluster.Nodes;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The cluster as a whole. Lists silently leave out what the caller may not see. */
final class ClusterApi {
    private ClusterApi() {}

    static void register(Router router) {
        router.on("GET", "/version")
                .returns(call -> call.cluster().settings.release.describe());
        router.on("GET", "/cluster/status").needs("/", "Sys.Audit").returns(ClusterApi::status);
        router.on("GET", "/cluster/options").returns(ClusterApi::options);
        router.on("PUT", "/cluster/options")
                .needs("/", "Sys.Modify")
                .takes(Schema.of("next-id tag-style user-tag-access registered-tags", Field.text())
                        .with("delete", Formats.CONFIG_IDS))
                .runs(ClusterApi::setOptions);
        router.on("GET", "/cluster/replication").returns(ClusterApi::replicationJobs);
        router.on("GET", "/cluster/nextid")
                .takes(Schema.of("vmid", Formats.VMID))
                .returns(ClusterApi::nextId);
        router.on("GET", "/cluster/resources")
                .takes(Schema.of("type", oneOf("vm storage node sdn")))
                .returns(ClusterApi::resources);
    }

    static Row storageRow(Cluster cluster, String node, StorageSpec spec) {
        var row = Row.of("id", "storage/" + node + "/" + spec.id())
                .with("type", "storage")
                .with("storage", spec.id())
                .with("node", node)
                .with("content", String.join(",", spec.content()))
                .with("plugintype", spec.type().apiName())
                .with("shared", spec.isShared());
        return cluster.nodes.isUp(node) && spec.isOn(node)
                ? row.with("status", "available")
                        .with("maxdisk", spec.capacityGib() * Sizes.GIB)
                        .with("disk", cluster.storages.store(node, spec.id()).used())
                : row.with("status", "unknown");
    }

    private static List<Row> status(Call call) {
        Nodes nodes = call.cluster().nodes;
        var rows = new ArrayList<Row>();
        rows.add(Row.of("id", "cluster")
                .with("type", "cluster")
                .with("name", Cluster.NAME)
                .with("nodes", nodes.names().size())
                .with("quorate", true)
                .with("version", 1));
        nodes.names()
                .forEach(node -> rows.add(Row.of("id", "node/" + node)
                        .with("type", "node")
                        .with("name", node)
                        .with("nodeid", nodes.number(node))
                        .with("ip", nodes.address(node))
                        .with("level", "")
                        .with("local", node.equals(call.entryNode()))
                        .with("online", nodes.isUp(node))));
        return rows;
    }

    /** Without Sys.Audit, a caller learns only the style of tags, and which of them it may set. */
    private static Row options(Call call) {
        Cluster cluster = call.cluster();
        Row row = cluster.options.describe();
        if (!call.caller().has("/", "Sys.Audit")) {
            row.keySet().retainAll(Set.of("tag-style"));
        }
        return row.with(
                "allowed-tags", cluster.options.allowedTags(call.caller(), cluster.vms.tagsSeenBy(call.caller())));
    }

    private static void setOptions(Call call) {
        DatacenterOptions options = call.cluster().options;
        call.params().forEach((key, value) -> {
            if (key.equals("delete")) {
                Text.list(value).forEach(options::unset);
            } else {
                options.set(key, value);
            }
        });
    }

    /** It reserves nothing, and it tells anyone whether an id is taken. */
    private static String nextId(Call call) {
        if (call.find("vmid").isEmpty()) {
            DatacenterOptions options = call.cluster().options;
            return String.valueOf(call.cluster().vms.nextFreeId(options.lowestId(), options.idLimit()));
        }
        if (call.cluster().vms.isTaken(call.vmId())) {
            throw ApiError.badParameter("vmid", "VM " + call.vmId() + " already exists");
        }
        return call.get("vmid");
    }

    private static List<Row> resources(Call call) {
        Cluster cluster = call.cluster();
        cluster.statistics.catchUp(cluster);
        var rows = new ArrayList<Row>();
        if (call.allows("type", "vm")) {
            cluster.vms.guests().stream()
                    .filter(vm -> call.caller().has("/vms/" + vm.id(), "VM.Audit"))
                    .forEach(vm -> rows.add(vmRow(call, vm)));
        }
        for (String node : cluster.nodes.names()) {
            if (call.allows("type", "node")) {
                rows.add(NodeApi.row(call, node).with("cgroup-mode", 2));
            }
            cluster.storages.specs().stream()
                    .filter(spec -> call.allows("type", "storage") && spec.isOn(node))
                    .filter(spec -> call.caller().has("/storage/" + spec.id(), "Datastore.Audit"))
                    .forEach(spec -> rows.add(storageRow(cluster, node, spec)));
        }
        return rows;
    }

    /** The pool shows only to those who may audit it. */
    private static Row vmRow(Call call, ClusterGuest vm) {
        Cluster cluster = call.cluster();
        String pool = cluster.access.pools().of(vm.id());
        return cluster.statistics
                .row(cluster, vm)
                .with("tags", vm.config().get("tags"))
                .with("lock", vm.config().get("lock"))
                .with("hastate", cluster.ha.listedState(vm.id()))
                .with("pool", pool != null && call.caller().has("/pool/" + pool, "Pool.Audit") ? pool : null);
    }

    private static List<Row> replicationJobs(Call call) {
        List<Row> jobs = new ArrayList<>();
        for (ClusterGuest vm : call.cluster().vms.guests()) {
            int number = 0;
            for (String target :
                    call.caller().has("/vms/" + vm.id(), "VM.Audit") ? vm.replicatedTo() : Set.<String>of()) {
                jobs.add(Row.of("id", vm.id() + "-" + number)
                        .with("guest", vm.id())
                        .with("jobnum", number++)
                        .with("type", "local")
                        .with("source", vm.node())
                        .with("target", target));
            }
        }
        return jobs;
    }
}
