package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Shape;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Address;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Setting;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.args.VmMeanings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The settings of Proxmox's own cloud-init drive. They are listed here instead of annotated, because the content record
 * is also used for seeds that the provider builds.
 */
public final class BuiltinSettings {
    public static final PropertyPath CLOUD_INIT = PropertyPath.of("cloudInit");
    public static final Address PASSWORD = Address.of("cipassword");

    private static final Shape TEXT = Shape.Scalar.TEXT;
    private static final Shape LIST = new Shape.ListOf(TEXT);
    private static final Map<String, String> ADDRESS_OPTIONS =
            Map.of("ipv4", "ip", "gateway4", "gw", "ipv6", "ip6", "gateway6", "gw6");
    private static final Map<String, Setting> BY_PROPERTY = Stream.of(
                    setting("user", Address.of("ciuser"), TEXT, new Meaning.Trimmed(), ""),
                    setting("password", PASSWORD, TEXT, new Meaning.Password(), ""),
                    setting("sshKeys", Address.of("sshkeys"), LIST, new VmMeanings.SshKeyList(), ""),
                    setting("dnsServers", Address.of("nameserver"), LIST, new Meaning.Words(), ""),
                    setting("searchDomains", Address.of("searchdomain"), LIST, new Meaning.Words(), ""),
                    setting("format", Address.of("citype"), TEXT, new VmMeanings.CloudInitType(), ""),
                    setting("upgrade", Address.of("ciupgrade"), Shape.Scalar.BOOLEAN, new Meaning.Plain(), "1"),
                    // This is the only one that applies whichever way the seed is delivered.
                    setting(
                            "installGuestAgent",
                            new Address("agent", "enabled"),
                            Shape.Scalar.BOOLEAN,
                            new Meaning.Plain(),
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
                .flatMap(text -> new VmMeanings.SshKeyList().readItems(text).stream())
                .toList();
    }

    /** The inputs with only those cloud-init properties that are stored in the VM's configuration, and with their defaults. */
    static Props<VmArgs> asStored(Props<VmArgs> inputs) {
        if (!(inputs.at(CLOUD_INIT) instanceof Value.Fields cloudInit)) return inputs;
        boolean builtin = new Value.Text("builtin").equals(cloudInit.fields().get("delivery"));
        Value.Fields stored = builtin ? cloudInit : Value.Fields.EMPTY;
        Value networks = stored.fields().getOrDefault("networks", Value.Fields.EMPTY);
        for (var nic : networks.children().entrySet()) {
            if (nic.getValue() instanceof Value.Fields addresses
                    && !addresses.fields().containsKey("ipv4")
                    && !addresses.fields().containsKey("ipv6")) {
                stored = stored.with(PropertyPath.of("networks", nic.getKey(), "ipv4"), new Value.Text("dhcp"));
            }
        }
        PropertyPath agent = PropertyPath.of("installGuestAgent");
        Value yes = new Value.Bool(true);
        return inputs.with(CLOUD_INIT, stored.with(agent, yes.equals(cloudInit.at(agent)) ? yes : null));
    }

    static Optional<Setting> at(PropertyPath path) {
        List<String> steps = path.steps();
        if (!CLOUD_INIT.covers(path)) {
            return Optional.empty();
        } else if (steps.size() == 3 && steps.get(1).equals("snippets")) {
            return Optional.of(
                    Setting.plain(path, new Address("cicustom", path.last()), TEXT, new Meaning.Plain(), ""));
        } else if (steps.size() == 4 && steps.get(1).equals("networks")) {
            String key = steps.get(2).replace("net", "ipconfig");
            return Optional.ofNullable(ADDRESS_OPTIONS.get(path.last()))
                    .map(option -> Setting.plain(path, new Address(key, option), TEXT, new Meaning.IpAddress(), ""));
        }
        return Optional.ofNullable(steps.size() == 2 ? BY_PROPERTY.get(path.last()) : null);
    }

    private static Setting setting(String property, Address address, Shape shape, Meaning meaning, String unset) {
        return Setting.plain(CLOUD_INIT.child(property), address, shape, meaning, unset);
    }
}
