package dev.pulumiproxmox.simulator.access;

import static java.util.Objects.requireNonNull;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Release;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/** The built-in roles of a release, and those added since. */
public final class Roles {
    private final Map<String, Row> privilegesByRole = new TreeMap<>();
    private final Set<String> all = new TreeSet<>(Set.of("Permissions.Modify"));
    private final Set<String> builtIn;

    Roles(Release release) {
        boolean nine = release == Release.PVE_9;
        group(
                "VM",
                "Audit" + (nine ? " GuestAgent.Audit" : ""),
                "Config.CDROM Config.Cloudinit Console Backup PowerMgmt"
                        + (nine ? " GuestAgent.FileRead GuestAgent.FileSystemMgmt GuestAgent.FileWrite" : ""),
                "Config.Disk Config.CPU Config.Memory Config.Network Config.HWType Config.Options Allocate Clone"
                        + " Migrate Snapshot Snapshot.Rollback "
                        + (nine ? "GuestAgent.Unrestricted Replicate" : "Monitor"));
        group("Sys", "Audit", "", "Console Syslog");
        group("Datastore", "Audit", "AllocateSpace", "Allocate AllocateTemplate");
        group("SDN", "Audit", "Use", "Allocate");
        group("Pool", "Audit", "Audit", "Allocate");
        group("Mapping", "Audit", "Use", "Modify");
        add("PVEUserAdmin", Text.list("User.Modify Group.Allocate Realm.AllocateUser"));
        add("PVEAdmin", privileges("PVEUserAdmin"));
        add("PVETemplateUser", Text.list("VM.Clone VM.Audit"));
        all.addAll(privileges("PVEAdmin"));
        all.addAll(Text.list("Sys.PowerMgmt Sys.Modify Sys.Incoming Sys.AccessNetwork Realm.Allocate"));
        requireNonNull(privilegesByRole.get("PVEAdmin")).remove("Mapping.Modify");
        add("Administrator", all);
        add("NoAccess", List.of());
        builtIn = Set.copyOf(privilegesByRole.keySet());
    }

    /** Gives the built-in roles the privileges that they have in Proxmox 9. */
    public void upgrade() {
        var nine = new Roles(Release.PVE_9);
        privilegesByRole.putAll(nine.privilegesByRole);
        all.clear();
        all.addAll(nine.all);
    }

    /** Each role as a row whose keys are its privileges. */
    public Map<String, Row> all() {
        return privilegesByRole;
    }

    public Set<String> privileges(String role) {
        Row privileges = privilegesByRole.get(role);
        return privileges == null ? Set.of() : privileges.keySet();
    }

    public boolean isBuiltIn(String role) {
        return builtIn.contains(role);
    }

    public void checkPrivileges(Collection<String> privileges) {
        for (String privilege : privileges) {
            if (!all.contains(privilege)) {
                throw ApiError.badParameter("privs", "invalid format - invalid privilege '" + privilege + "'\n");
            }
        }
    }

    /** Each level has the privileges of those below it. */
    private void group(String area, String audit, String user, String admin) {
        Function<String, List<String>> named = names ->
                Text.list(names).stream().map(name -> area + "." + name).toList();
        add("PVEAuditor", named.apply(audit));
        if (!user.isEmpty()) {
            add("PVE" + area + "User", named.apply(audit + " " + user));
        }
        add("PVE" + area + "Admin", named.apply(audit + " " + user + " " + admin));
        add("PVEAdmin", privileges("PVE" + area + "Admin"));
    }

    private void add(String role, Collection<String> privileges) {
        Row row = privilegesByRole.computeIfAbsent(role, name -> new Row());
        privileges.forEach(privilege -> row.with(privilege, true));
    }
}
