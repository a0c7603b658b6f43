package dev.pulumiproxmox.settings;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings and devices that a program declares. The provider manages nothing else of a configuration. Unknown values
 * are left out.
 *
 * @param devices the path of each declared device, by key
 */
public record Declared(Map<Address, DeclaredValue> values, Map<String, PropertyPath> devices) {
    /** One declared value. A null text asks for the setting to be unset. */
    public record DeclaredValue(Setting setting, @Nullable String text) {
        public boolean isMetBy(Configuration config) {
            return setting.on(config).isMet(text, config.get(setting.address()));
        }
    }

    public static final Declared NOTHING = new Declared(Map.of(), Map.of());

    /** The paths of all that is declared, in the form that {@link #owning} takes. */
    public List<String> paths() {
        return Stream.concat(devices.values().stream(), values.values().stream().map(wanted -> wanted.setting()
                        .path()))
                .map(PropertyPath::toString)
                .toList();
    }

    /** A copy that also holds the devices and settings at these paths. The added settings have no value. */
    public Declared owning(Catalog<?> catalog, List<String> paths) {
        Declared more = new Declared(new LinkedHashMap<>(values), new TreeMap<>(devices));
        for (String text : paths) {
            PropertyPath path = PropertyPath.parse(text);
            catalog.deviceAt(path).ifPresent(key -> more.devices.putIfAbsent(key, path));
            catalog.settingAt(path)
                    .ifPresent(setting -> more.values.putIfAbsent(setting.address(), new DeclaredValue(setting, null)));
        }
        return more;
    }

    public @Nullable String text(Address address) {
        DeclaredValue wanted = values.get(address);
        return wanted == null ? null : wanted.text();
    }

    /** The property to name in a message about a key. */
    public Optional<PropertyPath> pathOf(String key) {
        return Optional.ofNullable(devices.get(key)).or(() -> values.values().stream()
                .map(DeclaredValue::setting)
                .filter(setting -> setting.address().key().equals(key))
                .map(Setting::path)
                .findFirst());
    }
}
