package dev.pulumiproxmox.pve;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The size of a disk. Units are binary however they are spelt, as in Proxmox. */
public record DiskSize(long bytes) implements Comparable<DiskSize> {
    private static final String UNITS = "KMGT";
    private static final Pattern SIZE = Pattern.compile("(\\d{1,19}(?:\\.\\d{1,30})?) ?(?:([KMGT])(?:I?B|I)?)?");
    private static final long MIB = 1L << 20;
    private static final long GIB = 1L << 30;

    /** As a user writes it: {@code 20G}, {@code 512m}, {@code 1.5TiB}. A bare number is GiB. */
    public static Optional<DiskSize> parse(String text) {
        return parse(text, GIB);
    }

    /** As Proxmox writes it: a bare number is bytes. */
    public static Optional<DiskSize> parseProxmox(String text) {
        return parse(text, 1);
    }

    private static Optional<DiskSize> parse(String text, long bareUnit) {
        Matcher size = SIZE.matcher(text.strip().toUpperCase(Locale.ROOT));
        if (!size.matches()) return Optional.empty();
        long unit = size.group(2) == null ? bareUnit : 1L << (10 * (UNITS.indexOf(size.group(2)) + 1));
        // Java takes 15 ms to set BigDecimal up.
        if (size.group(1).length() <= 6 && !size.group(1).contains(".")) {
            return Optional.of(new DiskSize(Long.parseLong(size.group(1)) * unit));
        }
        BigDecimal bytes =
                new BigDecimal(size.group(1)).multiply(BigDecimal.valueOf(unit)).setScale(0, RoundingMode.CEILING);
        return bytes.toBigInteger().bitLength() < Long.SIZE - 1
                ? Optional.of(new DiskSize(bytes.longValue()))
                : Optional.empty();
    }

    /** Rounded up, since Proxmox allocates in KiB. */
    public DiskSize inWholeKibibytes() {
        return new DiskSize((bytes + 1023) / 1024 * 1024);
    }

    /** Whether a program may ask for it: from 1M to 1024T. */
    public boolean isAllowed() {
        return bytes >= MIB && bytes <= GIB << 20;
    }

    /** A storage rounds a size up by less than one LVM extent. */
    public boolean isShrinkFrom(DiskSize actual) {
        return actual.bytes - bytes >= 4 * MIB;
    }

    /** The exact number for {@code STORAGE:N}, which allocates N GiB. */
    public String gibibytes() {
        return BigDecimal.valueOf(bytes).divide(BigDecimal.valueOf(GIB)).toPlainString();
    }

    /** Rounded up. */
    public long mebibytes() {
        return (bytes + MIB - 1) / MIB;
    }

    @Override
    public int compareTo(DiskSize other) {
        return Long.compare(bytes, other.bytes);
    }

    /** In the largest unit that is exact. */
    @Override
    public String toString() {
        int power = bytes == 0 ? 0 : Math.min(Long.numberOfTrailingZeros(bytes) / 10, UNITS.length());
        return power == 0 ? Long.toString(bytes) : (bytes >> (10 * power)) + UNITS.substring(power - 1, power);
    }
}
