package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.api.Operation.CREATE;
import static dev.pulumiproxmox.simulator.api.Operation.DELETE;
import static dev.pulumiproxmox.simulator.api.Operation.LIST;
import static dev.pulumiproxmox.simulator.api.Operation.READ;
import static dev.pulumiproxmox.simulator.api.Operation.UPDATE;
import static dev.pulumiproxmox.simulator.schema.Field.integer;
import static dev.pulumiproxmox.simulator.schema.Field.oneOf;
import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.cluster.ClusterGuest;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.ha.HaManager;
import dev.pulumiproxmox.simulator.ha.HaStatus;
import dev.pulumiproxmox.simulator.ha.Placement;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** High-availability resources, and the manager's status. */
final class HaApi {
    static final Field COMMENT = text().maxLength(4096);
    static final String BAD_SID = "value does not look like a valid ha resource id";

    private static final String RESOURCES = "/cluster/ha/resources";
    private static final Field SID =
            Field.formatted(sid -> ApiError.failIf(!sid.matches("[a-z]+:\\S+|\\d{1,9}"), BAD_SID));

    private HaApi() {}

    static void register(Router router) {
        common(new ObjectKind(RESOURCES, "sid", SID, call -> call.cluster().ha.resources), "")
                .fields(Schema.of("state", oneOf("started stopped enabled disabled ignored"))
                        .with("comment", COMMENT)
                        .with("group", Formats.CONFIG_ID)
                        .with("max_relocate max_restart", integer().min(0))
                        .flags("failback"))
                .takes(Schema.of("type", oneOf("ct vm")), LIST, CREATE)
                .takes(new Schema().flags("purge"), DELETE)
                .identifiedBy((call, sent) -> sid(call))
                .listsOnly(resource -> resource.call().allows("type", typeOf(resource.id())))
                .missing("no such resource '%s'", READ, UPDATE)
                .missing("cannot delete service '%s', not HA managed!", DELETE)
                .exists("resource ID '%s' already defined")
                .failsAs("create resource failed: ", CREATE)
                .failsAs("update resources config failed: ", UPDATE)
                .checks(HaApi::checkCreate, CREATE)
                .checks(HaApi::checkUpdate, UPDATE)
                .checks(HaApi::checkDelete, DELETE)
                .rule(
                        resource -> resource.values().with("sid", resource.id()).with("type", typeOf(resource.id())),
                        LIST,
                        READ)
                .then(
                        resource -> resource.cluster()
                                .ha
                                .remove(resource.id(), resource.call().allows("purge", "1")),
                        DELETE)
                .register(router);
        router.on("POST", RESOURCES + "/{sid}/migrate")
                .needs("/", "Sys.Console")
                .takes(Schema.of("node", Formats.NODE.required()))
                .returns(HaApi::migrate);
        router.on("GET", "/cluster/ha/status/current")
                .needs("/", "Sys.Audit")
                .returns(call -> new HaStatus(call.cluster(), call.entryNode()).describe());
    }

    /** What resources, rules and groups have in common. */
    static ObjectKind common(ObjectKind kind, String mandatoryFields) {
        return kind.asSection()
                .withDigest()
                .withDelete(mandatoryFields)
                .needs("/", "Sys.Audit", LIST, READ)
                .needs("/", "Sys.Console", CREATE, UPDATE, DELETE)
                .then(object -> new HaManager(object.cluster()).wake(), CREATE, UPDATE, DELETE);
    }

    private static void checkCreate(Call call) {
        String sid = sid(call);
        String type = typeOf(sid);
        String name = sid.substring(type.length() + 1);
        ApiError.failIf(!call.allows("type", type), "types does not match");
        refuseMigratedGroup(call);
        ApiError.failIf(!type.matches("vm|ct"), "unknown section type '" + type + "'");
        ApiError.failIf(!name.matches("[1-9]\\d{1,8}"), "invalid VMID");
        ApiError.failIf(
                call.cluster().vms.findGuest(Integer.parseInt(name)).isEmpty(),
                "resource '" + sid + "' does not exist in cluster");
        ApiError.failIf(
                new HaManager(call.cluster()).guestOf(sid).isEmpty(),
                "resource '%s' - guest with ID %s is not a %s"
                        .formatted(sid, name, type.equals("vm") ? "VM" : "container"));
    }

    private static void checkUpdate(Call call) {
        refuseMigratedGroup(call);
        call.find("group")
                .ifPresent(group -> ApiError.failIf(
                        !call.cluster().ha.groups.containsKey(group), "HA group '" + group + "' does not exist"));
        if (!call.find("state").equals(Optional.of("disabled"))) {
            refuseErrorState(call);
        }
    }

    private static void checkDelete(Call call) {
        if (call.cluster().isPve8() && call.find("purge").isPresent()) {
            throw ApiError.badParameters(new Schema().problems(Map.of("purge", "")));
        }
    }

    private static @Nullable Row migrate(Call call) {
        String sid = sid(call);
        var manager = new HaManager(call.cluster());
        ClusterGuest guest = manager.guestOf(sid)
                .filter(found -> call.cluster().ha.manages(found.id()))
                .orElseThrow(() -> ApiError.failure("resource '" + sid + "' is not HA managed"));
        refuseErrorState(call);
        manager.migrate(guest.id(), call.cluster().nodes.get(call.node()).name());
        var placement = new Placement(call.cluster(), sid);
        Row answer = Row.of("sid", sid)
                .with("requested-node", call.node())
                .with("comigrated-resources", placement.companions())
                .with("blocking-resources", placement.blockers(call.node()));
        answer.values().removeIf(List.of()::equals);
        return call.cluster().isPve8() ? null : answer;
    }

    private static void refuseMigratedGroup(Call call) {
        ApiError.failIf(
                call.find("group").isPresent() && HaGroupApi.areMigrated(call),
                "invalid parameter 'group': ha groups have been migrated to rules");
    }

    private static void refuseErrorState(Call call) {
        ApiError.failIf(
                call.cluster().ha.isInError(sid(call)),
                "service '" + sid(call) + "' in error state, must be disabled and fixed first");
    }

    /** A bare id stands for the guest that has it. */
    private static String sid(Call call) {
        String sent = call.get("sid");
        return !sent.matches("\\d{1,9}")
                ? sent
                : call.cluster()
                        .vms
                        .findGuest(Integer.parseInt(sent))
                        .map(HaManager::sidOf)
                        .orElseThrow(() ->
                                ApiError.failure("unable to detect SID from VMID - VM/CT " + sent + " does not exist"));
    }

    private static String typeOf(String sid) {
        return Text.split(sid, ':').get(0);
    }
}
