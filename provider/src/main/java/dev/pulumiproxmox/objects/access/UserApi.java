package dev.pulumiproxmox.objects.access;

import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.objects.EndpointApi;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectChange;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.Credentials;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Users. Proxmox never shows a password, so the one that was last written is kept as a note. */
final class UserApi extends EndpointApi<UserArgs> {
    private static final String GROUPS = "groups";
    private static final String PASSWORD = "password";
    private static final PropertyPath PASSWORD_PATH = PropertyPath.of(PASSWORD);

    UserApi() {
        super(UserArgs.class);
    }

    @Override
    public void check(Props<UserArgs> inputs, Problems problems) {
        UserArgs args = inputs.value();
        AccessMeanings.Expiry.check(args.expire(), problems);
        String password = args.password();
        if (password == null) return;
        int length = password.codePointCount(0, password.length());
        if (length < 8 || length > 64) {
            problems.error(PASSWORD_PATH, "Proxmox takes 8 to 64 characters", "Choose another");
        } else if (password.chars().anyMatch(c -> Character.isISOControl(c) || c == '\uFEFF')) {
            problems.error(
                    PASSWORD_PATH, "it holds a line break or another character that cannot be typed", "Remove that");
        }
        if (args.name() != null && !args.name().endsWith("@pve")) {
            problems.error(
                    PASSWORD_PATH,
                    "Proxmox keeps only the passwords of the realm pve",
                    "Remove it, and set it in the user's own realm");
        }
    }

    @Override
    public Optional<ObjectConfig> read(ObjectCall<UserArgs> call) {
        String declared = call.args().password();
        if (declared != null && call.cluster().credentials().equals(new Credentials.Password(call.id(), declared))) {
            call.notes().put(PASSWORD, declared);
        }
        return super.read(call).map(user -> user.with("tokens", null)
                .with(GROUPS, String.join(",", user.words(GROUPS)))
                .with(PASSWORD, call.notes().get(PASSWORD)));
    }

    @Override
    public void resumed(ObjectCall<UserArgs> call) {
        String password = call.args().password();
        if (password != null && call.cluster().credentials() instanceof Credentials.Token) {
            call.notes().put(PASSWORD, password);
            call.engine()
                    .warn(
                            "The %s keeps the password of the run that was interrupted. If you have changed it since, run `pveum passwd %s`."
                                    .formatted(call.name(), call.id()));
        }
    }

    @Override
    public void create(ObjectCall<UserArgs> call, ObjectConfig target) {
        // Noted first, because the reply may be lost.
        call.notes().compute(PASSWORD, (key, old) -> target.get(PASSWORD));
        super.create(call, target);
    }

    @Override
    public void update(ObjectCall<UserArgs> call, ObjectConfig live, ObjectConfig target) {
        ObjectChange change = new ObjectChange(live, target);
        String password = target.get(PASSWORD);
        if (password != null && change.changes(PASSWORD)) {
            setPassword(call, password);
            return;
        }
        ApiRequest request = withChanges(ApiRequest.put("update the " + call.name(), pathOf(call)), live, target);
        if (change.removed(GROUPS).isEmpty()) {
            // Appending cannot undo what someone else has just added. A login that manages only some groups must name
            // one.
            List<String> named = managesAll(call)
                    ? change.added(GROUPS)
                    : target.words(GROUPS).stream()
                            .filter(group -> manages(call, group))
                            .toList();
            if (!named.isEmpty())
                request = request.with(GROUPS, String.join(",", named)).with("append", true);
        }
        call.send(request);
    }

    private static void setPassword(ObjectCall<UserArgs> call, String password) {
        ApiRequest request = ApiRequest.put("change the password of the " + call.name(), ApiPath.of("access", PASSWORD))
                .with("userid", call.id())
                .with(PASSWORD, password);
        if (call.cluster().credentials() instanceof Credentials.Password own
                && !own.id().equals(AccessNames.ROOT)) {
            request = request.with("confirmation-password", own.password());
        }
        call.send(request);
        call.notes().put(PASSWORD, password);
    }

    @Override
    public void delete(ObjectCall<UserArgs> call, ObjectConfig live) {
        new AccessLists(call).warnOfGrantsTo("user");
        super.delete(call, live);
    }

    @Override
    public void preflight(ObjectCall<UserArgs> call, ObjectChange change) {
        Preflight preflight = call.preflight();
        boolean newPassword = change.changes(PASSWORD) && !change.creates() && !change.deletes();
        String realm = call.id().substring(call.id().lastIndexOf('@') + 1);
        if (change.creates()) new AccessLists(call).checkRealm(PropertyPath.of("name"), realm);
        if (change.creates() || change.deletes() || newPassword) {
            preflight.need("/access/realm/" + realm, "Realm.AllocateUser");
        }
        // A request that replaces the list of groups needs the right to manage each of them.
        boolean replacesGroups = change.creates()
                || (!change.deletes() && !change.removed(GROUPS).isEmpty());
        List<String> written = replacesGroups ? change.to().words(GROUPS) : change.added(GROUPS);
        boolean throughGroups = written.stream().allMatch(group -> manages(call, group))
                && !(replacesGroups && written.isEmpty())
                && (change.creates() || change.from().words(GROUPS).stream().anyMatch(group -> manages(call, group)));
        if (!throughGroups) super.preflight(call, change);
        change.added(GROUPS).forEach(group -> new AccessLists(call).checkGroup(PropertyPath.of(GROUPS), group));
        if (newPassword && call.cluster().credentials() instanceof Credentials.Token) {
            preflight
                    .problems()
                    .error(
                            PASSWORD_PATH,
                            "Proxmox lets no API token change the password of a user that exists",
                            "Run `pveum passwd %s` and take password out of the program, or log in with username and password"
                                    .formatted(call.id()));
        }
        if (change.deletes() && call.id().equals(AccessNames.ROOT)) {
            preflight
                    .problems()
                    .error(
                            PropertyPath.of("name"),
                            "Proxmox cannot do without root@pam",
                            "Set the retainOnDelete option first");
        }
    }

    @Override
    public void guard(ObjectCall<UserArgs> call, ObjectChange change) {
        OwnAccess own = new OwnAccess(call, change);
        if (!own.isUser(call.id())) return;
        own.requireAlive();
        if (change.changes(PASSWORD) && own.isLogin(call.id())) throw own.refusal("change its password");
        if (change.changes(GROUPS))
            own.requireRights(rights -> rights.withGroups(change.to().words(GROUPS)));
    }

    /** Something may be logging in with a token that the program does not know of. */
    @Override
    public List<String> users(ObjectCall<UserArgs> call) {
        return Stream.ofNullable(
                        new AccessLists(call).users().fresh(call.context()).get(call.id()))
                .flatMap(account -> account.tokens().keySet().stream())
                .sorted()
                .map(token -> "the " + ObjectName.token(call.id() + "!" + token))
                .toList();
    }

    @Override
    public String lock(UserArgs args) {
        return AccessLists.LOCK;
    }

    private static boolean managesAll(ObjectCall<?> call) {
        return call.preflight().permissions().has("/access/groups", "User.Modify");
    }

    private static boolean manages(ObjectCall<?> call, String group) {
        return call.preflight().permissions().has("/access/groups/" + group, "User.Modify");
    }
}
