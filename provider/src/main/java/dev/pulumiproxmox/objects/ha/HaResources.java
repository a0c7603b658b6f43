package dev.pulumiproxmox.objects.ha;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.objects.ObjectResource;
import dev.pulumiproxmox.protocol.Resource;
import java.util.List;

/** High availability: which guests have it, and where they run. */
public final class HaResources {
    private HaResources() {}

    public static List<Resource<?, ?>> all(Connection connection) {
        return List.of(
                ObjectResource.of(connection, new HaResourceApi(connection.memory())),
                ObjectResource.of(connection, new HaRuleApi()));
    }
}
