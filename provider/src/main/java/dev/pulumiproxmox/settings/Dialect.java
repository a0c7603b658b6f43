package dev.pulumiproxmox.settings;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.PropertyString;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a {@link Catalog} needs to know of one type of object beyond its annotations. The defaults suit a simple one. */
public interface Dialect {
    Dialect PLAIN = new Dialect() {};

    /** The key's property string. */
    default String print(String key, Map<String, String> options) {
        return new PropertyString(null, options).toString();
    }

    /** The setting at a path that has no annotation. */
    default Optional<Setting> unannotatedSettingAt(PropertyPath path) {
        return Optional.empty();
    }

    /** Whether the key holds this kind of device. It decides between kinds that share their slots. */
    default boolean holds(DeviceKind kind, String key, Configuration config) {
        return true;
    }

    /** The properties of a device that are read back although they are not settings. */
    default Value.Fields otherPropertiesOf(String key, Configuration config) {
        return Value.Fields.EMPTY;
    }

    /** The options that must be removed from the same property string when this one is set, or unset by a null text. */
    default Set<String> displacedBy(Address address, @Nullable String text) {
        return Set.of();
    }
}
