package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.access.Access;
import dev.pulumiproxmox.simulator.access.Accounts;
import dev.pulumiproxmox.simulator.access.Acl;
import dev.pulumiproxmox.simulator.access.Pools;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;

/** Ticket login, and the caller's own permissions. */
final class LoginApi {
    private static final List<String> TOP_PATHS = Text.list("/ /access /access/groups /nodes /pool /sdn /storage /vms");

    /** The privileges that the web interface is told of, by the first segment of their path. */
    private static final Map<String, String> CAPABILITIES = Map.of(
            "vms", "VM\\..*|Permissions.Modify",
            "access", "(User|Group)\\..*|Permissions.Modify",
            "storage", "Datastore\\..*|Permissions.Modify",
            "nodes", "Sys\\..*|Permissions.Modify",
            "sdn", "SDN\\..*|Permissions.Modify",
            "mapping", "Mapping\\..*|Permissions.Modify",
            "dc", "Sys.Audit|Sys.Modify|SDN\\..*");

    private LoginApi() {}

    static void register(Router router) {
        router.on("POST", "/access/ticket")
                .takes(Schema.of("username password", text().required())
                        .with("realm otp path privs tfa-challenge", text())
                        .flags("new-format"))
                .returns(LoginApi::logIn);
        router.on("GET", "/access/domains").returns(call -> Text.list("pam pve").stream()
                .map(realm -> Row.of("realm", realm).with("type", realm))
                .toList());
        router.on("GET", "/access/permissions")
                .takes(Schema.of("path userid", text()))
                .returns(LoginApi::permissions);
    }

    private static Row logIn(Call call) {
        Access access = call.cluster().access;
        String name = call.get("username");
        String user =
                name.contains("@") ? name : name + "@" + call.find("realm").orElse("");
        String password = call.get("password");
        boolean renews = access.tickets()
                .valid(password)
                .filter(old -> old.user().equals(user))
                .isPresent();
        if (!(renews || access.accounts().hasPassword(user, password))
                || !access.accounts().mayLogIn(user)) {
            throw ApiError.unauthorized("authentication failure");
        }
        var capabilities = new Row();
        CAPABILITIES.forEach((area, pattern) -> {
            var privileges = new Row();
            access.privileges(user, area.equals("dc") ? "/" : "/" + area).keySet().stream()
                    .filter(privilege -> privilege.matches(pattern))
                    .forEach(privilege -> privileges.with(privilege, true));
            capabilities.with(area, privileges);
        });
        var ticket = access.tickets().issue(user);
        return Row.of("username", user)
                .with("ticket", ticket.value())
                .with("CSRFPreventionToken", ticket.csrfToken())
                .with("clustername", Cluster.NAME)
                .with("cap", capabilities);
    }

    /** The value of a privilege says whether it propagates; 0 is still a privilege held. */
    private static Row permissions(Call call) {
        Access access = call.cluster().access;
        String id = call.find("userid").orElse(call.caller().id());
        if (!id.equals(call.caller().id())
                && !Accounts.userOf(id).equals(call.caller().id())) {
            call.caller().require("/access", "Sys.Audit");
        }
        Function<String, Row> on = path -> new Row().withAll(access.privileges(id, Acl.normalize(path)));
        if (call.find("path").isPresent()) {
            return Row.of(call.get("path"), on.apply(call.get("path")));
        }
        var paths = new TreeSet<>(TOP_PATHS);
        paths.addAll(access.acl().paths());
        for (Pools.Pool pool : access.pools().all().values()) {
            pool.vms.forEach(vmId -> paths.add("/vms/" + vmId));
            pool.storages.forEach(storage -> paths.add("/storage/" + storage));
        }
        var all = new Row();
        for (String path : paths) {
            Row privileges = on.apply(path);
            all.with(path, privileges.isEmpty() ? null : privileges);
        }
        return all;
    }
}
