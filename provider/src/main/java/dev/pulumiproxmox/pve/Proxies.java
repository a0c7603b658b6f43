package dev.pulumiproxmox.pve;

import dev.pulumiproxmox.net.Cidr;
import dev.pulumiproxmox.net.IpAddresses;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The standard proxy variables, read as Pulumi itself reads them: loopback is never sent through a proxy. */
public final class Proxies {
    public static final Proxies NONE = new Proxies(Map.of());

    private final Map<String, String> environment;

    public Proxies(Map<String, String> environment) {
        this.environment = environment;
    }

    /**
     * The proxy to use for a URL.
     *
     * @throws IllegalArgumentException if the variable is unusable; the message omits its value, which may hold a password
     */
    public Optional<URI> forUrl(URI url) {
        String host = unbracket(String.valueOf(url.getHost()).toLowerCase(Locale.ROOT));
        if (isLoopback(host) || exemptions().stream().anyMatch(rule -> exempts(rule, host, port(url)))) {
            return Optional.empty();
        }
        return Stream.of(url.getScheme().toUpperCase(Locale.ROOT) + "_PROXY", "ALL_PROXY")
                .flatMap(name -> variable(name).map(value -> parse(name, value)).stream())
                .findFirst();
    }

    static int port(URI url) {
        if (url.getPort() > 0) return url.getPort();
        return switch (url.getScheme()) {
            case "https" -> 443;
            case "http" -> 80;
            default -> 1080;
        };
    }

    private static URI parse(String name, String value) {
        String unusable = name + " is not a proxy that the provider can use. Write it as http://host:port or "
                + "socks5://host:port, or add the server to NO_PROXY";
        try {
            var proxy = new URI(value.contains("://") ? value : "http://" + value);
            if (proxy.getHost() != null && proxy.getScheme().matches("http|socks5h?")) return proxy;
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(unusable);
        }
        throw new IllegalArgumentException(unusable);
    }

    private Optional<String> variable(String name) {
        return Stream.of(name, name.toLowerCase(Locale.ROOT))
                .map(spelling -> environment.getOrDefault(spelling, "").strip())
                .filter(value -> !value.isEmpty())
                .findFirst();
    }

    private List<String> exemptions() {
        return variable("NO_PROXY")
                .map(list -> List.of(list.toLowerCase(Locale.ROOT).split("[,\\s]+")))
                .orElse(List.of());
    }

    private static boolean exempts(String rule, String host, int port) {
        if (rule.equals("*")) return true;
        if (rule.matches(".+/\\d{1,3}")) return inNetwork(host, rule);
        String name = unbracket(IpAddresses.parse(rule).isPresent() ? rule : rule.replaceFirst(":" + port + "$", ""))
                .replaceFirst("^\\*?\\.", "");
        return host.equals(name) || host.endsWith("." + name);
    }

    private static boolean inNetwork(String host, String cidr) {
        return Cidr.parseNetwork(cidr)
                .flatMap(network -> IpAddresses.parse(host).filter(network::contains))
                .isPresent();
    }

    private static boolean isLoopback(String host) {
        return host.equals("localhost")
                || IpAddresses.parse(host)
                        .filter(InetAddress::isLoopbackAddress)
                        .isPresent();
    }

    private static String unbracket(String host) {
        return host.replace("[", "").replace("]", "");
    }
}
