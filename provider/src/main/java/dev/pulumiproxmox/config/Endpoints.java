package dev.pulumiproxmox.config;

import dev.pulumiproxmox.protocol.model.Problems;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses an endpoint in the forms that people write, including a URL copied from the web interface. */
final class Endpoints {
    private static final int PROXMOX_PORT = 8006;
    private static final Pattern BARE_IPV6 = Pattern.compile("\\p{XDigit}*:\\p{XDigit}*:[\\p{XDigit}:.]*");
    private static final Pattern FORM = Pattern.compile(
            "(?i)(?:(?<scheme>https?)://)?(?<host>\\w[\\w-]*(?:\\.[\\w-]+)*\\.?|\\[[\\p{XDigit}:.]+])(?::(?<port>\\d{1,5}))?"
                    + "(?<path>/[^?#\\s]*)?(?:[?#].*)?");
    private static final String FIX =
            "Write it as pve1.example.com, pve1.example.com:8006 or https://pve1.example.com:8006";

    private Endpoints() {}

    static Optional<URI> parse(ConfigValue setting, Problems problems) {
        String text = setting.text();
        if (text.contains("@")) {
            return setting.refuse(problems, "holds a login", "Take it out, and use apiToken or headers");
        }
        Matcher parts = FORM.matcher(BARE_IPV6.matcher(text).matches() ? "[" + text + "]" : text);
        if (text.length() > 2048 || !parts.matches()) return setting.refuse(problems, "is not a host or a URL", FIX);
        String scheme = parts.group("scheme");
        // A complete URL without a port uses the scheme's usual port, as in a browser. It probably leads to a proxy.
        int port = parts.group("port") != null
                ? Integer.parseInt(parts.group("port"))
                : scheme == null ? PROXMOX_PORT : -1;
        if (port == 0 || port > 65_535) return setting.refuse(problems, "has a port outside 1 to 65535", FIX);
        String origin =
                (scheme == null ? "https" : scheme) + "://" + parts.group("host") + (port < 0 ? "" : ":" + port);
        String prefix = parts.group("path") == null
                ? ""
                : parts.group("path").replaceFirst("(?i)(/+api2(/json|/extjs)?)?/*$", "");
        try {
            return Optional.of(new URI(origin.toLowerCase(Locale.ROOT) + prefix));
        } catch (URISyntaxException e) {
            return setting.refuse(problems, "is not a host or a URL", FIX);
        }
    }
}
