package dev.pulumiproxmox.objects.firewall;

import dev.pulumiproxmox.objects.Id;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.settings.Pve;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("The firewall of the cluster, of a node or of a guest. It owns only the options and rules that it declares.")
@Example(
        """
        resources:
          web:
            type: proxmox:VirtualMachine
            properties:
              cloneFrom: { name: debian-12 }
              networks:
                net0: { bridge: vmbr0, firewall: true }
          webFirewall:
            type: proxmox:Firewall
            properties:
              vmId: ${web.vmId}
              enabled: true
              dhcp: true
              rules:
                - { direction: in, action: ACCEPT, protocol: tcp, port: "80,443" }
                - { direction: in, action: ACCEPT, macro: SSH, source: 192.0.2.0/24 }
        """)
record FirewallArgs(
        @Doc("The node whose firewall it is. With neither this nor `vmId`, it is the cluster's.")
                @Id
                @Matches(value = "[A-Za-z0-9][A-Za-z0-9-]*", fix = "Give the name of a node")
                @Nullable
                String node,
        @Doc("The VM or container whose firewall it is, on whichever node.")
                @Id
                @Range(min = 100, max = 999_999_999)
                @Nullable
                Integer vmId,
        @Doc(
                        "Rules in their order; the first that matches a packet decides. They start below the rules that were there first.")
                @Nullable
                List<FirewallRule> rules,
        @Doc(
                        "Whether it filters. Proxmox's default is true for a node, and otherwise false. Nothing filters while the cluster's firewall is off.")
                @Pve("enable")
                @Nullable
                Boolean enabled,
        @Doc("Cluster and guests: what happens to an incoming packet that no rule matches. The default is `DROP`.")
                @OneOf(
                        name = "FirewallAction",
                        values = {"ACCEPT", "DROP", "REJECT"})
                @Pve("policy_in")
                @Nullable
                String inputPolicy,
        @Doc("Cluster and guests: what happens to an outgoing packet that no rule matches. The default is `ACCEPT`.")
                @OneOf(
                        name = "FirewallAction",
                        values = {"ACCEPT", "DROP", "REJECT"})
                @Pve("policy_out")
                @Nullable
                String outputPolicy,
        @Doc("Cluster: `ACCEPT` or `DROP`, for a forwarded packet that no rule matches.")
                @OneOf(
                        name = "FirewallAction",
                        values = {"ACCEPT", "DROP", "REJECT"})
                @Pve("policy_forward")
                @Nullable
                String forwardPolicy,
        @Doc("Cluster: whether it makes ebtables rules. The default is true.") @Pve("ebtables") @Nullable
                Boolean ebtables,
        @Doc("Cluster: a limit on logging.") @Nullable LogRateLimit logRateLimit,
        @Doc("Nodes and guests: the log level for incoming traffic.")
                @OneOf(
                        name = "FirewallLogLevel",
                        values = {"nolog", "emerg", "alert", "crit", "err", "warning", "notice", "info", "debug"})
                @Pve("log_level_in")
                @Nullable
                String inputLogLevel,
        @Doc("Nodes and guests: the log level for outgoing traffic.")
                @OneOf(
                        name = "FirewallLogLevel",
                        values = {"nolog", "emerg", "alert", "crit", "err", "warning", "notice", "info", "debug"})
                @Pve("log_level_out")
                @Nullable
                String outputLogLevel,
        @Doc("Nodes: the log level for forwarded traffic.")
                @OneOf(
                        name = "FirewallLogLevel",
                        values = {"nolog", "emerg", "alert", "crit", "err", "warning", "notice", "info", "debug"})
                @Pve("log_level_forward")
                @Nullable
                String forwardLogLevel,
        @Doc("Nodes and guests: lets IPv6 neighbour discovery through. The default is true.") @Pve("ndp") @Nullable
                Boolean ndp,
        @Doc("Guests: lets DHCP through.") @Pve("dhcp") @Nullable Boolean dhcp,
        @Doc("Guests: lets the guest send router advertisements.") @Pve("radv") @Nullable Boolean routerAdvertisements,
        @Doc("Guests: drops what the guest sends from another MAC than its own. The default is true.")
                @Pve("macfilter")
                @Nullable
                Boolean macFilter,
        @Doc("Guests: drops what the guest sends from an address outside its IP set `ipfilter-netN`.")
                @Pve("ipfilter")
                @Nullable
                Boolean ipFilter,
        @Doc("Nodes: uses nftables in place of iptables.") @Pve("nftables") @Nullable Boolean nftables,
        @Doc("Nodes: drops packets whose source is a broadcast address.") @Pve("nosmurfs") @Nullable
                Boolean smurfFilter,
        @Doc("Nodes: the log level of `smurfFilter`.")
                @OneOf(
                        name = "FirewallLogLevel",
                        values = {"nolog", "emerg", "alert", "crit", "err", "warning", "notice", "info", "debug"})
                @Pve("smurf_log_level")
                @Nullable
                String smurfLogLevel,
        @Doc("Nodes: drops packets with an illegal combination of TCP flags.") @Pve("tcpflags") @Nullable
                Boolean tcpFlagsFilter,
        @Doc("Nodes: the log level of `tcpFlagsFilter`.")
                @OneOf(
                        name = "FirewallLogLevel",
                        values = {"nolog", "emerg", "alert", "crit", "err", "warning", "notice", "info", "debug"})
                @Pve("tcp_flags_log_level")
                @Nullable
                String tcpFlagsLogLevel,
        @Doc("Nodes: limits how fast one address may open connections.") @Pve("protection_synflood") @Nullable
                Boolean synFloodProtection,
        @Doc("Nodes: the SYN packets that one address may send in a second. The default is 200.")
                @Range(min = 0)
                @Pve("protection_synflood_rate")
                @Nullable
                Integer synFloodRate,
        @Doc("Nodes: the SYN packets that one address may send at once. The default is 1000.")
                @Range(min = 0)
                @Pve("protection_synflood_burst")
                @Nullable
                Integer synFloodBurst,
        @Doc("Nodes: the most connections that are tracked. The default is 262144.")
                @Range(min = 32_768)
                @Pve("nf_conntrack_max")
                @Nullable
                Integer conntrackMax,
        @Doc("Nodes: the seconds for which an idle connection is tracked. The default is 432000.")
                @Range(min = 7875)
                @Pve("nf_conntrack_tcp_timeout_established")
                @Nullable
                Integer conntrackEstablishedTimeout,
        @Doc("Nodes: the seconds for which a half-open connection is tracked. The default is 60.")
                @Range(min = 30, max = 60)
                @Pve("nf_conntrack_tcp_timeout_syn_recv")
                @Nullable
                Integer conntrackSynTimeout,
        @Doc("Nodes: lets through packets that connection tracking finds invalid.")
                @Pve("nf_conntrack_allow_invalid")
                @Nullable
                Boolean conntrackAllowInvalid,
        @Doc("Nodes: the protocols whose related connections are tracked, such as `ftp`.")
                @Matches(
                        value = "(?i)amanda|ftp|irc|netbios-ns|pptp|sane|sip|snmp|tftp",
                        fix = "Use amanda, ftp, irc, netbios-ns, pptp, sane, sip, snmp or tftp")
                @Pve(value = "nf_conntrack_helpers", as = FirewallMeanings.CommaSet.class)
                @Nullable
                List<String> conntrackHelpers,
        @Doc("Nodes: logs each tracked connection.") @Pve("log_nf_conntrack") @Nullable Boolean conntrackLog,
        @Doc(LockoutGuard.DOC) @Nullable Boolean allowLockout) {}
