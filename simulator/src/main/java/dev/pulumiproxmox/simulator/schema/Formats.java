package dev.pulumiproxmox.simulator.schema;

import static dev.pulumiproxmox.simulator.schema.Field.formatted;
import static dev.pulumiproxmox.simulator.schema.Field.integer;
import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.core.Text;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Proxmox's named formats. */
public final class Formats {
    private static final String LABEL = "[a-zA-Z0-9](?:[a-zA-Z0-9-]*[a-zA-Z0-9])?";
    private static final String OCTET = "(?:25[0-5]|(?:2[0-4]|1[0-9]|[1-9])?[0-9])";
    private static final String V4 = "(?:" + OCTET + "\\.){3}" + OCTET;
    private static final String STORAGE = "(?i)[a-z][a-z0-9._-]*[a-z0-9]";

    private static final Consumer<String> VMID_FORMAT =
            regex("[1-9][0-9]{2,8}", "value does not look like a valid VM ID");
    private static final Consumer<String> CONFIG_ID_FORMAT =
            regex("(?i)[a-z][a-z0-9_-]+", "invalid configuration ID '%s'");
    private static final Consumer<String> STORAGE_FORMAT =
            regex(STORAGE, "storage ID '%s' contains illegal characters");

    static final Consumer<String> VOLUME_FORMAT = regex(STORAGE + ":.+", "unable to parse volume ID '%s'");

    private static final Consumer<String> INTERFACE_FORMAT =
            regex("(?i)[a-z][a-z0-9_]{1,20}([:.]\\d+)?", "invalid network interface name '%s'");

    public static final Field INTERFACE = formatted(INTERFACE_FORMAT).maxLength(20);
    public static final Field INTERFACES = listOf(INTERFACE_FORMAT);
    public static final Field VMID = integer().inFormat(VMID_FORMAT);
    public static final Field VMIDS = listOf(VMID_FORMAT);
    public static final Field CONFIG_ID = formatted(CONFIG_ID_FORMAT);
    public static final Field CONFIG_IDS = listOf(CONFIG_ID_FORMAT);
    public static final Field STORAGE_ID = formatted(STORAGE_FORMAT);
    public static final Field STORAGE_IDS = listOf(STORAGE_FORMAT);
    public static final Field VOLUME_ID = formatted(VOLUME_FORMAT);
    public static final Field NODE = formatted(regex(LABEL, "value does not look like a valid node name"));
    public static final Field POOL_ID = formatted(regex(
                    "[^/]*(/[^/]*){0,2}/*", "pool name '%s' nested too deeply (max levels = 3)")
            .andThen(regex("[A-Za-z0-9._-]+(/[A-Za-z0-9._-]+){0,2}", "pool name '%s' contains invalid characters")));
    static final Consumer<String> DNS_NAME_FORMAT =
            regex("(" + LABEL + "\\.)*" + LABEL, "value does not look like a valid DNS name");
    public static final Field DNS_NAME = formatted(DNS_NAME_FORMAT);
    static final Field STARTUP =
            formatted(regex("(?!0$)(,*(order=|up=|down=)?\\d+(,+|$))+", "unable to parse startup options"));
    public static final Field CONTENTS =
            listOf(regex("images|rootdir|vztmpl|iso|backup|snippets|import|none", "invalid content type '%s'"));
    public static final Field DIGEST = text().maxLength(40);

    static final Field TAGS = listOf(regex("(?i)[a-z0-9_][a-z0-9_+.-]*", "invalid characters in tag"));
    static final Field URL_ENCODED = formatted(regex("[-%a-zA-Z0-9_.!~*'()]*", "invalid urlencoded string: %s"));
    public static final Field BRIDGE = formatted(regex("[-_.\\w]+", "invalid bridge ID '%s'"));
    static final Field MAC = formatted(
            regex("(?i)[a-f0-9][02468ace](:[a-f0-9]{2}){5}", "value does not look like a valid unicast MAC address"));
    static final Field DISK_SIZE = formatted(Sizes::parse);
    public static final Field IPV4 = formatted(regex(V4, "value does not look like a valid IPv4 address"));
    public static final Field IPV6 = formatted(rule(Formats::isIpv6, "value does not look like a valid IPv6 address"));
    static final Field IPV4_CONFIG = formatted(regex(
            "dhcp|manual|" + V4 + "/([89]|[12]\\d|3[0-2])",
            "value does not look like a valid ipv4 network configuration"));
    static final Field IPV6_CONFIG = formatted(rule(
            value -> value.matches("auto|dhcp|manual")
                    || (value.matches(".*/([89]|[1-9]\\d|1[01]\\d|12[0-8])")
                            && isIpv6(value.substring(0, value.lastIndexOf('/')))),
            "value does not look like a valid ipv6 network configuration"));
    static final Field ADDRESSES = listOf(rule(
            value -> isIpv6(value) || DNS_NAME.problem(value) == null, "value does not look like a valid address: %s"));

    private Formats() {}

    /** A format whose message may show the value as {@code %s}. */
    public static Consumer<String> regex(String regex, String message) {
        return rule(Pattern.compile(regex).asMatchPredicate(), message);
    }

    public static Field listOf(Consumer<String> format) {
        return formatted(items -> Text.list(items).forEach(format));
    }

    private static Consumer<String> rule(Predicate<String> valid, String message) {
        return value -> {
            if (!valid.test(value)) {
                throw ApiError.failure(message.replace("%s", value));
            }
        };
    }

    private static boolean isIpv6(String value) {
        try {
            return value.matches("[\\p{XDigit}:.]+") && new URI("//[" + value + "]").getHost() != null;
        } catch (URISyntaxException e) {
            return false;
        }
    }
}
