package dev.pulumiproxmox.settings;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keys and values of one object, as Proxmox spells them. */
public interface Configuration {
    Map<String, String> values();

    /** The options in the key's property string, as a copy that the caller may change. */
    Map<String, String> options(String key);

    default Set<String> keys() {
        return values().keySet();
    }

    default boolean has(String key) {
        return values().containsKey(key);
    }

    default @Nullable String get(String key) {
        return values().get(key);
    }

    default @Nullable String get(Address address) {
        return address.isWholeKey()
                ? get(address.key())
                : options(address.key()).get(address.option());
    }
}
