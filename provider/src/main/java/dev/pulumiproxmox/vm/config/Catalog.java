package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.protocol.model.Keys;
import dev.pulumiproxmox.protocol.model.Property;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Shape;
import dev.pulumiproxmox.vm.args.Device;
import dev.pulumiproxmox.vm.args.Meaning;
import dev.pulumiproxmox.vm.args.Pve;
import dev.pulumiproxmox.vm.args.VmArgs;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Every setting and kind of device, as the annotations on {@link VmArgs} declare them. */
public final class Catalog {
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

    private static final Map<PropertyPath, Setting> SETTINGS = new LinkedHashMap<>();
    private static final Map<String, DeviceKind> DEVICES = new LinkedHashMap<>();

    static {
        for (Property property : Property.allOf(VmArgs.class).values()) {
            Optional<Device> single = property.find(Device.class);
            if (single.isPresent()) {
                addDevice(property, single.get().value(), false, property.shape());
            } else if (property.shape() instanceof Shape.MapOf map && map.entry() instanceof Shape.Nested) {
                addDevice(property, property.find(Keys.class).orElseThrow().value(), true, map.entry());
            } else {
                settingsIn(property, PropertyPath.ROOT).forEach(setting -> SETTINGS.put(setting.path(), setting));
            }
        }
    }

    private Catalog() {}

    private static void addDevice(Property property, String keys, boolean numbered, Shape shape) {
        List<Setting> settings = Property.allOf(((Shape.Nested) shape).type()).values().stream()
                .flatMap(inner -> settingsIn(inner, PropertyPath.ROOT))
                .toList();
        DEVICES.put(property.name(), new DeviceKind(property.name(), Pattern.compile(keys), numbered, settings));
    }

    private static Stream<Setting> settingsIn(Property property, PropertyPath holder) {
        PropertyPath path = holder.child(property.name());
        if (property.shape() instanceof Shape.Nested nested) {
            return Property.allOf(nested.type()).values().stream().flatMap(inner -> settingsIn(inner, path));
        }
        return property.find(Pve.class).stream().map(pve -> {
            int dot = pve.value().indexOf('.');
            Address address = dot < 0
                    ? Address.of(pve.value())
                    : new Address(pve.value().substring(0, dot), pve.value().substring(dot + 1));
            Set<Setting.Trait> traits = EnumSet.noneOf(Setting.Trait.class);
            if (pve.kept() || pve.fixed()) traits.add(Setting.Trait.KEPT);
            if (pve.fixed()) traits.add(Setting.Trait.FIXED);
            if (pve.shown()) traits.add(Setting.Trait.SHOWN);
            return new Setting(path, address, property.shape(), pve.as(), pve.unset(), pve.initial(), traits, pve.on());
        });
    }

    /** The settings that belong to no device. */
    public static Collection<Setting> settings() {
        return Collections.unmodifiableCollection(SETTINGS.values());
    }

    public static Collection<DeviceKind> deviceKinds() {
        return Collections.unmodifiableCollection(DEVICES.values());
    }

    /** The kind of device that a key holds in this configuration. A drive's slot alone counts as a disk. */
    public static Optional<DeviceKind> kindOf(String key, VmConfig config) {
        boolean cdrom = config.drive(key).filter(Drive::isCdrom).isPresent();
        return DEVICES.values().stream()
                .filter(kind ->
                        kind.isCdrom() == cdrom && kind.keys().matcher(key).matches())
                .findFirst();
    }

    /** The kind of device that a path lies in. */
    public static Optional<DeviceKind> kindAt(PropertyPath path) {
        return Optional.ofNullable(DEVICES.get(path.steps().get(0)));
    }

    /** The key of the device at exactly this path. */
    static Optional<String> deviceAt(PropertyPath path) {
        return kindAt(path)
                .filter(kind -> path.steps().size() == (kind.numbered() ? 2 : 1))
                .map(kind -> keyOf(kind, path));
    }

    static Optional<Setting> settingAt(PropertyPath path) {
        DeviceKind kind = DEVICES.get(path.steps().get(0));
        if (kind != null) {
            List<String> below = path.steps()
                    .subList(
                            Math.min(kind.numbered() ? 2 : 1, path.steps().size()),
                            path.steps().size());
            return kind.settings().stream()
                    .filter(setting -> setting.path().steps().equals(below))
                    .findFirst()
                    .map(setting -> setting.in(kind.pathOf(keyOf(kind, path)), keyOf(kind, path)));
        } else if (path.steps().size() == 2 && path.steps().get(0).equals("extraConfig")) {
            return Optional.of(Setting.plain(path, Address.of(path.last()), Shape.Scalar.TEXT, Meaning.RAW, ""));
        }
        return Optional.ofNullable(SETTINGS.get(path)).or(() -> BuiltinSettings.at(path));
    }

    private static String keyOf(DeviceKind kind, PropertyPath path) {
        return kind.numbered() ? path.steps().get(1) : kind.keys().pattern();
    }

    /** The settings that share a key. */
    public static List<Setting> settingsOf(String key, VmConfig config) {
        return kindOf(key, config).map(kind -> kind.settingsOf(key)).orElseGet(() -> SETTINGS.values().stream()
                .filter(setting -> setting.address().key().equals(key))
                .toList());
    }

    /** The property that stands for a key, if one does. */
    public static Optional<PropertyPath> propertyOf(String key) {
        if (key.equals("template") || BuiltinSettings.isKey(key)) {
            return Optional.of(PropertyPath.of(key.equals("template") ? key : "cloudInit"));
        }
        return kindOf(key, VmConfig.EMPTY)
                .map(kind -> kind.pathOf(key))
                .or(() -> settingsOf(key, VmConfig.EMPTY).stream()
                        .map(Setting::path)
                        .findFirst());
    }
}
