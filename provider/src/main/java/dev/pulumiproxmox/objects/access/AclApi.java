package dev.pulumiproxmox.objects.access;

import com.google.common.base.Splitter;
import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.objects.ObjectApi;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectChange;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.Permissions;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.SharedRead;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Grants. They have no path of their own: Proxmox lists them all, and adds or removes one with a PUT. */
final class AclApi implements ObjectApi<AclArgs> {
    static final String PATH_FIX =
            "Give one such as /, /vms, /vms/100, /pool/NAME, /storage/NAME, /nodes/NAME, /mapping/pci/NAME or /sdn/zones/ZONE";

    private static final String PROPAGATE = "propagate";
    private static final List<String> SUBJECTS = List.of("user", "group", "token");
    private static final Pattern ID = Pattern.compile("([^?]*)\\?(.*)\\?([^?]*)");

    private static final Pattern GUEST_OR_POOL = Pattern.compile("/vms/(\\d{1,9})|/pool/([^/]+).*");

    /** Each release adds paths under {@code /sdn}, so those are left to Proxmox. */
    private static final Pattern PATHS = Pattern.compile(
            "/|/access(/(groups|realm)(/[^/]+)?)?|/(nodes|storage)(/[^/]+)?|/pool(/[^/]+){0,3}|/vms(/[1-9][0-9]{2,})?|/mapping(/[^/]+){0,2}|/sdn(/.+)?");

    /** The privilege that stands in for Permissions.Modify below each of these paths. */
    private static final Map<String, String> DELEGATES =
            Map.of("/vms/", "VM.Allocate", "/storage/", "Datastore.Allocate", "/pool/", "Pool.Allocate");

    private final DeclaredRoles declared;

    AclApi(DeclaredRoles declared) {
        this.declared = declared;
    }

    @Override
    public Class<AclArgs> type() {
        return AclArgs.class;
    }

    @Override
    public String kind() {
        return "grant";
    }

    @Override
    public String id(AclArgs args) {
        Grant grant = grantOf(args, ObjectConfig.EMPTY);
        return grant.path() + "?" + grant.subject() + "?" + grant.role();
    }

    @Override
    public Map<String, String> parseId(String id) {
        Matcher parts = ID.matcher(id);
        if (!parts.matches()) {
            throw new UserError(
                    "\"" + id
                            + "\" is not the id of a grant. Give its path, its user, group or token, and its role, such as /vms?deploy@pve?PVEAuditor.");
        }
        String subject = parts.group(2);
        String type = !subject.contains("@") ? "group" : subject.contains("!") ? "token" : "user";
        return Map.of("path", normalized(parts.group(1)), type, subject, "role", parts.group(3));
    }

    @Override
    public void check(Props<AclArgs> inputs, Problems problems) {
        List<PropertyPath> given =
                SUBJECTS.stream().map(PropertyPath::of).filter(inputs::has).toList();
        if (given.isEmpty()) {
            problems.error(
                    PropertyPath.of("user"), "nothing says who gets the role", "Give one of user, group and token");
        } else if (given.size() > 1) {
            problems.error(given.get(1), "a grant is to one user, group or token", "Declare another Acl for it");
        }
        AclArgs args = inputs.value();
        if (AccessNames.ROOT.equals(args.user())) {
            problems.error(
                    PropertyPath.of("user"),
                    "root@pam has every privilege, and Proxmox keeps no grant for it",
                    "Remove this Acl");
        }
        if (args.path() != null && !PATHS.matcher(normalized(args.path())).matches()) {
            problems.error(PropertyPath.of("path"), "Proxmox has no such ACL path", PATH_FIX);
        }
    }

    @Override
    public Optional<ObjectConfig> read(ObjectCall<AclArgs> call) {
        Grant wanted = grantOf(call.args(), ObjectConfig.EMPTY);
        Optional<Grant> found = new AccessLists(call)
                .grants().fresh(call.context()).stream()
                        .filter(wanted::isSameEntry)
                        .findFirst();
        Permissions permissions = call.preflight().permissions();
        if (found.isEmpty()
                && !permissions.has("/access", "Sys.Audit")
                && !permissions.hasAny(wanted.path(), privilegesToGrant(wanted.path()))) {
            throw new PveException.Refused(
                    "read the " + call.name(),
                    403,
                    "the " + permissions.holder() + " may not see the grants on " + wanted.path()
                            + ". Give it Sys.Audit on /access");
        }
        return found.map(grant -> ObjectConfig.EMPTY.with(PROPAGATE, grant.propagate() ? "1" : "0"));
    }

    @Override
    public void create(ObjectCall<AclArgs> call, ObjectConfig target) {
        call.send(grantOf(call.args(), target).toAdd());
    }

    @Override
    public void update(ObjectCall<AclArgs> call, ObjectConfig live, ObjectConfig target) {
        create(call, target);
    }

    @Override
    public void delete(ObjectCall<AclArgs> call, ObjectConfig live) {
        call.remove(grantOf(call.args(), live).toRemove());
    }

    @Override
    public void preflight(ObjectCall<AclArgs> call, ObjectChange change) {
        Grant grant = grantOf(call.args(), change.to());
        Preflight preflight = call.preflight();

        if (change.creates()) preflightUnnamed(call);
        // A delegate may pass on only the privileges that it has itself.
        boolean passesOn = !grant.role().equals("NoAccess")
                && privilegesOf(call, grant).orElse(Set.of()).stream()
                        .allMatch(privilege -> preflight.permissions().has(grant.path(), privilege));
        if (passesOn) preflight.needAny(grant.path(), privilegesToGrant(grant.path()));
        else preflight.need(grant.path(), "Permissions.Modify");
    }

    @Override
    public void preflightUnnamed(ObjectCall<AclArgs> call) {
        AclArgs args = call.args();
        AccessLists lists = new AccessLists(call);
        if (args.role() != null)
            call.preflight().exists(PropertyPath.of("role"), ObjectName.role(args.role()), lists.roles(), Map::keySet);
        if (args.user() != null) lists.checkUser(PropertyPath.of("user"), args.user());
        if (args.group() != null) lists.checkGroup(PropertyPath.of("group"), args.group());
        if (args.token() != null) lists.checkToken(PropertyPath.of("token"), args.token());
    }

    @Override
    public List<ObjectName> goesWith(AclArgs args) {
        Grant grant = grantOf(args, ObjectConfig.EMPTY);
        ObjectName subject =
                switch (grant.type()) {
                    case "user" -> ObjectName.user(grant.subject());
                    case "group" -> ObjectName.group(grant.subject());
                    default -> ObjectName.token(grant.subject());
                };
        Matcher place = GUEST_OR_POOL.matcher(grant.path());
        if (!place.matches()) return List.of(subject);
        return List.of(
                subject,
                place.group(1) == null
                        ? ObjectName.pool(place.group(2))
                        : ObjectName.guest(Integer.parseInt(place.group(1))));
    }

    /** A new grant can take privileges away too, because it replaces those that the path inherits. */
    @Override
    public void guard(ObjectCall<AclArgs> call, ObjectChange change) {
        Grant grant = grantOf(call.args(), change.to());
        OwnAccess own = new OwnAccess(call, change);
        Set<String> privileges = privilegesOf(call, grant).orElse(null);
        // Only a preview can lack them, and the run that follows asks again.
        if (privileges == null) return;
        UnaryOperator<LoginRights> effect = rights -> change.deletes()
                ? rights.without(grant::isSameEntry)
                : rights.with(grant).withNewRole(grant.role(), privileges);
        if (own.isGrantee(grant)) own.requireRights(effect);
    }

    @Override
    public String lock(AclArgs args) {
        return AccessLists.LOCK;
    }

    /** The privileges of the grant's role, which a preview may find only in the program. */
    private Optional<Set<String>> privilegesOf(ObjectCall<AclArgs> call, Grant grant) {
        SharedRead<Map<String, Set<String>>> roles = new AccessLists(call).roles();
        return Optional.ofNullable(roles.get(call.context()).get(grant.role()))
                .or(() -> declared.privilegesOf(grant.role()));
    }

    private static String[] privilegesToGrant(String path) {
        return Stream.concat(
                        Stream.of("Permissions.Modify"),
                        DELEGATES.entrySet().stream()
                                .filter(below -> path.startsWith(below.getKey()))
                                .map(Map.Entry::getValue))
                .toArray(String[]::new);
    }

    private static Grant grantOf(AclArgs args, ObjectConfig config) {
        return new Grant(
                normalized(Objects.requireNonNull(args.path())),
                args.user() != null ? "user" : args.group() != null ? "group" : "token",
                Stream.of(args.user(), args.group(), args.token())
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElseThrow(),
                Objects.requireNonNull(args.role()),
                !"0".equals(config.get(PROPAGATE)));
    }

    private static String normalized(String path) {
        return "/" + String.join("/", Splitter.on('/').omitEmptyStrings().split(path));
    }
}
