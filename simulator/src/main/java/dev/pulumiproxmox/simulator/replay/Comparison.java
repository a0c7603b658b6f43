package dev.pulumiproxmox.simulator.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.pulumiproxmox.simulator.core.Text;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares answers, leaving out what differs from run to run: order, generated ids, times and usage figures. */
final class Comparison {
    private static final Set<String> VOLATILE = Set.copyOf(Text.list(
            "digest ticket CSRFPreventionToken ssl_fingerprint pid pstart starttime endtime ctime snaptime timestamp next-run uptime cpu disk mem"
                    + " memhost netin netout diskread diskwrite used avail used_fraction statistics"));
    /** The size of the machine that the recordings were made on. */
    private static final Set<String> HOST_SIZES = Set.of("maxmem", "maxdisk", "total");

    private static final Pattern GENERATED =
            Pattern.compile("(?i)bc:24:11(:\\p{XDigit}{2}){3}|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Map<Pattern, String> MASKS = Map.of(
            Pattern.compile("(/etc/network/interfaces\\S*)\t.*"),
            "$1",
            Pattern.compile("(UPID:[^:]+)(:\\p{XDigit}+){3}"),
            "$1",
            Pattern.compile("fe80::be24:11ff:fe[\\p{XDigit}:]+|ctime=\\d+|\\b\\p{XDigit}{40}\\b|\\$5\\$\\S+"),
            "*",
            Pattern.compile("\\w{3} \\w{3} [ \\d]\\d \\d\\d:\\d\\d:\\d\\d \\d{4}"),
            "*",
            Pattern.compile("(pveupload-|tmp_dwnl\\.)\\p{XDigit}+"),
            "$1");

    private final String sent;

    /** A MAC or a UUID that occurs in {@code sent} was not generated, and so must come back as it is. */
    Comparison(String sent) {
        this.sent = Text.lower(sent);
    }

    /** Both are objects with {@code status}, {@code reason}, {@code body} and {@code exitstatus}. */
    Optional<String> difference(JsonNode recorded, JsonNode actual) {
        return Stream.of("status", "reason", "body", "exitstatus")
                .flatMap(part -> {
                    String wanted = canonical(recorded.path(part));
                    String got = canonical(actual.path(part));
                    return wanted.equals(got)
                            ? Stream.empty()
                            : Stream.of(part + " is " + got + "\n  recorded: " + wanted);
                })
                .findFirst();
    }

    private String canonical(JsonNode node) {
        if (node.isArray()) {
            return node.valueStream().map(this::canonical).sorted().toList().toString();
        }
        if (!node.isObject()) {
            return node.isTextual() ? new TextNode(masked(node.asText())).toString() : node.toString();
        }
        boolean ofHost = node.path("type").asText().matches("node|storage") || node.has("avail");
        // A running container reports what its file system has room for.
        boolean isMounted = node.path("type").asText().equals("lxc")
                && node.path("status").asText().equals("running");
        var members = new TreeMap<String, String>();
        node.forEachEntry((key, value) -> {
            // The key cpu is a load in lists, and a setting in a configuration.
            boolean isSetting = key.equals("cpu") && value.isTextual();
            if ((VOLATILE.contains(key) && !isSetting)
                    || (ofHost && HOST_SIZES.contains(key))
                    || (isMounted && key.equals("maxdisk"))) {
                members.put(key, "*");
            } else {
                members.put(
                        key,
                        key.equals("content") ? new TreeSet<>(Text.list(value.asText())).toString() : canonical(value));
            }
        });
        return members.toString();
    }

    private String masked(String value) {
        String masked =
                GENERATED.matcher(value).replaceAll(id -> sent.contains(Text.lower(id.group())) ? id.group() : "*");
        for (var mask : MASKS.entrySet()) {
            masked = mask.getKey().matcher(masked).replaceAll(mask.getValue());
        }
        return masked;
    }
}
