package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.api.Operation.CREATE;
import static dev.pulumiproxmox.simulator.api.Operation.DELETE;
import static dev.pulumiproxmox.simulator.api.Operation.LIST;
import static dev.pulumiproxmox.simulator.api.Operation.READ;
import static dev.pulumiproxmox.simulator.api.Operation.UPDATE;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.Comparator;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** HA groups. Proxmox 9 serves them only until its manager has turned them into rules. */
final class HaGroupApi {
    private HaGroupApi() {}

    static void register(Router router) {
        HaApi.common(
                        new ObjectKind(
                                "/cluster/ha/groups", "group", Formats.CONFIG_ID, call -> call.cluster().ha.groups),
                        "nodes")
                .fields(Schema.of("nodes", HaRuleApi.NODES)
                        .with("comment", HaApi.COMMENT)
                        .flags("restricted nofailback"))
                .takes(Schema.of("nodes", HaRuleApi.NODES.required()).with("type", Field.oneOf("group")), CREATE)
                // Proxmox returns them in the order of a Perl hash.
                .rewrites("nodes", nodes -> Text.list(nodes).stream()
                        .distinct()
                        .sorted(Comparator.reverseOrder())
                        .collect(Collectors.joining(",")))
                .checks(unlessMigrated("index groups"), LIST)
                .checks(unlessMigrated("read group"), READ)
                .checks(unlessMigrated("create group"), CREATE)
                .checks(unlessMigrated("update group"), UPDATE)
                .checks(unlessMigrated("delete group"), DELETE)
                .missing("no such ha group '%s'", READ, UPDATE)
                .exists("ha group ID '%s' already defined")
                .failsAs("create ha group failed: ", CREATE)
                .failsAs("update ha group failed: ", UPDATE)
                .failsAs("delete ha group failed: ", DELETE)
                .rule(group -> group.values().with("group", group.id()).with("type", "group"), LIST, READ)
                .rule(HaGroupApi::refuseInUse, DELETE)
                .register(router);
    }

    static boolean areMigrated(Call call) {
        return !call.cluster().isPve8() && call.cluster().ha.groups.isEmpty();
    }

    private static Consumer<Call> unlessMigrated(String action) {
        return call ->
                ApiError.failIf(areMigrated(call), "cannot " + action + ": ha groups have been migrated to rules");
    }

    private static void refuseInUse(ObjectCall group) {
        group.cluster().ha.membersOf(group.id()).stream().findFirst().ifPresent(sid -> {
            throw ApiError.failure("ha group is used by service '" + sid + "'");
        });
    }
}
