package dev.pulumiproxmox.simulator.firewall;

import dev.pulumiproxmox.simulator.core.Text;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The named sets of protocols and ports that a rule can use. */
public final class Macros {
    /** Each is {@code NAME=PROTOCOL/PORT/SOURCE_PORT}, with a plus sign between its rules. */
    private static final String TABLE =
            """
            Amanda=udp/10080+tcp/10080 Auth=tcp/113 BGP=tcp/179 BitTorrent=tcp/6881:6889+udp/6881
            BitTorrent32=tcp/6881:6999+udp/6881 CVS=tcp/2401 Ceph=tcp/6789+tcp/3300+tcp/6800:7300
            Citrix=tcp/1494+udp/1604+tcp/2598 DAAP=tcp/3689+udp/3689 DCC=tcp/6277 DHCPfwd=udp/67:68/67:68
            DHCPv6=udp/546:547/546:547 DNS=udp/53+tcp/53 Distcc=tcp/3632 FTP=tcp/21 Finger=tcp/79
            GNUnet=tcp/2086+udp/2086+tcp/1080+udp/1080 GRE=47 Git=tcp/9418 HKP=tcp/11371 HTTP=tcp/80 HTTPS=tcp/443
            ICPV2=udp/3130 ICQ=tcp/5190 IMAP=tcp/143 IMAPS=tcp/993 IPIP=94 IPsec=udp/500/500+50 IPsecah=udp/500/500+51
            IPsecnat=udp/500+udp/4500+50 IRC=tcp/6667 Jetdirect=tcp/9100 L2TP=udp/1701 LDAP=tcp/389 LDAPS=tcp/636
            MDNS=udp/5353 MSNP=tcp/1863 MSSQL=tcp/1433 Mail=tcp/25+tcp/465+tcp/587 Munin=tcp/4949 MySQL=tcp/3306
            NNTP=tcp/119 NNTPS=tcp/563 NTP=udp/123
            NeighborDiscovery=icmpv6/router-solicitation+icmpv6/router-advertisement+icmpv6/neighbor-solicitation+icmpv6/neighbor-advertisement
            OSPF=89 OpenVPN=udp/1194 PCA=udp/5632+tcp/5631 PMG=tcp/8006 POP3=tcp/110 POP3S=tcp/995 PPtP=47+tcp/1723
            Ping=icmp/echo-request PostgreSQL=tcp/5432 Printer=tcp/515 RDP=tcp/3389 RIP=udp/520 RNDC=tcp/953
            Razor=tcp/2703 Rdate=tcp/37 Rsync=tcp/873 SANE=tcp/6566
            SMB=udp/135,445+udp/137:139+udp/1024:65535/137+tcp/135,139,445 SMBswat=tcp/901 SMTP=tcp/25 SMTPS=tcp/465
            SNMP=udp/161:162+tcp/161 SPAMD=tcp/783 SPICEproxy=tcp/3128 SSH=tcp/22 SVN=tcp/3690
            SixXS=tcp/3874+udp/3740+41+udp/5072,8374 Squid=tcp/3128 Submission=tcp/587 Syslog=udp/514+tcp/514
            TFTP=udp/69 Telnet=tcp/23 Telnets=tcp/992 Time=tcp/37 Trcrt=udp/33434:33524+icmp/echo-request
            VNC=tcp/5900:5999 VNCL=tcp/5500 Web=tcp/80+tcp/443 Webcache=tcp/8080 Webmin=tcp/10000 Whois=tcp/43
            """;

    private static final List<String> KEYS = List.of("proto", "dport", "sport");
    private static final NavigableMap<String, String> ALL = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    static {
        Pattern.compile("(\\w+)=(\\S+)")
                .matcher(TABLE)
                .results()
                .forEach(macro -> ALL.put(macro.group(1), macro.group(2)));
    }

    private Macros() {}

    public static List<String> names() {
        return List.copyOf(ALL.keySet());
    }

    /** The name in its proper case. */
    static Optional<String> find(String name) {
        return Optional.ofNullable(ALL.ceilingKey(name)).filter(name::equalsIgnoreCase);
    }

    /** The first key that both the macro and the rule set, to different values, with the macro's value. */
    static Optional<Map.Entry<String, String>> conflict(String name, Map<String, String> rule) {
        for (String part : Text.split(ALL.getOrDefault(name, ""), '+')) {
            List<String> values = Text.split(part, '/');
            for (int i = 0; i < values.size(); i++) {
                if (!rule.getOrDefault(KEYS.get(i), values.get(i)).equals(values.get(i))) {
                    return Optional.of(Map.entry(KEYS.get(i), values.get(i)));
                }
            }
        }
        return Optional.empty();
    }
}
