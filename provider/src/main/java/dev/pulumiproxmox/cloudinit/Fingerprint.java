package dev.pulumiproxmox.cloudinit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The hash of what a seed means. It is kept in state and in instance ids, so it must never change for the same
 * content: keep every field's name and place, and let a new field add nothing while it is unset.
 */
final class Fingerprint {
    /** A YAML block scalar that keeps its trailing blank lines. */
    private static final Pattern KEEPS_BLANK_LINES = Pattern.compile("[|>][1-9]?\\+");

    /** If it ends the document, the presence of a final line break changes its value. */
    private static final Pattern BLOCK_SCALAR = Pattern.compile("(?m)[|>][-+1-9]{0,2} *+(#|$)");

    private final Hasher hasher = Hashing.sha256().newHasher();

    private Fingerprint() {}

    static String of(SeedSpec spec) {
        Fingerprint hash = new Fingerprint();
        Login login = spec.login();
        hash.flag("configdrive", spec.format() == SeedFormat.CONFIGDRIVE);
        // The guest's kind decides only how the login is passed.
        hash.flag("windows", spec.windows() && !login.equals(new Login(null, null, List.of())));
        hash.add("instanceId", spec.metaData() == null ? spec.baseId() : null);
        hash.flag("rerunOnChange", spec.rerunOnChange());
        hash.add("hostname", spec.hostname());
        hash.add("user", login.user());
        hash.add("password", spec.passwordHash());
        login.sshKeys().stream().sorted().forEach(key -> hash.add("sshKey", key));
        spec.packages().stream().sorted().forEach(name -> hash.add("package", name));
        hash.flag("installGuestAgent", spec.installGuestAgent());
        hash.add(spec.network());
        hash.add("userData", meaning(spec.userData()));
        hash.add("vendorData", meaning(spec.vendorData()));
        hash.add("metaData", yamlMeaning(spec.metaData()));
        hash.add("networkData", yamlMeaning(spec.networkData()));
        return hash.hasher.hash().toString();
    }

    private void add(NetworkSettings network) {
        for (Nic nic : network.nics()) {
            add("nic", nic.slot());
            add("mac", nic.mac());
            for (Nic.Subnet subnet : nic.subnets()) {
                add(subnet.ipv6() ? "ipv6" : "ipv4", subnet.address());
                add("gateway", subnet.gateway());
            }
        }
        network.dnsServers().forEach(server -> add("dnsServer", server));
        network.searchDomains().forEach(domain -> add("searchDomain", domain));
    }

    private void add(String name, @Nullable String value) {
        if (value != null) {
            byte[] bytes = value.getBytes(UTF_8);
            hasher.putString(name + ":" + bytes.length + ":", UTF_8).putBytes(bytes);
        }
    }

    private void flag(String name, boolean set) {
        add(name, set ? "true" : null);
    }

    /** A checkout on Windows must not count as an edit: under {@code rerunOnChange} it would renew the host keys. */
    private static @Nullable String meaning(@Nullable String data) {
        if (data == null) {
            return null;
        }
        return switch (DataKind.of(data)) {
            case CLOUD_CONFIG, TALOS -> yamlMeaning(data);
            // cloud-init converts a script's line ends if its first line has a CRLF.
            case SCRIPT ->
                withOneFinalBreak(data.startsWith("\r", data.indexOf('\n') - 1) ? data.replace("\r\n", "\n") : data);
            default -> data;
        };
    }

    private static @Nullable String yamlMeaning(@Nullable String yaml) {
        if (yaml == null) {
            return null;
        }
        String text = yaml.replace("\r\n", "\n");
        boolean endMatters = (text.endsWith("\n") ? KEEPS_BLANK_LINES : BLOCK_SCALAR)
                .matcher(text)
                .find();
        return endMatters ? text : withOneFinalBreak(text);
    }

    private static String withOneFinalBreak(String text) {
        return CharMatcher.is('\n').trimTrailingFrom(text) + "\n";
    }
}
