package dev.pulumiproxmox.cloudinit;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The DNS settings that cloudbase-init skips, as a script: servers on a DHCP interface, and search domains. */
final class WindowsDns {
    private WindowsDns() {}

    /** Empty if nothing is skipped. */
    static String script(NetworkSettings network) {
        List<String> commands = new ArrayList<>();
        for (Nic nic : network.nics()) {
            if (!nic.hasStaticAddress() && !network.dnsServers().isEmpty()) {
                String mac = nic.mac();
                String adapter = mac == null
                        ? "Name -eq " + quoted(nic.name())
                        : "MacAddress -eq " + quoted(mac.replace(':', '-').toUpperCase(Locale.ROOT));
                commands.add("Get-NetAdapter | Where-Object " + adapter
                        + " | Set-DnsClientServerAddress -ServerAddresses " + list(network.dnsServers()));
            }
        }
        if (!network.searchDomains().isEmpty()) {
            commands.add("Set-DnsClientGlobalSetting -SuffixSearchList " + list(network.searchDomains()));
        }
        return commands.isEmpty() ? "" : "#ps1_sysnative\n" + String.join("\n", commands) + "\n";
    }

    private static String list(List<String> words) {
        return words.stream().map(WindowsDns::quoted).collect(joining(","));
    }

    /** A template's search domain may be any text, and PowerShell ends a string at a typographic quote too. */
    private static String quoted(String text) {
        return "'" + text.replaceAll("['\u2018-\u201b]", "$0$0") + "'";
    }
}
