package dev.pulumiproxmox.objects.access;

import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectChange;
import dev.pulumiproxmox.protocol.model.UserError;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Refuses the changes that would cut off the provider's own login. */
record OwnAccess(ObjectCall<?> call, ObjectChange change) {
    /** An earlier expiry could end the login before anyone has put it right. */
    private static final Duration SHORTEST_LIFE = Duration.ofDays(1);

    private String login() {
        return call.cluster().credentials().id();
    }

    boolean isLogin(String id) {
        return login().equals(id);
    }

    /** Whether this is the login's user, or the user of its token. */
    boolean isUser(String user) {
        return AccessNames.userOf(login()).equals(user);
    }

    /** For the login's own user or token: it must stay, enabled and not expired. */
    void requireAlive() {
        if (change.deletes()) throw refusal("delete it");
        if (change.changes("enable") && "0".equals(change.to().get("enable"))) throw refusal("disable it");
        long expiry = Long.parseLong(change.to().values().getOrDefault("expire", "0"));
        if (expiry == 0 || !change.changes("expire")) return;
        Instant end = Instant.ofEpochSecond(expiry);
        if (end.isBefore(Instant.now().plus(SHORTEST_LIFE))) throw refusal("let it expire at " + end);
        call.engine()
                .warn("The provider logs in as the %s, which will stop working at %s."
                        .formatted(call.cluster().credentials(), end));
    }

    /** Whether the grant is to the login, its user, or a group of that user. */
    boolean isGrantee(Grant grant) {
        return grant.type().equals("group")
                ? !isUser(AccessNames.ROOT) && account().groups().contains(grant.subject())
                : isLogin(grant.subject()) || isUser(grant.subject());
    }

    /** Refuses if the login would lose a privilege that some resource needs. */
    void requireRights(UnaryOperator<LoginRights> effect) {
        refuseLoss(now -> now.lossIn(effect.apply(now)));
    }

    void refuseLoss(Function<LoginRights, Optional<String>> loss) {
        if (isLogin(AccessNames.ROOT)) return;
        // Without it Proxmox hides some of the grants.
        call.preflight().need("/access", "Sys.Audit");
        AccessLists.Account account = account();
        AccessLists lists = new AccessLists(call);
        LoginRights now = new LoginRights(
                login(),
                !isUser(login())
                        && account.tokens().getOrDefault(login().substring(login().lastIndexOf('!') + 1), true),
                account.groups(),
                lists.grants().fresh(call.context()),
                lists.roles().fresh(call.context()));
        loss.apply(now).ifPresent(lost -> {
            throw refusal("take away " + lost);
        });
    }

    UserError refusal(String action) {
        return new UserError(
                "The %s cannot be %s. The provider logs in as the %s, and this would %s. Make the change with another login%s."
                        .formatted(
                                call.name(),
                                change.deletes() ? "deleted" : change.creates() ? "created" : "changed",
                                call.cluster().credentials(),
                                action.replaceFirst("\\bit\\b", isLogin(call.id()) ? "that login" : "its user"),
                                change.deletes() ? ", or set the retainOnDelete option first" : ""));
    }

    private AccessLists.Account account() {
        // The list always shows a user itself, but not to its tokens.
        if (!isUser(login())) call.preflight().needAny("/access/groups", "Sys.Audit", "User.Modify");
        call.preflight().report(call.engine());
        return new AccessLists(call)
                .users()
                .fresh(call.context())
                .getOrDefault(AccessNames.userOf(login()), new AccessLists.Account(Set.of(), Map.of()));
    }
}
