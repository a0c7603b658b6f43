package dev.pulumiproxmox.objects.firewall;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.pulumiproxmox.net.Cidr;
import dev.pulumiproxmox.net.IpAddresses;
import dev.pulumiproxmox.settings.Spellings;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what the firewall takes as an address: a host, a network, or the name of an alias or an IP set. */
final class FirewallAddresses {
    static final String NAME = "[A-Za-z][A-Za-z0-9_-]{1,63}";
    static final String NAME_FIX = "Use a letter and then 1 to 63 letters, digits, hyphens or underscores";

    private static final Pattern REFERENCE = Pattern.compile("(\\+?)(?:(dc|guest|sdn)/)?([a-z][a-z0-9_-]+)");

    /**
     * The name of an alias or an IP set, in lower case.
     *
     * @param scope {@code dc}, {@code guest} or {@code sdn}; if it is empty, a guest's own comes before the cluster's
     */
    record Reference(boolean isIpSet, String scope, String name) {}

    private FirewallAddresses() {}

    static Optional<Reference> reference(String text) {
        Matcher parts = REFERENCE.matcher(Spellings.lowerCase(text));
        return parts.matches()
                ? Optional.of(
                        new Reference(!parts.group(1).isEmpty(), Strings.nullToEmpty(parts.group(2)), parts.group(3)))
                : Optional.empty();
    }

    /** A host counts as a network of one address. */
    static Optional<Cidr> network(String text) {
        return Cidr.parseNetwork(text.contains("/") ? text : text + hostPrefix(text));
    }

    /** The first and the last address of {@code FIRST-LAST}. */
    static Optional<List<InetAddress>> range(String text) {
        List<String> parts = Splitter.on('-').splitToList(text);
        List<InetAddress> ends =
                parts.stream().flatMap(end -> IpAddresses.parse(end).stream()).toList();
        return parts.size() == 2 && ends.size() == 2 && isInOrder(ends.get(0), ends.get(1))
                ? Optional.of(ends)
                : Optional.empty();
    }

    static boolean isInOrder(InetAddress first, InetAddress second) {
        return first.getClass() == second.getClass()
                && Arrays.compareUnsigned(first.getAddress(), second.getAddress()) <= 0;
    }

    /** One text for all spellings. As in Proxmox, a network has no host bits, and a host no prefix. */
    static String canonical(String text) {
        return network(text).map(cidr -> withoutHostPrefix(cidr.network())).orElse(Spellings.lowerCase(text));
    }

    static String withoutHostPrefix(Cidr cidr) {
        return cidr.toString().endsWith(hostPrefix(cidr.host())) ? cidr.host() : cidr.toString();
    }

    private static String hostPrefix(String address) {
        return address.contains(":") ? "/128" : "/32";
    }
}
