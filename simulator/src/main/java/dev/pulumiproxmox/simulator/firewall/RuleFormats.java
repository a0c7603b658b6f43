package dev.pulumiproxmox.simulator.firewall;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Cidr;
import dev.pulumiproxmox.simulator.core.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The formats of a rule's addresses, ports and protocol. Each throws an {@link ApiError} for a bad value. */
final class RuleFormats {
    static final String NAME = "[A-Za-z][A-Za-z0-9_-]+";
    static final Pattern ALIAS = Pattern.compile("(dc/|guest/)?(" + NAME + ")");

    private RuleFormats() {}

    /** Returns the IP version, or 0 for the name of an alias or an IP set. */
    static int checkAddresses(String list) {
        if (list.matches("\\+\\S+")) {
            ApiError.failIf(list.length() > 65, "ipset name too long");
            return 0;
        }
        if (ALIAS.matcher(list).matches()) {
            ApiError.failIf(list.length() > 64, "alias name too long");
            return 0;
        }
        int version = 0;
        for (String item : items(list)) {
            int next = checkAddressOrRange(item);
            ApiError.failIf(
                    version != 0 && next != version,
                    "detected mixed ipv4/ipv6 addresses in address list '" + list + "'");
            version = next;
        }
        ApiError.failIf(list.contains("-") && list.contains(","), "you can't use a range in a list");
        return version;
    }

    static void checkPorts(String list, boolean mayBeIcmpType) {
        int numbers = 0;
        boolean hasIcmpType = false;
        for (String item : items(list)) {
            if (item.matches("\\d+(:\\d+)?")) {
                List<String> ends = Text.split(item, ':');
                ends.forEach(port -> ApiError.failIf(Double.parseDouble(port) > 65_535, "invalid port '" + port + "'"));
                String last = ends.get(ends.size() - 1);
                ApiError.failIf(
                        Integer.parseInt(ends.get(0)) > Integer.parseInt(last),
                        "backwards range '%s' not allowed, did you mean '%s:%s'?".formatted(item, last, ends.get(0)));
                numbers += ends.size();
            } else if (mayBeIcmpType && isIcmpType(item)) {
                hasIcmpType = true;
            } else {
                ApiError.failIf(!WellKnownNames.SERVICES.contains(item), "invalid port '" + item + "'");
            }
        }
        ApiError.failIf(hasIcmpType && numbers > 0, "ICMP ports not allowed in port range");
        ApiError.failIf(numbers > 15, "too many entries in port list (> 15 numbers)");
    }

    static void checkProtocol(String name) {
        ApiError.failIf(!name.isEmpty() && !WellKnownNames.PROTOCOLS.contains(name), "unknown protocol '" + name + "'");
    }

    static void checkIcmpType(String name) {
        ApiError.failIf(!name.isEmpty() && !isIcmpType(name), "invalid icmp-type value '" + name + "'");
    }

    static Cidr checkCidr(String text) {
        Cidr cidr = Cidr.parse(text)
                .orElseThrow(() -> ApiError.failure("value does not look like a valid IP address or CIDR network"));
        ApiError.failIf(!cidr.hasValidPrefix(), "Invalid prefix length /" + cidr.prefix());
        return cidr;
    }

    /** The text without the prefix of a single host. */
    static String withoutHostPrefix(String text) {
        return text.replaceFirst(text.contains(":") ? "/128$" : "/32$", "");
    }

    static List<String> items(String list) {
        ApiError.failIf(list.endsWith(","), "extraneous commas in list");
        return list.isEmpty() ? List.of() : Text.split(list, ',');
    }

    private static int checkAddressOrRange(String item) {
        var ends = new ArrayList<Cidr>();
        for (String end : Text.split(item, '-')) {
            Cidr cidr = Cidr.parse(end)
                    .orElseThrow(() -> ApiError.failure("invalid IP address: Invalid IP address " + end));
            ApiError.failIf(!cidr.hasValidPrefix(), "invalid IP address: Invalid prefix length /" + cidr.prefix());
            if (cidr.hasHostBits()) {
                String bits = cidr.address()
                        .setBit(cidr.version() == 4 ? 32 : 128)
                        .toString(2)
                        .substring(1);
                throw ApiError.failure("invalid IP address: Invalid prefix " + bits + "/" + cidr.prefix());
            }
            ends.add(cidr);
        }
        ApiError.failIf(
                ends.get(0).address().compareTo(ends.get(ends.size() - 1).address()) > 0,
                "invalid IP address: Begin address is greater than End address " + item.replace("-", " - "));
        return ends.get(0).version();
    }

    private static boolean isIcmpType(String name) {
        return WellKnownNames.ICMP_TYPES.contains(name) || WellKnownNames.ICMPV6_TYPES.contains(name);
    }
}
