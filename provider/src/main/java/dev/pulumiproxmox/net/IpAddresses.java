package dev.pulumiproxmox.net;

import com.google.common.net.InetAddresses;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads IP addresses from text, and never asks a resolver. */
public final class IpAddresses {
    private static final Pattern LITERAL = Pattern.compile("[0-9a-fA-F:.]{2,45}");

    private IpAddresses() {}

    public static Optional<InetAddress> parse(String text) {
        String literal = text.strip();
        if (!LITERAL.matcher(literal).matches() || !InetAddresses.isInetAddress(literal)) {
            return Optional.empty();
        }
        // Java would turn ::ffff:192.0.2.1 into an address of the other family.
        return Optional.of(InetAddresses.forString(literal))
                .filter(address -> literal.contains(":") == address instanceof Inet6Address);
    }

    /** The shortest lower-case form of an address or a CIDR. Any other text, such as {@code DHCP}, is lower-cased. */
    public static String canonical(String text) {
        return Cidr.parse(text)
                .map(Cidr::toString)
                .or(() -> parse(text).map(InetAddresses::toAddrString))
                .orElseGet(() -> text.strip().toLowerCase(Locale.ROOT));
    }
}
