package dev.pulumiproxmox.simulator.core;

import java.util.Locale;
import java.util.regex.Pattern;

/** Disk sizes as Proxmox reads and writes them. */
public final class Sizes {
    public static final long KIB = 1024;
    public static final long MIB = KIB * KIB;
    public static final long GIB = MIB * KIB;
    private static final String UNITS = "KMGT";
    private static final Pattern SIZE = Pattern.compile("(\\d+(?:\\.\\d+)?)(?:([KMGT])(?:iB)?)?");

    private Sizes() {}

    public static boolean isSize(String size) {
        return SIZE.matcher(size).matches();
    }

    /** Bytes, rounded down. A size without a unit is in bytes. */
    public static long parse(String size) {
        var parts = SIZE.matcher(size);
        ApiError.failIf(!parts.matches(), "value does not look like a valid disk size: " + size);
        long unit = parts.group(2) == null ? 1 : KIB << (10 * UNITS.indexOf(parts.group(2)));
        return (long) (Double.parseDouble(parts.group(1)) * unit);
    }

    /** In the largest unit that is exact. */
    public static String print(long bytes) {
        long amount = bytes;
        int unit = 0;
        while (unit < UNITS.length() && amount % KIB == 0) {
            amount /= KIB;
            unit++;
        }
        return amount + (unit == 0 ? "" : UNITS.substring(unit - 1, unit));
    }

    /** As progress lines show it: {@code 32.0 MiB}. */
    public static String readable(long bytes) {
        int unit = Math.min(UNITS.length(), (63 - Long.numberOfLeadingZeros(bytes | 1)) / 10);
        String name = unit == 0 ? "B" : UNITS.charAt(unit - 1) + "iB";
        return String.format(Locale.ROOT, "%.1f %s", bytes / Math.pow(KIB, unit), name);
    }

    public static long roundUp(long bytes, long step) {
        return (bytes + step - 1) / step * step;
    }
}
