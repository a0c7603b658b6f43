package dev.pulumiproxmox.simulator.firewall;

import static dev.pulumiproxmox.simulator.schema.Field.formatted;
import static dev.pulumiproxmox.simulator.schema.Field.integer;
import static dev.pulumiproxmox.simulator.schema.Field.matching;
import static dev.pulumiproxmox.simulator.schema.Field.oneOf;
import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;

/** The parameters of the firewall's endpoints. */
public final class FirewallSchemas {
    private static final Field LOG_LEVEL = oneOf("emerg alert crit err warning notice info debug nolog");
    private static final Field POLICY = oneOf("ACCEPT REJECT DROP");
    private static final Schema RATE_LIMIT = new Schema()
            .leading("enable", Field.flag().required())
            .with("rate", matching("[1-9][0-9]*/(second|minute|hour|day)"))
            .with("burst", integer().min(0));

    public static final Field NAME = matching(RuleFormats.NAME).maxLength(64);
    public static final Field GROUP_NAME = matching(RuleFormats.NAME).maxLength(18);
    public static final Field CIDR = formatted(RuleFormats::checkCidr);
    public static final Field CIDR_OR_ALIAS = formatted(value -> {
        if (!RuleFormats.ALIAS.matcher(value).matches()) {
            RuleFormats.checkCidr(value);
        }
    });
    public static final Field RULE_TYPE = oneOf("in out forward group");
    public static final Field ACTION = matching(RuleFormats.NAME).maxLength(20);

    public static final Schema RULE = Schema.of("type", RULE_TYPE)
            .with("action", ACTION)
            .with("pos enable", integer().min(0))
            .with("digest", Formats.DIGEST)
            .with("macro", text().maxLength(128))
            .with("iface", Formats.INTERFACE)
            .with("source dest", formatted(RuleFormats::checkAddresses).maxLength(512))
            .with("proto", formatted(RuleFormats::checkProtocol))
            .with("sport", formatted(ports -> RuleFormats.checkPorts(ports, false)))
            .with("dport", formatted(ports -> RuleFormats.checkPorts(ports, true)))
            .with("icmp-type", formatted(RuleFormats::checkIcmpType))
            .with("log", LOG_LEVEL)
            .with("comment", text());

    public static final Schema CLUSTER_OPTIONS = Schema.of("enable", integer().min(0))
            .flags("ebtables")
            .with("policy_in policy_out", POLICY)
            .with("policy_forward", oneOf("ACCEPT DROP"))
            .with("log_ratelimit", formatted(value -> RATE_LIMIT.check("log_ratelimit", value)));

    public static final Schema NODE_OPTIONS = new Schema()
            .flags(
                    "enable nosmurfs tcpflags ndp nf_conntrack_allow_invalid protection_synflood log_nf_conntrack nftables")
            .with("log_level_in log_level_out log_level_forward tcp_flags_log_level smurf_log_level", LOG_LEVEL)
            .with("nf_conntrack_max", integer().min(32_768))
            .with("nf_conntrack_tcp_timeout_established", integer().min(7875))
            .with("nf_conntrack_tcp_timeout_syn_recv", integer().min(30).max(60))
            .with("protection_synflood_rate protection_synflood_burst", integer())
            .with("nf_conntrack_helpers", formatted(list -> RuleFormats.items(list)
                    .forEach(helper -> ApiError.failIf(
                            !helper.matches("amanda|ftp|irc|netbios-ns|pptp|sane|sip|snmp|tftp"),
                            "unknown helper " + helper))));

    public static final Schema GUEST_OPTIONS = new Schema()
            .flags("enable macfilter dhcp ndp radv ipfilter")
            .with("policy_in policy_out", POLICY)
            .with("log_level_in log_level_out", LOG_LEVEL);

    private FirewallSchemas() {}
}
