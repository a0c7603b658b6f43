package dev.pulumiproxmox.objects.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.objects.EndpointApi;
import dev.pulumiproxmox.objects.Intent;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectChange;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.settings.Spellings;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** API tokens. One whose secret was never received is of no use, so it is deleted and created again. */
final class TokenApi extends EndpointApi<ApiTokenArgs> {
    /** The note that holds the secret. */
    private static final String SECRET = "secret";

    /** A note, and a key of the configuration, that says that Proxmox may have made a secret which we did not get. */
    private static final String LOST = "secretLost";

    /** A note, and a key of the configuration, with the grants that Proxmox deleted with such a token, one on each line. */
    private static final String GRANTS = "grantsToRestore";

    TokenApi() {
        super(ApiTokenArgs.class);
    }

    @Override
    public String id(ApiTokenArgs args) {
        return args.user() + "!" + args.name();
    }

    @Override
    public Map<String, String> parseId(String id) {
        // The message for a malformed name would print the secret.
        if (id.matches("(?s).*![^@]*=.*"))
            throw new UserError("Give the token's id without its secret, such as deploy@pve!ci.");
        String user = AccessNames.userOf(id);
        return user.equals(id) ? Map.of("user", id) : Map.of("user", user, "name", id.substring(user.length() + 1));
    }

    @Override
    public void check(Props<ApiTokenArgs> inputs, Problems problems) {
        AccessMeanings.Expiry.check(inputs.value().expire(), problems);
    }

    @Override
    protected ApiPath pathOf(ObjectCall<ApiTokenArgs> call) {
        return collection(call)
                .resolve(
                        userOf(call),
                        "token",
                        Objects.requireNonNull(call.args().name()));
    }

    @Override
    public Optional<ObjectConfig> read(ObjectCall<ApiTokenArgs> call) {
        try {
            return super.read(call).map(token -> token.with(LOST, call.notes().get(LOST))
                    .with(GRANTS, call.notes().get(GRANTS)));
        } catch (PveException.Refused refused) {
            // Proxmox also answers "forbidden" if the user does not exist.
            ApiRequest user = ApiRequest.get(
                    "read the user " + userOf(call), collection(call).resolve(userOf(call)));
            if (refused.forbidden() && call.find(user).isEmpty()) return Optional.empty();
            throw refused;
        }
    }

    @Override
    public void resumed(ObjectCall<ApiTokenArgs> call) {
        call.notes().put(LOST, "1");
    }

    @Override
    public ObjectConfig adjust(ApiTokenArgs args, Intent intent, ObjectConfig target) {
        return target.with(LOST, null).with(GRANTS, null);
    }

    @Override
    public void create(ObjectCall<ApiTokenArgs> call, ObjectConfig target) {
        call.notes().put(LOST, "1");
        JsonNode reply = call.send(
                withChanges(ApiRequest.post("create the " + call.name(), pathOf(call)), ObjectConfig.EMPTY, target));
        if (reply.hasNonNull("value")) {
            call.notes().put(SECRET, reply.path("value").asText());
            call.notes().remove(LOST);
        }
    }

    @Override
    public void update(ObjectCall<ApiTokenArgs> call, ObjectConfig live, ObjectConfig target) {
        ObjectChange change = new ObjectChange(live, target);
        if (change.changes(LOST)) {
            call.notes().computeIfAbsent(GRANTS, key -> grantsOf(call));
            super.delete(call, live);
        } else if (change.changes(GRANTS)) {
            live.values().getOrDefault(GRANTS, "").lines().forEach(line -> {
                List<String> words = Spellings.words(line);
                Grant grant =
                        new Grant(words.get(0), "token", call.id(), words.get(1), Boolean.parseBoolean(words.get(2)));
                call.send(grant.toAdd());
            });
            call.notes().remove(GRANTS);
        } else {
            super.update(call, live, target);
        }
    }

    private static @Nullable String grantsOf(ObjectCall<ApiTokenArgs> call) {
        List<String> lines = new AccessLists(call)
                .grantsTo("token").stream()
                        .map(grant -> grant.path() + " " + grant.role() + " " + grant.propagate())
                        .toList();
        return lines.isEmpty() ? null : String.join("\n", lines);
    }

    @Override
    public void delete(ObjectCall<ApiTokenArgs> call, ObjectConfig live) {
        new AccessLists(call).warnOfGrantsTo("token");
        super.delete(call, live);
    }

    @Override
    public void preflight(ObjectCall<ApiTokenArgs> call, ObjectChange change) {
        // A user manages its own tokens, and a login that manages some groups those of their members.
        boolean mayBeAllowed = new OwnAccess(call, change).isLogin(userOf(call))
                || call.preflight().permissions().hasBelow("/access/groups", "User.Modify");
        if (!mayBeAllowed) super.preflight(call, change);
        if (change.creates()) new AccessLists(call).checkUser(PropertyPath.of("user"), userOf(call));
    }

    @Override
    public void guard(ObjectCall<ApiTokenArgs> call, ObjectChange change) {
        OwnAccess own = new OwnAccess(call, change);
        if (!own.isLogin(call.id())) return;
        own.requireAlive();
        if (change.from().has(LOST)) throw own.refusal("give it a new secret");
        if (change.changes("privsep"))
            own.requireRights(
                    rights -> rights.withSeparation(!"0".equals(change.to().get("privsep"))));
    }

    @Override
    public String lock(ApiTokenArgs args) {
        return AccessLists.LOCK;
    }

    @Override
    public Class<ApiTokenOutputs> outputType() {
        return ApiTokenOutputs.class;
    }

    @Override
    public Map<String, Value> identityOutputs(ApiTokenArgs args) {
        return Map.of("tokenId", new Value.Text(id(args)));
    }

    @Override
    public Map<String, Value> outputs(ObjectCall<ApiTokenArgs> call, ObjectConfig live) {
        String secret = call.notes().get(SECRET);
        return secret == null ? Map.of() : Map.of("value", new Value.Text(call.id() + "=" + secret));
    }

    private static String userOf(ObjectCall<ApiTokenArgs> call) {
        return Objects.requireNonNull(call.args().user());
    }
}
