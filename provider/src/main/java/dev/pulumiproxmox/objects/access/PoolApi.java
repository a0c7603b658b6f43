package dev.pulumiproxmox.objects.access;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.objects.EndpointApi;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectChange;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.settings.Spellings;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pools are addressed by a parameter, because the path form cannot name a nested one. */
final class PoolApi extends EndpointApi<PoolArgs> {
    private static final String STORAGE = "storage";
    private static final PropertyPath NAME = PropertyPath.of("name");

    PoolApi() {
        super(PoolArgs.class);
    }

    @Override
    public Optional<ObjectConfig> read(ObjectCall<PoolArgs> call) {
        return find(call).map(pool -> ObjectConfig.EMPTY
                .with("comment", pool.path("comment").asText(""))
                .with(STORAGE, Spellings.sorted(pool.path("members").findValuesAsText(STORAGE))));
    }

    @Override
    public void create(ObjectCall<PoolArgs> call, ObjectConfig target) {
        super.create(call, target.with(STORAGE, null));
    }

    @Override
    public void update(ObjectCall<PoolArgs> call, ObjectConfig live, ObjectConfig target) {
        ObjectChange change = new ObjectChange(live, target);
        ApiRequest request =
                ApiRequest.put("update the " + call.name(), collection(call)).with("poolid", call.id());
        if (change.changes("comment"))
            request = request.with("comment", target.values().getOrDefault("comment", ""));
        if (!change.added(STORAGE).isEmpty()) {
            request = request.with(STORAGE, String.join(",", change.added(STORAGE)));
        } else if (!change.removed(STORAGE).isEmpty()) {
            request = request.with(STORAGE, String.join(",", change.removed(STORAGE)))
                    .with("delete", true);
        }
        call.send(request);
    }

    @Override
    public void delete(ObjectCall<PoolArgs> call, ObjectConfig live) {
        AccessLists lists = new AccessLists(call);
        lists.warnOfLoss(lists.grants().fresh(call.context()).stream()
                .filter(grantsThatGo(call))
                .map(Grant::describe)
                .toList());
        // Proxmox deletes only an empty pool.
        if (live.has(STORAGE)) update(call, live, live.with(STORAGE, null));
        call.remove(
                ApiRequest.delete("delete the " + call.name(), collection(call)).with("poolid", call.id()));
    }

    @Override
    public void preflight(ObjectCall<PoolArgs> call, ObjectChange change) {
        super.preflight(call, change);
        Preflight preflight = call.preflight();
        preflight.need("/pool/" + call.id(), "Pool.Audit");
        int slash = call.id().lastIndexOf('/');
        if (change.creates() && slash > 0) preflight.pool(NAME, call.id().substring(0, slash));
        // Pools from before Proxmox had this rule can still be imported.
        if (change.creates() && !Character.isLetter(call.id().charAt(slash + 1))) {
            preflight.problems().error(NAME, "the name of a new pool must start with a letter", "Put one in front");
        }
        Stream.concat(change.added(STORAGE).stream(), change.removed(STORAGE).stream())
                .forEach(storage ->
                        preflight.needAny("/storage/" + storage, "Datastore.Allocate", "Permissions.Modify"));
        change.added(STORAGE).forEach(storage -> checkStorage(call, storage));
    }

    /** Proxmox takes a storage that does not exist, and then does not show it. */
    private static void checkStorage(ObjectCall<PoolArgs> call, String storage) {
        if (!call.preflight().permissions().maySeeStorage(storage)) return;
        List<String> all = call.get(ApiRequest.get("list the storages", ApiPath.of(STORAGE)))
                .findValuesAsText(STORAGE);
        if (!all.contains(storage)) {
            call.preflight()
                    .problems()
                    .error(
                            PropertyPath.of("storages"),
                            "the cluster has no storage \"" + storage + "\"",
                            Preflight.hint(storage, all));
        }
    }

    /** Proxmox deletes the grants on and below a top-level pool with it. */
    private static Predicate<Grant> grantsThatGo(ObjectCall<PoolArgs> call) {
        return grant -> !call.id().contains("/") && (grant.path() + "/").startsWith("/pool/" + call.id() + "/");
    }

    @Override
    public void guard(ObjectCall<PoolArgs> call, ObjectChange change) {
        List<String> leaving = change.removed(STORAGE);
        if (!change.deletes() && leaving.isEmpty()) return;
        OwnAccess own = new OwnAccess(call, change);
        List<Grant> grants = new AccessLists(call).grants().fresh(call.context());
        Predicate<Grant> goes = grantsThatGo(call);
        if (change.deletes() && grants.stream().filter(goes).anyMatch(own::isGrantee)) {
            own.requireRights(rights -> rights.without(goes));
        }
        Predicate<Grant> reachesPool = grant -> ("/pool/" + call.id() + "/").startsWith(grant.path() + "/");
        if (!leaving.isEmpty() && grants.stream().filter(reachesPool).anyMatch(own::isGrantee)) {
            leaving.forEach(storage ->
                    own.refuseLoss(rights -> rights.lossOnStorage(storage, call.id(), otherPoolsWith(call, storage))));
        }
    }

    private List<String> otherPoolsWith(ObjectCall<PoolArgs> call, String storage) {
        return call.cluster().pools().fresh(call.context()).stream()
                .filter(pool -> !pool.equals(call.id()))
                .filter(pool -> find(call, pool).stream()
                        .anyMatch(found ->
                                found.path("members").findValuesAsText(STORAGE).contains(storage)))
                .toList();
    }

    @Override
    public String lock(PoolArgs args) {
        return AccessLists.LOCK;
    }

    @Override
    public List<String> users(ObjectCall<PoolArgs> call) {
        Set<String> ours = Stream.concat(
                        call.intent().earlier().stream(),
                        Stream.of(call.inputs().tree()))
                .flatMap(inputs -> Stream.ofNullable(inputs.at(PropertyPath.of("storages"))))
                .flatMap(Value::texts)
                .collect(Collectors.toSet());
        Stream<String> members = find(call).stream()
                .flatMap(pool -> pool.path("members").valueStream())
                .filter(member -> !member.has(STORAGE)
                        || !ours.contains(member.path(STORAGE).asText()))
                .map(PoolApi::describe);
        Stream<String> children = call.cluster().pools().fresh(call.context()).stream()
                .filter(pool -> pool.startsWith(call.id() + "/"))
                .map(pool -> "the pool " + pool);
        return Streams.concat(members, children, jobs(call)).toList();
    }

    /** Proxmox keeps a backup job whose pool is gone, and fails each time that it runs. */
    private static Stream<String> jobs(ObjectCall<PoolArgs> call) {
        if (!call.preflight().permissions().has("/", "Sys.Audit")) return Stream.empty();
        return call.get(ApiRequest.get("list the backup jobs", ApiPath.of("cluster", "backup")))
                .valueStream()
                .filter(job -> job.path("pool").asText().equals(call.id()))
                .map(job -> "the backup job " + job.path("id").asText());
    }

    private static String describe(JsonNode member) {
        if (member.has(STORAGE)) return "the storage " + member.path(STORAGE).asText();
        String name = member.path("name").asText("");
        return (member.path("type").asText().equals("qemu") ? "VM " : "container ")
                + member.path("vmid").asText()
                + (name.isEmpty() ? "" : " (" + name + ")");
    }

    private Optional<JsonNode> find(ObjectCall<PoolArgs> call) {
        return find(call, call.id());
    }

    private Optional<JsonNode> find(ObjectCall<PoolArgs> call, String pool) {
        return call.find(ApiRequest.get("read the pool " + pool, collection(call))
                        .with("poolid", pool))
                .map(list -> list.path(0));
    }
}
