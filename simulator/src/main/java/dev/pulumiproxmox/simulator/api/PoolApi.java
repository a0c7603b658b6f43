package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.oneOf;
import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.access.Accounts;
import dev.pulumiproxmox.simulator.access.Pools;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import java.util.List;
import java.util.Optional;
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
        Field type = oneOf("qemu lxc storage");
        router.on("GET", "/pools")
                .takes(Schema.of("poolid", Formats.POOL_ID).with("type", type.requiring("poolid")))
                .returns(PoolApi::list);
        router.on("GET", "/pools/{poolid}")
                .needs("/pool/{poolid}", "Pool.Audit")
                .takes(Schema.of("type", type))
                .returns(PoolApi::read);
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

    /** Proxmox checks for Pool.Audit on a pool that is asked for by name, but ignores the result. */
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
        Pools.Pool pool = pools(call).get(call.get("poolid"));
        cluster.statistics.catchUp(cluster);
        Stream<Row> vms = pool.vms.stream()
                .flatMap(id -> cluster.vms.findGuest(id).stream())
                .map(vm -> cluster.statistics.row(cluster, vm));
        Stream<Row> storages = pool.storages.stream()
                .flatMap(id -> storage(call, id).stream())
                .map(spec -> ClusterApi.storageRow(
                        cluster,
                        spec.isOn(call.entryNode())
                                ? call.entryNode()
                                : cluster.nodes.names().stream()
                                        .filter(spec::isOn)
                                        .findFirst()
                                        .orElse(call.entryNode()),
                        spec));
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
        ApiError.failIf(!id.matches("(.*/)?[A-Za-z][^/]*"), "pool name must start with a letter");
        var pool = new Pools.Pool();
        setComment(call, pool);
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
        for (String storage : storages) {
            call.caller().requireAny("/storage/" + storage, "Permissions.Modify Datastore.Allocate");
            ApiError.failIf(
                    pool.storages.contains(storage) != call.isOn("delete"),
                    "Storage '" + storage + "' is " + (call.isOn("delete") ? "not" : "already") + " a pool member");
        }
        vms.forEach(vmId -> pools(call).assign(vmId, call.isOn("delete") ? null : id));
        storages.forEach(call.isOn("delete") ? pool.storages::remove : pool.storages::add);
        setComment(call, pool);
    }

    private static void setComment(Call call, Pools.Pool pool) {
        call.find("comment").map(Accounts::asStored).ifPresent(text -> pool.comment = text.isEmpty() ? null : text);
    }

    /** A pool may list a storage that does not exist. */
    private static Optional<StorageSpec> storage(Call call, String id) {
        return Optional.ofNullable(call.cluster().settings.storages.get(id));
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
                                .filter(vmId ->
                                        call.cluster().vms.findGuest(vmId).isPresent())
                                .map(vmId -> "VM " + vmId),
                        pool.storages.stream()
                                .filter(storage -> storage(call, storage).isPresent())
                                .map(storage -> "storage '" + storage + "'"))
                .flatMap(members -> members)
                .findFirst()
                .ifPresent(member -> {
                    throw ApiError.failure("pool '" + id + "' is not empty (contains " + member + ")");
                });
        List.copyOf(pool.vms).forEach(vmId -> pools(call).assign(vmId, null));
        pools(call).all().remove(id);
        // Proxmox removes the ACLs at and below a pool of the top level, and overlooks those of a nested one.
        if (!id.contains("/")) {
            call.cluster().access.acl().revokeIf(entry -> (entry.path() + "/").startsWith("/pool/" + id + "/"));
        }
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
