package dev.pulumiproxmox.cloudinit;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The typed settings of a seed that a guest can change after its first boot, as digests. They are kept in state and in
 * the guest, so a digest must never change for the same content.
 *
 * @param digests by property name; empty text for one that is unset, and no entry for one that a raw document replaces
 * @param keys the digest of each key's whole line, by the digest of the key itself
 * @param passwordSalt the start of the password's hash, by which the guest knows that nobody has changed it since
 */
public record GuestSettings(Map<String, String> digests, String user, Map<String, String> keys, String passwordSalt) {
    public static final List<String> LOGIN = List.of("sshKeys", "password");
    public static final String NETWORKS = "networks";

    /** The settings of a guest that has never read one of our seeds. */
    public static final GuestSettings NONE = new GuestSettings(
            Map.of("sshKeys", "", "password", "", "hostname", "", NETWORKS, "", "dnsServers", "", "searchDomains", ""),
            "",
            Map.of(),
            "");

    /** @param hasNetworks false if the spec's only NIC exists just to carry DNS settings */
    static GuestSettings of(SeedSpec spec, boolean hasNetworks) {
        Login login = spec.login();
        String hash = Objects.requireNonNullElse(spec.passwordHash(), "");
        Map<String, String> digests = new TreeMap<>();
        digests.put("sshKeys", digest(login.sshKeys().stream().sorted()));
        digests.put("password", digest(hash));
        if (spec.hostname() != null) {
            digests.put("hostname", digest(spec.hostname()));
        }
        if (spec.networkData() == null) {
            NetworkSettings network = spec.network();
            digests.put(NETWORKS, hasNetworks ? digest(network.nics().stream().map(GuestSettings::describe)) : "");
            digests.put("dnsServers", digest(network.dnsServers().stream()));
            digests.put("searchDomains", digest(network.searchDomains().stream()));
        }
        Map<String, String> keys = new TreeMap<>();
        // One key may be listed several times, with different options.
        login.sshKeys().stream()
                .sorted()
                .forEach(line -> keys.merge(keyId(line), digest(line), (earlier, next) -> digest(earlier + next)));
        return new GuestSettings(digests, Objects.requireNonNullElse(login.user(), ""), keys, saltOf(hash));
    }

    /** The properties whose value differs from the one that a guest has. */
    public List<String> differingFrom(Map<String, String> held) {
        return digests.keySet().stream()
                .filter(name -> !Objects.equals(digests.get(name), held.get(name)))
                .sorted()
                .toList();
    }

    Fields asFields() {
        return new Fields()
                .withRequired("digests", new TreeMap<>(digests))
                .withRequired("user", user)
                .withRequired("keys", new TreeMap<>(keys))
                .withRequired("passwordSalt", passwordSalt);
    }

    static String keyId(String line) {
        return digest(SshKeys.blob(line));
    }

    /** A bcrypt hash has no separator between its salt and the rest. */
    private static String saltOf(String hash) {
        int end = hash.lastIndexOf('$') + 1;
        return hash.substring(0, hash.startsWith("$2") ? end + 22 : end);
    }

    private static String describe(Nic nic) {
        return nic.slot() + " " + nic.mac()
                + nic.subnets().stream()
                        .map(subnet -> " " + subnet.ipv6() + " " + subnet.address() + " " + subnet.gateway())
                        .collect(Collectors.joining());
    }

    private static String digest(Stream<String> lines) {
        return digest(lines.collect(Collectors.joining("\n")));
    }

    static String digest(String text) {
        return text.isEmpty() ? "" : Texts.sha256(text).substring(0, 16);
    }
}
