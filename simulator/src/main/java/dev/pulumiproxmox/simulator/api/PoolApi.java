package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.oneOf;
import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.access.Pools;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Pools, in the form that takes {@code poolid} as a parameter and the older one that has it in the path. */
final class PoolApi {
    private PoolApi() {}

    static void register(Router router) {
        Schema changes = Schema.of("comment", text())
                .with("vms", Formats.VMIDS)
                .with("storage", Formats.STORAGE_IDS)
                .flags("allow-move delete");
        Schema filter = Schema.of("type", oneOf("qemu lxc storage"));
        router.on("GET", "/pools")
                .takes(Schema.of("poolid", Formats.POOL_ID).including(filter))
                .returns(PoolApi::list);
        router.on("GET", "/pools/{poolid}").takes(filter).returns(PoolApi::read);
        change(router, "POST", "/pools")
                .takes(named().with("comment", text()))
                .runs(failing("create pool", PoolApi::create));
        change(router, "PUT", "/pools")
                .takes(named().including(changes))
                .runs(failing("update pools", PoolApi::update));
        change(router, "PUT", "/pools/{poolid}").takes(changes).runs(failing("update pools", PoolApi::update));
        change(router, "DELETE", "/pools").takes(named()).runs(failing("delete pool", PoolApi::delete));
        change(router, "DELETE", "/pools/{poolid}").runs(failing("delete pool", PoolApi::delete));
    }

    private static List<Row> list(Call call) {
        if (call.find("poolid").isPresent()) {
            return List.of(read(call));
        }
        return pools(call).all().entrySet().stream()
                .filter(pool -> call.caller().has("/pool/" + pool.getKey(), "Pool.Audit"))
                .map(pool -> Row.of("poolid", pool.getKey()).with("comment", pool.getValue().comment))
                .toList();
    }

    private static Row read(Call call) {
        Cluster cluster = call.cluster();
        call.caller().require("/pool/" + call.get("poolid"), "Pool.Audit");
        Pools.Pool pool = pools(call).get(call.get("poolid"));
        cluster.statistics.catchUp(cluster);
        Stream<Row> vms = pool.vms.stream()
                .flatMap(id -> cluster.vms.find(id).stream())
                .map(vm -> cluster.statistics.row(cluster, vm));
        Stream<Row> storages = pool.storages.stream()
                .map(id -> ClusterApi.storageRow(cluster, call.entryNode(), cluster.storages.spec(id)));
        return Row.of("poolid", call.get("poolid"))
                .with("comment", pool.comment)
                .with(
                        "members",
                        Stream.concat(vms, storages)
                                .filter(row -> call.allows("type", String.valueOf(row.get("type"))))
                                .toList());
    }

    private static void create(Call call) {
        String id = call.get("poolid");
        String parent = id.substring(0, Math.max(0, id.lastIndexOf('/')));
        ApiError.failIf(pools(call).all().containsKey(id), "pool '" + id + "' already exists");
        ApiError.failIf(
                !parent.isEmpty() && !pools(call).all().containsKey(parent),
                "parent '" + parent + "' of pool '" + id + "' does not exist");
        var pool = new Pools.Pool();
        pool.comment = call.params().get("comment");
        pools(call).all().put(id, pool);
    }

    private static void update(Call call) {
        String id = call.get("poolid");
        Pools.Pool pool = pools(call).get(id);
        List<Integer> vms = Text.list(call.params().get("vms")).stream()
                .map(Integer::valueOf)
                .toList();
        List<String> storages = Text.list(call.params().get("storage"));
        vms.forEach(vmId -> checkMembership(call, vmId));
        storages.forEach(storage -> call.caller()
                .requireAny(
                        "/storage/" + call.cluster().storages.spec(storage).id(),
                        "Permissions.Modify Datastore.Allocate"));
        vms.forEach(vmId -> pools(call).assign(vmId, call.isOn("delete") ? null : id));
        storages.forEach(call.isOn("delete") ? pool.storages::remove : pool.storages::add);
        pool.comment = call.params().getOrDefault("comment", pool.comment);
    }

    private static void checkMembership(Call call, int vmId) {
        call.caller().requireAny("/vms/" + vmId, "Permissions.Modify VM.Allocate");
        String current = pools(call).of(vmId);
        boolean isMember = call.get("poolid").equals(current);
        if (call.isOn("delete")) {
            ApiError.failIf(!isMember, "VM " + vmId + " is not a pool member");
        } else if (current != null) {
            ApiError.failIf(isMember, "VM " + vmId + " is already a pool member");
            ApiError.failIf(
                    !call.isOn("allow-move"),
                    "VM " + vmId + " belongs already to pool '" + current + "' and 'allow-move' is not set");
            call.caller().require("/pool/" + current, "Pool.Allocate");
        }
    }

    private static void delete(Call call) {
        String id = call.get("poolid");
        Pools.Pool pool = pools(call).get(id);
        Stream.of(
                        pools(call).all().keySet().stream()
                                .filter(other -> other.startsWith(id + "/"))
                                .map(other -> "pool '" + other + "'"),
                        pool.vms.stream()
                                .filter(vmId -> call.cluster().vms.find(vmId).isPresent())
                                .map(vmId -> "VM " + vmId),
                        pool.storages.stream().map(storage -> "storage '" + storage + "'"))
                .flatMap(members -> members)
                .findFirst()
                .ifPresent(member -> {
                    throw ApiError.failure("pool '" + id + "' is not empty (contains " + member + ")");
                });
        List.copyOf(pool.vms).forEach(vmId -> pools(call).assign(vmId, null));
        pools(call).all().remove(id);
        call.cluster().access.acl().forget("/pool/" + id);
    }

    private static Route change(Router router, String method, String path) {
        return router.on(method, path).needs("/pool/{poolid}", "Pool.Allocate");
    }

    private static Schema named() {
        return Schema.of("poolid", Formats.POOL_ID.required());
    }

    private static Consumer<Call> failing(String action, Consumer<Call> handler) {
        return call -> {
            try {
                handler.accept(call);
            } catch (ApiError e) {
                throw e.prefixed(action + " failed: ");
            }
        };
    }

    private static Pools pools(Call call) {
        return call.cluster().access.pools();
    }
}
