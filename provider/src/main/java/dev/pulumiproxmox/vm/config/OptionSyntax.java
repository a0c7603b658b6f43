package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.pve.PropertyString;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and writes the property string of each key, hiding the ways in which some differ from the rest. */
public final class OptionSyntax {
    /** The option that may be written without its name, by key family. */
    private static final Map<String, String> BARE = Map.ofEntries(
            Map.entry("agent", "enabled"),
            Map.entry("amd-sev", "type"),
            Map.entry("boot", "legacy"),
            Map.entry("cpu", "cputype"),
            Map.entry("hostpci", "host"),
            Map.entry("intel-tdx", "type"),
            Map.entry("machine", "type"),
            Map.entry("memory", "current"),
            Map.entry("net", "model"),
            Map.entry("parallel", "device"),
            Map.entry("rng", "source"),
            Map.entry("serial", "device"),
            Map.entry("startup", "order"),
            Map.entry("usb", "host"),
            Map.entry("vga", "type"),
            Map.entry("virtiofs", "dirid"),
            Map.entry("watchdog", "model"));

    /** Alternative names of options. For the agent we use the name that Proxmox 8 knows too. */
    private static final Map<String, String> ALIASES =
            Map.of("volume", "file", "freeze-fs", "freeze-fs-on-backup", "guest-fsfreeze", "freeze-fs-on-backup");

    private static final Set<String> PRINTED_WITH_NAME = Set.of("startup", "usb", "rng", "watchdog");
    private static final Set<String> SMBIOS_TEXTS =
            Set.of("manufacturer", "product", "version", "serial", "sku", "family");
    private static final Pattern MAC = Pattern.compile("(?i)[0-9a-f]{2}(:[0-9a-f]{2}){5}");

    private OptionSyntax() {}

    public static Map<String, String> parse(String key, String text) {
        Map<String, String> options = new LinkedHashMap<>();
        PropertyString.parse(text, bareOption(key)).options().forEach((name, value) -> {
            if (Slots.isNic(key)
                    && !name.equals("macaddr")
                    && MAC.matcher(value).matches()) {
                options.put("model", name);
                options.put("macaddr", value);
            } else {
                options.put(ALIASES.getOrDefault(name, name), value);
            }
        });
        if (key.equals("smbios1") && "1".equals(options.remove("base64"))) {
            options.replaceAll((name, value) -> SMBIOS_TEXTS.contains(name)
                    ? new String(org.apache.commons.codec.binary.Base64.decodeBase64(value), StandardCharsets.UTF_8)
                    : value);
        }
        return options;
    }

    public static String print(String key, Map<String, String> options) {
        Map<String, String> rest = new LinkedHashMap<>(options);
        Map<String, String> printed = new LinkedHashMap<>();
        String bare = PRINTED_WITH_NAME.contains(Slots.family(key)) ? null : bareOption(key);
        if (Slots.isNic(key) && rest.containsKey("model") && rest.containsKey("macaddr")) {
            printed.put(rest.remove("model"), rest.remove("macaddr"));
        } else if (bare != null && rest.containsKey(bare)) {
            printed.put(bare, rest.remove(bare));
        }
        if (key.equals("smbios1") && !Collections.disjoint(rest.keySet(), SMBIOS_TEXTS)) {
            rest.replaceAll((name, value) -> SMBIOS_TEXTS.contains(name)
                    ? Base64.getEncoder().encodeToString(value.getBytes(StandardCharsets.UTF_8))
                    : value);
            rest.put("base64", "1");
        }
        printed.putAll(rest);
        return new PropertyString(bare, printed).toString();
    }

    private static @Nullable String bareOption(String key) {
        return Slots.isDrive(key) || Slots.isUnused(key) ? "file" : BARE.get(Slots.family(key));
    }
}
