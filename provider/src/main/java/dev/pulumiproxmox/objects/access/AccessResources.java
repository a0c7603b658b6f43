package dev.pulumiproxmox.objects.access;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.objects.ObjectApi;
import dev.pulumiproxmox.objects.ObjectResource;
import dev.pulumiproxmox.protocol.Resource;
import java.util.List;
import java.util.stream.Stream;

/** Pools, and who may do what. */
public final class AccessResources {
    private AccessResources() {}

    public static List<Resource<?, ?>> all(Connection connection) {
        DeclaredRoles roles = new DeclaredRoles();
        return Stream.<ObjectApi<?>>of(
                        new PoolApi(),
                        new UserApi(),
                        new GroupApi(),
                        new RoleApi(roles),
                        new AclApi(roles),
                        new TokenApi())
                .<Resource<?, ?>>map(api -> ObjectResource.of(connection, api))
                .toList();
    }
}
