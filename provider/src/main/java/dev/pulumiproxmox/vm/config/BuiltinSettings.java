package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Shape;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.vm.args.Meaning;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The keys behind Proxmox's own cloud-init drive. They are listed here, not annotated, because the record of the content
 * also serves seeds that Proxmox knows nothing of.
 */
public final class BuiltinSettings {
    public static final PropertyPath CLOUD_INIT = PropertyPath.of("cloudInit");
    public static final Address PASSWORD = Address.of("cipassword");

    private static final Shape TEXT = Shape.Scalar.TEXT;
    private static final Shape LIST = new Shape.ListOf(TEXT);
    private static final Map<String, String> ADDRESS_OPTIONS =
            Map.of("ipv4", "ip", "gateway4", "gw", "ipv6", "ip6", "gateway6", "gw6");
    private static final Map<String, Setting> BY_PROPERTY = Stream.of(
                    setting("user", Address.of("ciuser"), TEXT, Meaning.TRIMMED, ""),
                    setting("password", PASSWORD, TEXT, Meaning.PASSWORD, ""),
                    setting("sshKeys", Address.of("sshkeys"), LIST, Meaning.SSH_KEYS, ""),
                    setting("dnsServers", Address.of("nameserver"), LIST, Meaning.WORDS, ""),
                    setting("searchDomains", Address.of("searchdomain"), LIST, Meaning.WORDS, ""),
                    setting("format", Address.of("citype"), TEXT, Meaning.SEED_FORMAT, ""),
                    setting("upgrade", Address.of("ciupgrade"), Shape.Scalar.BOOLEAN, Meaning.PLAIN, "1"),
                    // The one that counts with any delivery.
                    setting(
                            "installGuestAgent",
                            new Address("agent", "enabled"),
                            Shape.Scalar.BOOLEAN,
                            Meaning.PLAIN,
                            "0"))
            .collect(Collectors.toMap(setting -> setting.path().last(), setting -> setting));

    private BuiltinSettings() {}

    public static boolean isKey(String key) {
        return Slots.isNumbered(key, "ipconfig")
                || Set.of(
                                "ciuser",
                                "cipassword",
                                "sshkeys",
                                "nameserver",
                                "searchdomain",
                                "citype",
                                "ciupgrade",
                                "cicustom")
                        .contains(key);
    }

    /** The SSH keys that a configuration gives to Proxmox's own drive. */
    public static List<String> sshKeysOf(VmConfig config) {
        return Stream.ofNullable(config.get("sshkeys"))
                .flatMap(text -> Stream.ofNullable(Spellings.read(Meaning.SSH_KEYS, LIST, text)))
                .flatMap(Value::texts)
                .toList();
    }

    static Optional<Setting> at(PropertyPath path) {
        List<String> steps = path.steps();
        if (!CLOUD_INIT.covers(path)) {
            return Optional.empty();
        } else if (steps.size() == 3 && steps.get(1).equals("snippets")) {
            return Optional.of(Setting.plain(path, new Address("cicustom", path.last()), TEXT, Meaning.PLAIN, ""));
        } else if (steps.size() == 4 && steps.get(1).equals("networks")) {
            String key = steps.get(2).replace("net", "ipconfig");
            return Optional.ofNullable(ADDRESS_OPTIONS.get(path.last()))
                    .map(option -> Setting.plain(path, new Address(key, option), TEXT, Meaning.IP_ADDRESS, ""));
        }
        return Optional.ofNullable(steps.size() == 2 ? BY_PROPERTY.get(path.last()) : null);
    }

    private static Setting setting(String property, Address address, Shape shape, Meaning meaning, String unset) {
        return Setting.plain(CLOUD_INIT.child(property), address, shape, meaning, unset);
    }
}
