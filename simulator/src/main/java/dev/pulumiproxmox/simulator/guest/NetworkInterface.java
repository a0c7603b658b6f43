package dev.pulumiproxmox.simulator.guest;

import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import java.util.List;

/**
 * An interface as a guest reports it.
 *
 * @param addresses in CIDR form, IPv4 or IPv6
 */
public record NetworkInterface(String name, String mac, List<String> addresses) {
    public static final NetworkInterface LOOPBACK = of("lo", "00:00:00:00:00:00", "127.0.0.1/8", "::1/128");

    public static NetworkInterface of(String name, String mac, String... addresses) {
        return new NetworkInterface(name, mac, List.of(addresses));
    }

    /** The IPv4 address that a made-up guest has on the NIC with this MAC. */
    public static String madeUpIpv4(String mac) {
        int[] bytes = bytes(mac);
        return "10.%d.%d.%d".formatted(bytes[3], bytes[4], bytes[5]);
    }

    static String madeUpIpv6(String mac) {
        return "2001:db8::" + interfaceId(mac);
    }

    static String linkLocal(String mac) {
        return "fe80::" + interfaceId(mac) + "/64";
    }

    Row describe() {
        var listed = addresses.stream()
                .map(cidr -> Text.split(cidr, '/'))
                .map(parts -> Row.of("ip-address", parts.get(0))
                        .with("ip-address-type", parts.get(0).contains(":") ? "ipv6" : "ipv4")
                        .with("prefix", Integer.parseInt(parts.get(1))))
                .toList();
        return Row.of("name", name)
                .with("hardware-address", Text.lower(mac))
                .with("ip-addresses", listed.isEmpty() ? null : listed)
                .with(
                        "statistics",
                        new Row()
                                .withZeros("rx-bytes rx-dropped rx-errs rx-packets tx-bytes tx-dropped tx-errs"
                                        + " tx-packets"));
    }

    /** EUI-64. */
    private static String interfaceId(String mac) {
        int[] bytes = bytes(mac);
        return "%x:%x:%x:%x"
                .formatted(
                        (bytes[0] ^ 2) << 8 | bytes[1],
                        bytes[2] << 8 | 0xff,
                        0xfe00 | bytes[3],
                        bytes[4] << 8 | bytes[5]);
    }

    private static int[] bytes(String mac) {
        return Text.split(mac, ':').stream()
                .mapToInt(pair -> Integer.parseInt(pair, 16))
                .toArray();
    }
}
