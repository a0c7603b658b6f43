package dev.pulumiproxmox.objects.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.objects.EndpointApi;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectChange;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Spelling;
import dev.pulumiproxmox.settings.Spellings;
import java.util.List;
import java.util.Set;

/** Roles. They have no comment, and so no room for a mark. */
final class RoleApi extends EndpointApi<RoleArgs> {
    private static final String PRIVILEGES = "privs";
    private static final String ADMINISTRATOR = "Administrator";

    private final DeclaredRoles declared;

    RoleApi(DeclaredRoles declared) {
        super(RoleArgs.class);
        this.declared = declared;
    }

    @Override
    public void check(Props<RoleArgs> inputs, Problems problems) {
        declared.add(inputs.value());
        String name = inputs.value().name();
        if (name != null && name.matches("(?i:PVE).*|NoAccess|" + ADMINISTRATOR)) {
            problems.error(
                    PropertyPath.of("name"),
                    "Proxmox keeps this name for its own roles",
                    "Choose one that does not start with PVE. An Acl grants a built-in role by its name, without a Role");
        }
    }

    @Override
    protected ObjectConfig parse(JsonNode privileges) {
        return ObjectConfig.EMPTY.with(
                PRIVILEGES, Spellings.sorted(ObjectConfig.of(privileges).keys()));
    }

    @Override
    public void preflight(ObjectCall<RoleArgs> call, ObjectChange change) {
        super.preflight(call, change);
        // Without it Proxmox hides some of the grants.
        if (change.deletes()) call.preflight().need("/access", "Sys.Audit");
        if (change.added(PRIVILEGES).isEmpty()) return;
        Set<String> known = new AccessLists(call).roles().get(call.context()).getOrDefault(ADMINISTRATOR, Set.of());
        change.added(PRIVILEGES).stream()
                .filter(privilege -> !known.contains(privilege))
                .forEach(privilege -> call.preflight()
                        .problems()
                        .error(
                                PropertyPath.of("privileges"),
                                "this release of Proxmox has no privilege \"" + privilege + "\"",
                                privilege.equals("VM.Monitor")
                                        ? "Use VM.GuestAgent.Audit to read a guest's addresses, or Sys.Audit for the QEMU monitor"
                                        : Spelling.suggest(
                                                privilege, known, "The role Administrator lists all that it has")));
    }

    @Override
    public void guard(ObjectCall<RoleArgs> call, ObjectChange change) {
        if (!change.removed(PRIVILEGES).isEmpty()) {
            new OwnAccess(call, change)
                    .requireRights(
                            rights -> rights.withRole(call.id(), change.to().words(PRIVILEGES)));
        }
    }

    @Override
    public List<String> users(ObjectCall<RoleArgs> call) {
        return new AccessLists(call)
                .grants().fresh(call.context()).stream()
                        .filter(grant -> grant.role().equals(call.id()))
                        .map(Grant::describe)
                        .sorted()
                        .toList();
    }

    @Override
    public String lock(RoleArgs args) {
        return AccessLists.LOCK;
    }
}
