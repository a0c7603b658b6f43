package dev.pulumiproxmox.simulator.api;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.firewall.FirewallFile;
import dev.pulumiproxmox.simulator.firewall.FirewallSchemas;
import dev.pulumiproxmox.simulator.firewall.Rule;
import dev.pulumiproxmox.simulator.firewall.RuleCheck;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * One list of rules. A rule has no id, only a position.
 *
 * @param kind Proxmox's {@code rule_env}
 * @param list finds the rules in the owner's file
 */
record FirewallRuleApi(FirewallOwner owner, String kind, BiFunction<Call, FirewallFile, List<Rule>> list) {
    void register(Router router, String path) {
        owner.on(router, "GET", path).returns(call -> {
            List<Row> rows = FirewallDigests.added(rows(call, owner.read(call)));
            return IntStream.range(0, rows.size())
                    .mapToObj(at -> rows.get(at).with("pos", at))
                    .toList();
        });
        owner.on(router, "GET", path + "/{pos}").returns(call -> {
            List<Row> rows = FirewallDigests.added(rows(call, owner.read(call)));
            return rows.get(position(call, rows)).with("pos", call.get("pos"));
        });
        owner.on(router, "POST", path)
                .takes(Schema.of("type", FirewallSchemas.RULE_TYPE.required())
                        .with("action", FirewallSchemas.ACTION.required())
                        .including(FirewallSchemas.RULE))
                .runs(owner.editing(this::create));
        owner.on(router, "PUT", path + "/{pos}")
                .takes(Schema.of("moveto", Field.integer().min(0))
                        .with("delete", Formats.CONFIG_IDS)
                        .including(FirewallSchemas.RULE))
                .runs(owner.editing(this::update));
        owner.on(router, "DELETE", path + "/{pos}")
                .takes(Schema.of("digest", Formats.DIGEST))
                .runs(owner.editing((call, file) -> list.apply(call, file).remove(positionToWrite(call, file))));
    }

    /** The rule goes on top, whatever {@code pos} and {@code digest} say. */
    private void create(Call call, FirewallFile file) {
        List<Rule> rules = list.apply(call, file);
        var rule = new Rule();
        rule.values.put("enable", "0");
        rule.merge(call.params());
        var check = new RuleCheck(rule, file, kind);
        check.require();
        if (!check.isDropped()) {
            rules.add(0, rule);
        }
    }

    private void update(Call call, FirewallFile file) {
        int from = positionToWrite(call, file);
        List<Rule> rules = list.apply(call, file);
        long to = call.findNumber("moveto").orElse((long) from);
        if (to != from) {
            Rule moved = rules.remove(from);
            rules.add((int) Math.min(to > from ? to - 1 : to, rules.size()), moved);
            return;
        }
        Rule rule = rules.get(from);
        rule.merge(call.params());
        for (String key : Text.list(call.params().get("delete"))) {
            if (FirewallSchemas.RULE.field(key) == null) {
                throw ApiError.badParameter("delete", "no such property ('" + key + "')");
            }
            if (key.matches("type|action")) {
                throw ApiError.badParameter("delete", "unable to delete required property '" + key + "'");
            }
            rule.values.remove(key);
        }
        new RuleCheck(rule, file, kind).require();
    }

    private int positionToWrite(Call call, FirewallFile file) {
        List<Row> rows = rows(call, file);
        FirewallDigests.require(call, rows);
        return position(call, rows);
    }

    private static int position(Call call, List<Row> rows) {
        String position = call.checked("pos", Field.integer().min(0));
        ApiError.failIf(Double.parseDouble(position) >= rows.size(), "no rule at position " + position);
        return Integer.parseInt(position);
    }

    private List<Row> rows(Call call, FirewallFile file) {
        return list.apply(call, file).stream()
                .map(rule -> new RuleCheck(rule, file, kind).row())
                .toList();
    }
}
