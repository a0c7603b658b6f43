package dev.pulumiproxmox.objects.network;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.objects.ObjectApi;
import dev.pulumiproxmox.objects.ObjectResource;
import dev.pulumiproxmox.protocol.Resource;
import java.util.List;
import java.util.stream.Stream;

/** The network interfaces of nodes. */
public final class NetworkResources {
    private NetworkResources() {}

    public static List<Resource<?, ?>> all(Connection connection) {
        return Stream.<ObjectApi<?>>of(new BridgeApi(), new VlanApi())
                .<Resource<?, ?>>map(api -> ObjectResource.of(connection, api))
                .toList();
    }
}
