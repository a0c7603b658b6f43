package dev.pulumiproxmox.simulator.core;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An IP address with the length of its prefix. */
public record Cidr(int version, BigInteger address, int prefix) {
    private static final String OCTET = "(?:25[0-5]|(?:2[0-4]|1[0-9]|[1-9])?[0-9])";
    private static final Pattern SHAPE =
            Pattern.compile("((?:" + OCTET + "\\.){3}" + OCTET + "|\\p{XDigit}*:[\\p{XDigit}:.]+)(?:/(\\d{1,3}))?");

    /** Reads {@code ADDRESS} or {@code ADDRESS/PREFIX}. The prefix may be too long for the address. */
    public static Optional<Cidr> parse(String text) {
        Matcher parts = SHAPE.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        int version = text.contains(":") ? 6 : 4;
        try {
            // In brackets, Java never takes the text for a host name to look up.
            byte[] bytes = InetAddress.getByName(version == 6 ? "[" + parts.group(1) + "]" : parts.group(1))
                    .getAddress();
            int prefix = parts.group(2) == null ? bits(version) : Integer.parseInt(parts.group(2));
            return Optional.of(new Cidr(version, new BigInteger(1, bytes), prefix));
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }

    public boolean hasValidPrefix() {
        return prefix <= bits(version);
    }

    public boolean hasHostBits() {
        return !network().equals(address);
    }

    /** The network without its host bits, with the longest run of zeros in an IPv6 address left out. */
    public String printNetwork() {
        int width = version == 4 ? 8 : 16;
        String groups = IntStream.rangeClosed(1, bits(version) / width)
                .map(group ->
                        network().shiftRight(bits(version) - group * width).intValue() & ((1 << width) - 1))
                .mapToObj(group -> Integer.toString(group, version == 4 ? 10 : 16))
                .collect(Collectors.joining(version == 4 ? "." : ":"));
        return Pattern.compile("(^|:)0(:0)+(:|$)")
                        .matcher(groups)
                        .results()
                        .max(Comparator.comparing(
                                zeros -> zeros.group().replace(":", "").length()))
                        .map(zeros -> groups.substring(0, zeros.start()) + "::" + groups.substring(zeros.end()))
                        .orElse(groups)
                + "/" + prefix;
    }

    private BigInteger network() {
        return address.shiftRight(bits(version) - prefix).shiftLeft(bits(version) - prefix);
    }

    private static int bits(int version) {
        return version == 4 ? 32 : 128;
    }
}
