package dev.pulumiproxmox.protocol;

import java.util.List;
import java.util.Map;

/**
 * Everything that a provider offers.
 *
 * @param metadata the schema's top-level entries that no record declares, as maps, lists and texts
 * @param stateFormat written into every resource's state; state with a higher number is refused
 */
public record Definition(
        String name,
        String version,
        int stateFormat,
        Map<String, Object> metadata,
        Configurable<?> config,
        List<Resource<?, ?>> resources,
        List<Lookup<?, ?>> lookups) {
    public String token(String member) {
        return name + ":index:" + member;
    }
}
