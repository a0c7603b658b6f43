package dev.pulumiproxmox.simulator.firewall;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks a rule against the list that it is in, and against the aliases and IP sets that it can see. */
public final class RuleCheck {
    private static final Pattern IP_SET = Pattern.compile("\\+(?:guest/|dc/|sdn/)?(" + RuleFormats.NAME + ")");
    private static final String WITH_PORTS = "udp|17|udplite|136|tcp|6|dccp|33|sctp|132";

    private final Rule rule;
    private final FirewallFile file;
    private final Map<String, String> errors = new LinkedHashMap<>();
    private final String kind;
    private int ipVersion;
    private boolean isDropped;

    /** Checks the rule, and puts its macro in the proper case. {@code kind} is Proxmox's {@code rule_env}. */
    public RuleCheck(Rule rule, FirewallFile file, String kind) {
        this.rule = rule;
        this.file = file;
        this.kind = kind;
        checkAction(kind);
        checkInterface(kind);
        String macro = rule.get("macro");
        Macros.find(macro)
                .ifPresentOrElse(
                        name -> rule.values.put("macro", name),
                        () -> refuseIf(!macro.isEmpty(), "macro", "unknown macro '" + macro + "'"));
        checkProtocol();
        checkAddresses("source");
        checkAddresses("dest");
        if (!macro.isEmpty() && errors.isEmpty()) {
            Macros.conflict(macro, rule.values)
                    .ifPresent(set -> errors.put(
                            set.getKey(),
                            "parameter '%s' already define in macro (value = '%s')"
                                    .formatted(set.getKey(), set.getValue())));
        }
    }

    /** A write is refused with the first error alone. */
    public void require() {
        for (var error : errors.entrySet()) {
            throw ApiError.badParameter(error.getKey(), error.getValue());
        }
    }

    /** A write to the cluster's list overlooks the IP version of a {@code dc/} alias. The next read then skips the line. */
    public boolean isDropped() {
        return isDropped;
    }

    /** A read shows every error. */
    public Row row() {
        return new Row()
                .withAll(rule.values)
                .with("enable", !rule.get("enable").equals("0"))
                .with("ipversion", ipVersion == 0 ? null : ipVersion)
                .with("errors", errors.isEmpty() ? null : errors);
    }

    private void checkAction(String kind) {
        String type = rule.get("type");
        String action = rule.get("action");
        refuseIf(
                (type.equals("forward") && kind.matches("vm|ct")) || (type.equals("group") && kind.equals("group")),
                "type",
                "invalid rule type '%s' for rule_env '%s'".formatted(type, kind));
        refuseIf(
                type.equals("forward") && action.equals("REJECT"),
                "action",
                "cannot define REJECT rules on forward chain");
        refuseIf(
                !type.equals("group") && !action.matches("ACCEPT|DROP|REJECT"),
                "action",
                "unknown action '" + action + "'");
    }

    private void checkInterface(String kind) {
        String name = rule.get("iface");
        refuseIf(!name.isEmpty() && kind.equals("group"), "type", "parameter -i not allowed for this rule type");
        refuseIf(
                kind.matches("vm|ct") && !name.matches("(net\\d+)?"),
                "iface",
                "value does not match the regex pattern 'net\\d+'");
    }

    private void checkProtocol() {
        String protocol = rule.get("proto");
        boolean isIcmp = protocol.matches("icmp|icmpv6|ipv6-icmp");
        if (isIcmp) {
            ipVersion = protocol.equals("icmp") ? 4 : 6;
        }
        checkPorts("dport", isIcmp);
        String type = rule.get("icmp-type");
        if (!type.isEmpty()) {
            refuseIf(!isIcmp, "proto", "missing property - 'icmp-type' requires this property");
            refuseIf(
                    !rule.get("dport").isEmpty(), "icmp-type", "'icmp-type' cannot be specified together with 'dport'");
            refuseIf(
                    isIcmp
                            && !(ipVersion == 4 ? WellKnownNames.ICMP_TYPES : WellKnownNames.ICMPV6_TYPES)
                                    .contains(type),
                    "icmp-type",
                    "invalid icmp-type '%s' for proto '%s'".formatted(type, protocol));
        }
        checkPorts("sport", false);
    }

    private void checkPorts(String key, boolean isIcmp) {
        String protocol = rule.get("proto");
        if (!rule.get(key).matches("0?")) {
            attempt(key, () -> RuleFormats.checkPorts(rule.get(key), isIcmp));
            refuseIf(protocol.isEmpty(), "proto", "missing property - '" + key + "' requires this property");
            refuseIf(
                    !isIcmp && !protocol.matches(WITH_PORTS),
                    key,
                    "protocol '" + protocol + "' does not support ports");
        }
    }

    private void checkAddresses(String key) {
        String value = rule.get(key);
        attempt(key, () -> useIpVersion(RuleFormats.checkAddresses(value)));
        Matcher set = IP_SET.matcher(value);
        Matcher alias = RuleFormats.ALIAS.matcher(value);
        if (set.matches()) {
            refuseIf(!file.seesIpSet(set.group(1)), key, "no such ipset '" + set.group(1) + "'");
        } else if (alias.matches()) {
            // The scope decides which alias is used, but not whether one exists.
            refuseIf(file.findAlias(alias.group(2)).isEmpty(), key, "no such alias '" + value + "'");
            int version =
                    file.findAlias(value).map(FirewallFile.Alias::ipVersion).orElse(0);
            if (kind.equals("cluster") && value.startsWith("dc/") && version * ipVersion != 0 && version != ipVersion) {
                isDropped = true;
            } else {
                attempt(key, () -> useIpVersion(version));
            }
        } else {
            refuseIf(value.startsWith("+"), key, "invalid ipset name '" + value + "'");
        }
    }

    private void useIpVersion(int version) {
        ApiError.failIf(
                version != 0 && ipVersion != 0 && version != ipVersion, "detected mixed ipv4/ipv6 addresses in rule");
        ipVersion = Math.max(ipVersion, version);
    }

    private void attempt(String key, Runnable check) {
        try {
            check.run();
        } catch (ApiError e) {
            errors.putIfAbsent(key, e.reason());
        }
    }

    private void refuseIf(boolean refused, String key, String error) {
        if (refused) {
            errors.putIfAbsent(key, error);
        }
    }
}
