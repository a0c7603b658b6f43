package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.api.Operation.CREATE;
import static dev.pulumiproxmox.simulator.api.Operation.DELETE;
import static dev.pulumiproxmox.simulator.api.Operation.LIST;
import static dev.pulumiproxmox.simulator.api.Operation.READ;
import static dev.pulumiproxmox.simulator.api.Operation.UPDATE;
import static dev.pulumiproxmox.simulator.schema.Field.oneOf;
import static dev.pulumiproxmox.simulator.schema.Field.text;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.ha.Rule;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Predicate;

/** HA rules, which Proxmox 8 lacks. */
final class HaRuleApi {
    static final Field NODES =
            listOf("[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?(:\\d{1,18})?", "value does not look like a valid ha node");

    private static final String PATH = "/cluster/ha/rules";
    private static final String NODE_TYPE = "node-affinity";
    private static final Field TYPE = oneOf(NODE_TYPE + " resource-affinity");
    private static final Field RESOURCES = listOf("[a-z]+:\\S+", HaApi.BAD_SID);

    private HaRuleApi() {}

    static void register(Router router) {
        HaApi.common(new ObjectKind(PATH, "rule", Formats.CONFIG_ID, HaRuleApi::store), "resources nodes affinity")
                .fields(Schema.of("resources nodes affinity comment", text()).flags("strict disable"))
                .takes(Schema.of("type resources nodes affinity comment strict disable", text()), CREATE, UPDATE)
                .takes(Schema.of("type", TYPE).with("resource", text()), LIST)
                .guardedBy(call -> guard(call, "GET", "Sys.Audit"), LIST, READ)
                .guardedBy(call -> guard(call, "POST", "Sys.Console"), CREATE)
                .guardedBy(call -> guard(call, "PUT", "Sys.Console"), UPDATE)
                .guardedBy(call -> guard(call, "DELETE", "Sys.Console"), DELETE)
                .rewrites("resources", sids -> String.join(",", new TreeSet<>(Text.list(sids))))
                .rewrites("nodes", Rule::respellNodes)
                .rewrites("comment", HaRuleApi::decoded)
                .escapes("comment")
                .checks(call -> checkParameters(call, true), CREATE)
                .checks(call -> checkParameters(call, false), UPDATE)
                .listsOnly(HaRuleApi::isAskedFor)
                .missing("no such ha rule '%s'", READ)
                .missing("HA rule '%s' does not exist", UPDATE)
                .exists("HA rule '%s' already defined")
                .failsAs("create ha rule failed: ", CREATE)
                .failsAs("update HA rules failed: ", UPDATE)
                .rule(HaRuleApi::checkRule, CREATE, UPDATE)
                .rule(HaRuleApi::describe, LIST, READ)
                .register(router);
    }

    /** Proxmox decodes a comment from a request as if it came from the file, where it is percent-encoded UTF-8. */
    private static String decoded(String comment) {
        ApiError.failIf(!ISO_8859_1.newEncoder().canEncode(comment), "Wide character");
        return comment.equals("0") ? "" : Text.unescape(new String(comment.getBytes(ISO_8859_1), UTF_8));
    }

    /** A read also shows the groups that have not been turned into rules yet. */
    private static Map<String, Row> store(Call call) {
        return call.cluster().ha.groups.isEmpty()
                ? call.cluster().ha.rules
                : call.cluster().ha.rulesWithGroups();
    }

    private static void guard(Call call, String method, String privilege) {
        if (call.cluster().isPve8()) {
            String path = PATH + (call.pathParams().isEmpty() ? "" : "/" + call.get("rule"));
            throw new ApiError(501, "Method '" + method + " " + path + "' not implemented", Map.of());
        }
        call.caller().require("/", privilege);
    }

    /** Each type has its own schema. Without a valid type, none of their parameters is known. */
    private static void checkParameters(Call call, boolean create) {
        var sent = new HashMap<>(call.params());
        List.of("rule", "digest", "delete").forEach(sent::remove);
        String type = sent.getOrDefault("type", "");
        var problems = new HashMap<String, String>();
        if (TYPE.problem(type) != null) {
            problems.putAll(Schema.of("type", TYPE.required()).problems(sent));
        } else {
            boolean ofNodes = type.equals(NODE_TYPE);
            Field own = ofNodes ? NODES : oneOf("positive negative");
            Schema schema = Schema.of(ofNodes ? "nodes" : "affinity", create ? own.required() : own)
                    .with("resources", create ? RESOURCES.required() : RESOURCES)
                    .with("type", TYPE)
                    .with("comment", HaApi.COMMENT)
                    .flags(ofNodes ? "disable strict" : "disable");
            schema.problems(sent)
                    .forEach((name, problem) ->
                            problems.put(schema.field(name) == null ? name : "oneOf[" + type + "]." + name, problem));
        }
        if (!problems.isEmpty()) {
            throw ApiError.badParameters(problems);
        }
        ApiError.failIf(
                !HaGroupApi.areMigrated(call),
                "cannot " + (create ? "create" : "update") + " ha rule: ha groups have not been migrated yet");
    }

    private static void checkRule(ObjectCall rule) {
        Call call = rule.call();
        Row values = rule.values();
        ApiError.failIf(
                !call.get("type").equals(values.getOrDefault("type", call.get("type"))), "unexpected property 'type'");
        values.with("type", call.get("type"));
        // disable=0 is not stored, and does not enable a rule either.
        if (!values.isOn("disable") && !rule.before().containsKey("disable")) {
            values.remove("disable");
        }
        values.replace("disable", 1L);
        call.find("resources")
                .ifPresent(sids ->
                        requireAll(Text.list(sids), rule.cluster().ha.resources::containsKey, "resource", "unmanaged"));
        call.find("nodes")
                .ifPresent(nodes -> requireAll(
                        Rule.priorities(nodes).keySet(),
                        rule.cluster().nodes.names()::contains,
                        "node",
                        "non-existent"));
        var after = new HashMap<>(rule.all());
        after.put(rule.id(), values);
        List<String> errors = rule.cluster().ha.errorsOf(rule.id(), after);
        if (!errors.isEmpty()) {
            throw new ApiError(
                    400, "Rule '" + rule.id() + "' is invalid.", Map.of("resources", String.join(", ", errors)));
        }
    }

    private static void requireAll(Collection<String> names, Predicate<String> exists, String noun, String fault) {
        ApiError.failIf(names.isEmpty(), "no " + noun + "s were specified");
        List<String> missing =
                names.stream().filter(exists.negate()).distinct().sorted().toList();
        ApiError.failIf(
                !missing.isEmpty(), "cannot use %s %s(s) %s.".formatted(fault, noun, String.join(", ", missing)));
    }

    private static boolean isAskedFor(ObjectCall rule) {
        return rule.call().allows("type", rule.values().text("type"))
                && rule.call()
                        .find("resource")
                        .map(Text.list(rule.values().text("resources"))::contains)
                        .orElse(true);
    }

    private static void describe(ObjectCall rule) {
        List<String> errors = rule.cluster().ha.errorsOf(rule.id(), rule.all());
        rule.values()
                .with("rule", rule.id())
                .with("order", List.copyOf(rule.all().keySet()).indexOf(rule.id()) + 1)
                .with("errors", errors.isEmpty() ? null : Row.of("resources", errors));
    }

    private static Field listOf(String regex, String problem) {
        return Field.formatted(
                items -> Text.list(items).forEach(item -> ApiError.failIf(!item.matches(regex), problem)));
    }
}
