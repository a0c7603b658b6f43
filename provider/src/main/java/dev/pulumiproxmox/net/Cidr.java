package dev.pulumiproxmox.net;

import com.google.common.net.InetAddresses;
import java.math.BigInteger;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An address with the length of its network's prefix. */
public record Cidr(InetAddress address, int prefix) {
    private static final Pattern FORM = Pattern.compile("([^/]+)/([0-9]{1,3})");

    /** A host's address, which cannot have the prefix 0. */
    public static Optional<Cidr> parse(String text) {
        return parseNetwork(text).filter(cidr -> cidr.prefix >= 1);
    }

    public static Optional<Cidr> parseNetwork(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            return Optional.empty();
        }
        return IpAddresses.parse(parts.group(1))
                .map(address -> new Cidr(address, Integer.parseInt(parts.group(2))))
                .filter(cidr -> cidr.hostBits() >= 0);
    }

    public boolean isIpv6() {
        return address instanceof Inet6Address;
    }

    public String host() {
        return InetAddresses.toAddrString(address);
    }

    public String netmask() {
        BigInteger mask = ones(prefix).shiftLeft(hostBits());
        return InetAddresses.toAddrString(
                isIpv6() ? InetAddresses.fromIPv6BigInteger(mask) : InetAddresses.fromIPv4BigInteger(mask));
    }

    /** The same network, without host bits. */
    public Cidr network() {
        BigInteger first = number(address).shiftRight(hostBits()).shiftLeft(hostBits());
        return new Cidr(
                isIpv6() ? InetAddresses.fromIPv6BigInteger(first) : InetAddresses.fromIPv4BigInteger(first), prefix);
    }

    public boolean contains(InetAddress other) {
        return isIpv6() == other instanceof Inet6Address
                && number(address).shiftRight(hostBits()).equals(number(other).shiftRight(hostBits()));
    }

    /** Whether this names an IPv4 network or its broadcast. A /31 or a /32 has neither. */
    public boolean isReserved() {
        BigInteger host = number(address).and(ones(hostBits()));
        return !isIpv6() && hostBits() > 1 && (host.signum() == 0 || host.equals(ones(hostBits())));
    }

    @Override
    public String toString() {
        return host() + "/" + prefix;
    }

    private int hostBits() {
        return (isIpv6() ? 128 : 32) - prefix;
    }

    private static BigInteger number(InetAddress address) {
        return InetAddresses.toBigInteger(address);
    }

    private static BigInteger ones(int count) {
        return BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE);
    }
}
