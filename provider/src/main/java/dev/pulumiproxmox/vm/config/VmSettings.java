package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.settings.Catalog;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.settings.DeviceKind;
import dev.pulumiproxmox.vm.args.VmArgs;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The catalog of a VM's settings, and the few rules about them that no annotation expresses. */
public final class VmSettings {
    public static final Catalog<VmArgs> CATALOG = new Catalog<>(VmArgs.class, new VmDialect());

    /** The keys that have no property, each with the reason. {@code extraConfig} refuses them too. */
    public static final Map<String, String> LEFT_OUT = Map.ofEntries(
            Map.entry("autostart", "Proxmox ignores it"),
            Map.entry("bootdisk", "it is deprecated in favour of bootOrder"),
            Map.entry("cdrom", "it is another name for cdroms.ide2"),
            Map.entry("lock", "Proxmox's own tasks set it"),
            Map.entry("meta", "it is read-only"),
            Map.entry("parent", "it is read-only"),
            Map.entry("running-nets-host-mtu", "it is read-only"),
            Map.entry("runningcpu", "it is read-only"),
            Map.entry("runningmachine", "it is read-only"),
            Map.entry("smp", "it is deprecated in favour of cpu.sockets"),
            Map.entry("snaptime", "it is read-only"),
            Map.entry("unused", "Proxmox keeps this list of detached disks itself"),
            Map.entry("vmgenid", "it helps to prove which machine this is"),
            Map.entry("vmstate", "it is read-only"));

    private VmSettings() {}

    public static Declared declared(Props<VmArgs> inputs) {
        return CATALOG.declared(BuiltinSettings.asStored(inputs));
    }

    /** A configuration that holds only the declared devices, each with only its declared options. */
    public static VmConfig devicesOnly(Declared declared) {
        Map<String, Map<String, String>> options = new HashMap<>();
        declared.values().forEach((address, wanted) -> {
            if (wanted.text() != null && declared.devices().containsKey(address.key())) {
                options.computeIfAbsent(address.key(), key -> new LinkedHashMap<>())
                        .put(address.option(), wanted.text());
            }
        });
        return new VmConfig(options.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> OptionSyntax.print(entry.getKey(), entry.getValue()))));
    }

    /** The property that stands for a key, if there is one. */
    public static Optional<PropertyPath> propertyOf(String key) {
        if (key.equals("template") || BuiltinSettings.isKey(key)) {
            return Optional.of(PropertyPath.of(key.equals("template") ? key : "cloudInit"));
        }
        return CATALOG.propertyOf(key, VmConfig.EMPTY);
    }

    public static boolean isCdrom(DeviceKind kind) {
        return kind.property().equals("cdroms");
    }
}
