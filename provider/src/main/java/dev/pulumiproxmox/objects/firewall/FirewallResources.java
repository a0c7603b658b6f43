package dev.pulumiproxmox.objects.firewall;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.objects.ObjectApi;
import dev.pulumiproxmox.objects.ObjectResource;
import dev.pulumiproxmox.protocol.Resource;
import java.util.List;
import java.util.stream.Stream;

/** Firewalls, and what their rules refer to. */
public final class FirewallResources {
    private FirewallResources() {}

    public static List<Resource<?, ?>> all(Connection connection) {
        return Stream.<ObjectApi<?>>of(
                        new FirewallApi(), new SecurityGroupApi(), new IpSetApi(), new FirewallAliasApi())
                .<Resource<?, ?>>map(api -> ObjectResource.of(connection, api))
                .toList();
    }
}
