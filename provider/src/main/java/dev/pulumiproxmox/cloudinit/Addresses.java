package dev.pulumiproxmox.cloudinit;

import java.util.Locale;
import java.util.regex.Pattern;

/** Canonical spellings of addresses, so that they compare by meaning. Nothing here asks a resolver. */
public final class Addresses {
    private static final Pattern MAC = Pattern.compile("[0-9a-f]{2}(:[0-9a-f]{2}){5}");

    private Addresses() {}

    /** Lower case with colons, also for the dashes that Windows prints. */
    public static String canonicalMac(String text) {
        return text.strip().toLowerCase(Locale.ROOT).replace('-', ':');
    }

    static boolean isUnicastMac(String text) {
        String mac = canonicalMac(text);
        return MAC.matcher(mac).matches() && Integer.parseInt(mac.substring(0, 2), 16) % 2 == 0;
    }
}
