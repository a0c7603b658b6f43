package dev.pulumiproxmox.simulator.api;

import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.core.ApiError;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The table of endpoints. It holds no state, so all simulators share it. */
final class Router {
    static final String NODE = "/nodes/{node}";
    static final String VM = NODE + "/qemu/{vmid}";
    static final String CONTAINER = NODE + "/lxc/{vmid}";
    static final String STORAGE = NODE + "/storage/{storage}";

    static final Router ALL = new Router(List.of(
            LoginApi::register,
            UserApi::register,
            GroupApi::register,
            RoleApi::register,
            TokenApi::register,
            AclApi::register,
            PoolApi::register,
            MappingApi::register,
            ClusterApi::register,
            HaApi::register,
            HaRuleApi::register,
            HaGroupApi::register,
            BackupApi::register,
            BackupInfoApi::register,
            NodeApi::register,
            NetworkApi::register,
            FirewallApi::register,
            TaskApi::register,
            StorageApi::register,
            ContentApi::register,
            UploadApi::register,
            DownloadApi::register,
            VmApi::register,
            ContainerApi::register,
            ContainerConfigApi::register,
            ContainerPowerApi::register,
            ConfigApi::register,
            DiskApi::register,
            SnapshotApi::register,
            PowerApi::register,
            MigrationApi::register,
            AgentApi::register));

    private final List<Route> routes = new ArrayList<>();

    record Match(Route route, Map<String, String> pathParams) {}

    private Router(List<Consumer<Router>> parts) {
        parts.forEach(part -> part.accept(this));
    }

    static String guest(GuestKind kind) {
        return kind == GuestKind.VM ? VM : CONTAINER;
    }

    Route on(String method, String path) {
        var route = new Route(method, path);
        routes.add(route);
        return route;
    }

    Match find(String method, String path) {
        List<String> segments = Route.segmentsOf(path);
        for (Route route : routes) {
            var pathParams = route.match(method, segments);
            if (pathParams.isPresent()) {
                return new Match(route, pathParams.get());
            }
        }
        throw new ApiError(501, "Method '" + method + " " + path + "' not implemented", Map.of());
    }
}
