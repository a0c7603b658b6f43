package dev.pulumiproxmox.cloudinit;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a seed needs to know besides its content.
 *
 * @param identity the VM's UUID or the disk's URN, from which the default instance id follows
 * @param defaultHostname the name of the VM or the disk; it is made DNS-safe
 * @param macsBySlot the VM's NICs, which win over a {@code mac} in the content
 */
public record SeedContext(
        String identity, String defaultHostname, boolean windows, Map<String, String> macsBySlot, Inherited inherited) {

    /** For a seed that is made without a VM. */
    public static SeedContext standalone(String identity, String defaultHostname) {
        return new SeedContext(identity, defaultHostname, false, Map.of(), Inherited.NOTHING);
    }

    public SeedContext inheritingBesideUserData() {
        return new SeedContext(
                identity,
                defaultHostname,
                windows,
                macsBySlot,
                new Inherited(inherited.user, inherited.sshKeys, inherited.dnsServers, inherited.searchDomains, true));
    }

    /**
     * What a clone inherits from its template or its node. The program's own login or {@code userData} overrides the
     * login. Its own DNS settings or {@code networkData} override the DNS settings.
     *
     * @param besideUserData whether the login counts even beside {@code userData}
     */
    public record Inherited(
            @Nullable String user,
            @Nullable List<String> sshKeys,
            @Nullable List<String> dnsServers,
            @Nullable List<String> searchDomains,
            boolean besideUserData) {
        public static final Inherited NOTHING = new Inherited(null, null, null, null);

        public Inherited(
                @Nullable String user,
                @Nullable List<String> sshKeys,
                @Nullable List<String> dnsServers,
                @Nullable List<String> searchDomains) {
            this(user, sshKeys, dnsServers, searchDomains, false);
        }
    }
}
