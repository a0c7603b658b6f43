package dev.pulumiproxmox.simulator.api;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.firewall.FirewallFile;
import dev.pulumiproxmox.simulator.firewall.FirewallSchemas;
import dev.pulumiproxmox.simulator.firewall.Macros;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The firewall's options, and the lists of what a rule can refer to. */
final class FirewallApi {
    private FirewallApi() {}

    static void register(Router router) {
        router.on("GET", "/cluster/firewall/macros").returns(call -> Macros.names().stream()
                .map(name -> Row.of("macro", name).with("descr", name))
                .toList());
        SecurityGroupApi.register(router);
        for (FirewallOwner owner : FirewallOwner.values()) {
            registerOptions(router, owner);
            new FirewallRuleApi(owner, owner.kind, (call, file) -> file.rules).register(router, "/rules");
            if (owner != FirewallOwner.NODE) {
                FirewallAliasApi.register(router, owner);
                IpSetApi.register(router, owner);
                owner.on(router, "GET", "/refs")
                        .takes(Schema.of("type", Field.oneOf("alias ipset")))
                        .returns(call -> Stream.concat(
                                        references(FirewallOwner.CLUSTER.read(call), "dc"),
                                        owner == FirewallOwner.CLUSTER
                                                ? Stream.empty()
                                                : references(owner.read(call), "guest"))
                                .filter(row -> call.allows("type", String.valueOf(row.get("type"))))
                                .toList());
            }
        }
    }

    /** A row with a comment, which is absent if it is empty. */
    static Row commented(String comment) {
        return Row.of("comment", comment.isEmpty() ? null : comment);
    }

    private static void registerOptions(Router router, FirewallOwner owner) {
        Schema known =
                switch (owner) {
                    case CLUSTER -> FirewallSchemas.CLUSTER_OPTIONS;
                    case NODE -> FirewallSchemas.NODE_OPTIONS;
                    case VM, CONTAINER -> FirewallSchemas.GUEST_OPTIONS;
                };
        owner.on(router, "GET", "/options").returns(call -> FirewallDigests.added(options(owner.read(call)))
                .get(0));
        owner.on(router, "PUT", "/options")
                .takes(Schema.of("delete", Formats.CONFIG_IDS)
                        .with("digest", Formats.DIGEST)
                        .including(known))
                .runs(owner.editing((call, file) -> {
                    FirewallDigests.require(call, options(file));
                    for (String key : Text.list(call.params().get("delete"))) {
                        if (known.field(key) == null) {
                            throw ApiError.badParameter("delete", "no such option '" + key + "'");
                        }
                        file.options.remove(key);
                    }
                    file.options.putAll(call.params());
                    file.options.keySet().removeIf(key -> known.field(key) == null);
                }));
    }

    private static List<Row> options(FirewallFile file) {
        var row = new Row();
        file.options.forEach((key, value) -> row.with(
                key, value.matches("\\d{1,18}") && !key.equals("log_ratelimit") ? Long.valueOf(value) : value));
        return List.of(row);
    }

    private static Stream<Row> references(FirewallFile file, String scope) {
        return Stream.concat(
                        file.ipSets.entrySet().stream().map(set -> commented(
                                        set.getValue().comment())
                                .withAll(Map.of("type", "ipset", "name", set.getKey(), "ref", "+" + set.getKey()))),
                        file.aliases.entrySet().stream().map(alias -> commented(
                                        alias.getValue().comment())
                                .withAll(Map.of("type", "alias", "name", alias.getKey(), "ref", alias.getKey()))))
                .map(row -> row.with("scope", scope));
    }
}
