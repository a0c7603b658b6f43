package dev.pulumiproxmox.simulator.api;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.firewall.FirewallFile;
import dev.pulumiproxmox.simulator.firewall.FirewallFile.Entry;
import dev.pulumiproxmox.simulator.firewall.FirewallSchemas;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.List;
import java.util.Map;

/** Named sets of addresses, networks and aliases. */
final class IpSetApi {
    private static final FirewallSections SETS = new FirewallSections("name", "IPSet", FirewallSchemas.NAME);
    private static final String SET = "/ipset/{name}";
    private static final String ENTRY = SET + "/{cidr}";

    private IpSetApi() {}

    static void register(Router router, FirewallOwner owner) {
        owner.on(router, "GET", "/ipset").returns(call -> FirewallDigests.added(SETS.rows(owner.read(call).ipSets)));
        owner.on(router, "POST", "/ipset")
                .takes(SETS.parameters())
                .runs(owner.editing((call, file) -> SETS.save(call, file.ipSets)));
        owner.on(router, "DELETE", SET)
                .takes(new Schema().flags("force"))
                .runs(owner.editing((call, file) -> SETS.delete(call, file.ipSets)));
        owner.on(router, "GET", SET).returns(call -> FirewallDigests.added(rows(call, owner.read(call))));
        owner.on(router, "POST", SET)
                .takes(values().with("cidr", FirewallSchemas.CIDR_OR_ALIAS.required()))
                .runs(owner.editing(IpSetApi::add));
        owner.on(router, "GET", ENTRY).returns(call -> FirewallDigests.added(rows(call, owner.read(call))).stream()
                .filter(row -> cidr(call).equals(row.get("cidr")))
                .findFirst()
                .orElseThrow(IpSetApi::noSuchEntry));
        owner.on(router, "PUT", ENTRY)
                .takes(values().with("digest", Formats.DIGEST))
                .runs(owner.editing((call, file) -> {
                    if (!remove(call, file)) {
                        throw noSuchEntry();
                    }
                    SETS.items(call, file.ipSets).add(entry(call, cidr(call)));
                }));
        owner.on(router, "DELETE", ENTRY)
                .takes(Schema.of("digest", Formats.DIGEST))
                .runs(owner.editing(IpSetApi::remove));
    }

    private static Schema values() {
        return Schema.of("comment", Field.text()).flags("nomatch");
    }

    private static void add(Call call, FirewallFile file) {
        List<Entry> entries = SETS.items(call, file.ipSets);
        String cidr = file.resolveEntry(cidr(call));
        if (entries.stream().anyMatch(entry -> entry.cidr().equals(cidr))) {
            throw ApiError.badParameter("cidr", "address '" + cidr + "' already exists");
        }
        if (cidr.endsWith("/0")) {
            throw ApiError.badParameter("cidr", "a zero prefix is not allowed in ipset entries");
        }
        entries.add(entry(call, cidr));
    }

    /** The path must spell the entry as it is stored. */
    private static boolean remove(Call call, FirewallFile file) {
        String cidr = cidr(call);
        FirewallDigests.require(call, rows(call, file));
        return SETS.items(call, file.ipSets).removeIf(entry -> entry.cidr().equals(cidr));
    }

    private static Entry entry(Call call, String cidr) {
        return new Entry(cidr, call.isOn("nomatch"), call.find("comment").orElse(""));
    }

    private static String cidr(Call call) {
        return call.checked("cidr", FirewallSchemas.CIDR_OR_ALIAS);
    }

    private static List<Row> rows(Call call, FirewallFile file) {
        return SETS.items(call, file.ipSets).stream()
                .map(entry -> row(entry, file))
                .toList();
    }

    private static Row row(Entry entry, FirewallFile file) {
        Row row = FirewallApi.commented(entry.comment())
                .with("cidr", entry.cidr())
                .with("nomatch", entry.noMatch() ? 1 : null);
        try {
            file.resolveEntry(entry.cidr());
            return row;
        } catch (ApiError e) {
            return row.with("errors", Map.of("cidr", e.reason()));
        }
    }

    private static ApiError noSuchEntry() {
        return ApiError.badParameter("cidr", "no such IP/Network");
    }
}
