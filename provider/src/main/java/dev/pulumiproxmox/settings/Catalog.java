package dev.pulumiproxmox.settings;

import dev.pulumiproxmox.protocol.model.Keys;
import dev.pulumiproxmox.protocol.model.Property;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Shape;
import dev.pulumiproxmox.protocol.model.Value;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings and devices that {@link Pve} and {@link Device} declare on a record. It translates in both directions
 * between the record's properties and a {@link Configuration}.
 */
public final class Catalog<A extends Record> {
    private final Dialect dialect;
    private final Map<PropertyPath, Setting> settings = new LinkedHashMap<>();
    private final Map<String, DeviceKind> devices = new LinkedHashMap<>();

    public Catalog(Class<A> type, Dialect dialect) {
        this.dialect = dialect;
        for (Property property : Property.allOf(type).values()) {
            property.find(Device.class)
                    .ifPresentOrElse(
                            device -> devices.put(property.name(), deviceKind(property, device)),
                            () -> settingsIn(property, PropertyPath.ROOT, Pve.NEVER)
                                    .forEach(setting -> settings.put(setting.path(), setting)));
        }
    }

    private static DeviceKind deviceKind(Property property, Device device) {
        boolean numbered = property.shape() instanceof Shape.MapOf;
        Shape shape = property.shape() instanceof Shape.MapOf map ? map.entry() : property.shape();
        String keys = numbered ? property.find(Keys.class).orElseThrow().value() : device.value();
        String optionHotplug = device.optionHotplug().isEmpty() ? device.hotplug() : device.optionHotplug();
        List<Setting> options = Property.allOf(((Shape.Nested) shape).type()).values().stream()
                .flatMap(inner -> settingsIn(inner, PropertyPath.ROOT, optionHotplug))
                .toList();
        return new DeviceKind(
                property.name(), Pattern.compile(keys), numbered, options, device.privilege(), device.hotplug());
    }

    private static Stream<Setting> settingsIn(Property property, PropertyPath parent, String defaultHotplug) {
        PropertyPath path = parent.child(property.name());
        if (property.shape() instanceof Shape.Nested nested) {
            return Property.allOf(nested.type()).values().stream()
                    .flatMap(inner -> settingsIn(inner, path, defaultHotplug));
        }
        return property.find(Pve.class).stream().map(pve -> Setting.of(pve, path, property.shape(), defaultHotplug));
    }

    /** The settings that belong to no device. */
    public Collection<Setting> settings() {
        return Collections.unmodifiableCollection(settings.values());
    }

    public Collection<DeviceKind> deviceKinds() {
        return Collections.unmodifiableCollection(devices.values());
    }

    /** The kind of device that a key holds in this configuration. */
    public Optional<DeviceKind> kindOf(String key, Configuration config) {
        return devices.values().stream()
                .filter(kind -> kind.keys().matcher(key).matches() && dialect.holds(kind, key, config))
                .findFirst();
    }

    /** The kind of device that a path is in. */
    public Optional<DeviceKind> kindAt(PropertyPath path) {
        return Optional.ofNullable(devices.get(path.steps().get(0)));
    }

    /** The key of the device at exactly this path. */
    Optional<String> deviceAt(PropertyPath path) {
        return kindAt(path).filter(kind -> path.steps().size() == kind.depth()).map(kind -> kind.keyAt(path));
    }

    public Optional<Setting> settingAt(PropertyPath path) {
        return kindAt(path).map(kind -> kind.settingAt(path)).orElseGet(() -> Optional.ofNullable(settings.get(path))
                .or(() -> dialect.unannotatedSettingAt(path)));
    }

    /** The settings that are stored in a key. */
    public List<Setting> settingsOf(String key, Configuration config) {
        return kindOf(key, config).map(kind -> kind.settingsOf(key)).orElseGet(() -> settings.values().stream()
                .filter(setting -> setting.address().key().equals(key))
                .toList());
    }

    /** The device or the first setting that is stored in a key. */
    public Optional<PropertyPath> propertyOf(String key, Configuration config) {
        return kindOf(key, config)
                .map(kind -> kind.pathOf(key))
                .or(() -> settingsOf(key, config).stream().map(Setting::path).findFirst());
    }

    /** The privileges that are declared for writing a key. */
    public List<String> privilegesOf(String key, Configuration config) {
        return Stream.concat(
                        kindOf(key, config).stream().map(DeviceKind::privilege),
                        settingsOf(key, config).stream().map(Setting::privilege))
                .filter(privilege -> !privilege.isEmpty())
                .distinct()
                .toList();
    }

    /** The settings and devices that these inputs declare, each value in Proxmox's spelling. */
    public Declared declared(Props<?> inputs) {
        Declared declared = new Declared(new LinkedHashMap<>(), new TreeMap<>());
        inputs.tree().fields().forEach((name, value) -> collect(PropertyPath.of(name), value, declared));
        return declared;
    }

    private void collect(PropertyPath path, Value value, Declared into) {
        if (value instanceof Value.Fields object) {
            deviceAt(path).ifPresent(key -> into.devices().put(key, path));
            object.fields().forEach((name, child) -> collect(path.child(name), child, into));
        } else if (!value.hasUnknown()) {
            settingAt(path).ifPresent(setting -> into.values()
                    .putIfAbsent(setting.address(), new Declared.DeclaredValue(setting, setting.write(value))));
        }
    }

    /**
     * The properties that would declare a configuration. They hold every setting that has a value or is declared, and
     * every device whose key is not in {@code hidden}.
     */
    public Value.Fields readBack(Configuration config, Declared declared, Set<String> hidden) {
        Value.Fields tree = withSettings(Value.Fields.EMPTY, settings.values(), config, declared);
        for (String key : config.keys()) {
            DeviceKind kind = kindOf(key, config).orElse(null);
            Declared.DeclaredValue raw = declared.values().get(Address.of(key));
            if (kind != null && !hidden.contains(key)) {
                tree = tree.with(kind.pathOf(key), dialect.otherPropertiesOf(key, config));
                tree = withSettings(tree, kind.settingsOf(key), config, declared);
            } else if (raw != null && raw.setting().means(Meaning.Raw.class)) {
                tree = tree.with(raw.setting().path(), raw.setting().read(config.get(key)));
            }
        }
        return tree;
    }

    private static Value.Fields withSettings(
            Value.Fields tree, Collection<Setting> settings, Configuration config, Declared declared) {
        Value.Fields result = tree;
        Map<String, Map<String, String>> parsed = new HashMap<>();
        for (Setting setting : settings) {
            Address address = setting.address();
            String text = address.isWholeKey()
                    ? config.get(address)
                    : parsed.computeIfAbsent(address.key(), config::options).get(address.option());
            if ((text != null && !text.isBlank())
                    || setting.is(Setting.Trait.SHOWN)
                    || declared.values().containsKey(address)) {
                result = result.with(setting.path(), setting.on(config).read(text));
            }
        }
        return result;
    }

    /**
     * The whole text of a key after one setting in it is set, or unset by a null text. The key's other options stay.
     *
     * @return null if the key is to be deleted
     */
    public @Nullable String patch(Configuration config, Address address, @Nullable String text) {
        if (address.isWholeKey()) return text;
        String key = address.key();
        Map<String, String> options = config.options(key);
        options.compute(address.option(), (option, old) -> text);
        options.keySet().removeAll(dialect.displacedBy(address, text));
        if (kindOf(key, config).isEmpty()) {
            if (options.isEmpty()) return null;
            settingsOf(key, config).stream()
                    .filter(required -> !required.initial().isEmpty())
                    .forEach(required -> options.putIfAbsent(required.address().option(), required.initial()));
        }
        return dialect.print(key, options);
    }
}
