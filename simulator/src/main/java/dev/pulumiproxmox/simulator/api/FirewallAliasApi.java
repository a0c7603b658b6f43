package dev.pulumiproxmox.simulator.api;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.firewall.FirewallFile;
import dev.pulumiproxmox.simulator.firewall.FirewallFile.Alias;
import dev.pulumiproxmox.simulator.firewall.FirewallSchemas;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.List;
import java.util.Optional;

/** Names for addresses and networks. They keep their case, and match without it. */
final class FirewallAliasApi {
    private FirewallAliasApi() {}

    static void register(Router router, FirewallOwner owner) {
        owner.on(router, "GET", "/aliases").returns(call -> FirewallDigests.added(rows(owner.read(call))));
        owner.on(router, "GET", "/aliases/{name}").returns(call -> row(existing(call, owner.read(call))));
        owner.on(router, "POST", "/aliases")
                .takes(values().with("name", FirewallSchemas.NAME.required()))
                .runs(owner.editing((call, file) -> add(call, file, call.get("name"))));
        owner.on(router, "PUT", "/aliases/{name}")
                .takes(values().with("rename", FirewallSchemas.NAME).with("digest", Formats.DIGEST))
                .runs(owner.editing((call, file) -> {
                    FirewallDigests.require(call, rows(file));
                    file.aliases.remove(Text.lower(existing(call, file).name()));
                    String name = call.get("name");
                    add(
                            call,
                            file,
                            call.find("rename")
                                    .filter(other -> !other.equalsIgnoreCase(name))
                                    .orElse(name));
                }));
        owner.on(router, "DELETE", "/aliases/{name}")
                .takes(Schema.of("digest", Formats.DIGEST))
                .runs(owner.editing((call, file) -> {
                    FirewallDigests.require(call, rows(file));
                    file.aliases.remove(key(call));
                }));
    }

    private static Schema values() {
        return Schema.of("cidr", FirewallSchemas.CIDR.required()).with("comment", Field.text());
    }

    private static void add(Call call, FirewallFile file, String name) {
        var alias = new Alias(name, call.get("cidr"), call.find("comment").orElse(""));
        if (file.aliases.putIfAbsent(Text.lower(name), alias) != null) {
            throw ApiError.badParameter("name", "alias '" + name + "' already exists");
        }
    }

    private static Alias existing(Call call, FirewallFile file) {
        return Optional.ofNullable(file.aliases.get(key(call)))
                .orElseThrow(() -> ApiError.badParameter("name", "no such alias"));
    }

    private static String key(Call call) {
        return Text.lower(call.checked("name", FirewallSchemas.NAME));
    }

    private static List<Row> rows(FirewallFile file) {
        return file.aliases.values().stream().map(FirewallAliasApi::row).toList();
    }

    private static Row row(Alias alias) {
        return FirewallApi.commented(alias.comment())
                .with("name", alias.name())
                .with("cidr", alias.cidr())
                .with("ipversion", alias.ipVersion());
    }
}
