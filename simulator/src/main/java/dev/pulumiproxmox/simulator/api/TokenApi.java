package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.api.Operation.CREATE;
import static dev.pulumiproxmox.simulator.api.Operation.DELETE;
import static dev.pulumiproxmox.simulator.api.Operation.LIST;
import static dev.pulumiproxmox.simulator.api.Operation.READ;
import static dev.pulumiproxmox.simulator.api.Operation.UPDATE;
import static dev.pulumiproxmox.simulator.schema.Field.integer;
import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.access.Accounts;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.AccessFormats;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** API tokens. Unlike other objects, they are created at their own path, and writes answer with the token. */
final class TokenApi {
    private static final String TOKENS = "/access/users/{userid}/token";

    private TokenApi() {}

    static void register(Router router) {
        new ObjectKind(TOKENS, "tokenid", AccessFormats.TOKEN_NAME, TokenApi::tokens)
                .without(CREATE, UPDATE)
                .guardedBy(UserGuards::requireSelfOrManager, LIST, READ, DELETE)
                .checks(TokenApi::existing, READ, DELETE)
                .then(
                        token -> token.cluster().access.acl().revokeIf(entry -> entry.id()
                                .equals(fullId(token.call()))),
                        DELETE)
                .register(router);
        Schema settings =
                Schema.of("comment", text()).with("expire", integer().min(0)).flags("privsep");
        router.on("POST", TOKENS + "/{tokenid}")
                .guardedBy(UserGuards::requireSelfOrManager)
                .takes(settings)
                .returns(TokenApi::create);
        router.on("PUT", TOKENS + "/{tokenid}")
                .guardedBy(UserGuards::requireSelfOrManager)
                .takes(Schema.of("delete", Formats.CONFIG_IDS)
                        .flags("regenerate")
                        .including(settings))
                .returns(TokenApi::update);
    }

    /** Refuses a token that is missing. */
    static Row existing(Accounts accounts, String user, String name) {
        UserGuards.requireExisting(accounts, user);
        return Optional.ofNullable(accounts.tokensOf(user).get(name))
                .orElseThrow(() -> ApiError.failure("no such token '" + name + "' for user '" + user + "'"));
    }

    private static Row existing(Call call) {
        return existing(call.accounts(), call.get("userid"), name(call));
    }

    private static Row create(Call call) {
        if (tokens(call).containsKey(name(call))) {
            throw ApiError.badParameter("tokenid", "Token already exists.");
        }
        String secret = call.accounts().addToken(fullId(call), true);
        return Row.of("full-tokenid", fullId(call))
                .with("value", secret)
                .with("info", store(call, Row.of("privsep", true)));
    }

    private static Row update(Call call) {
        Row answer = new Row().withAll(existing(call));
        List<String> deleted = Text.list(call.params().get("delete"));
        for (String name : deleted) {
            if (!name.equals("comment")) {
                throw ApiError.badParameter("delete", "unknown option '" + name + "'")
                        .prefixed("updating token info failed: ");
            }
        }
        store(call, answer).keySet().removeAll(deleted);
        existing(call).keySet().removeAll(deleted);
        if (call.isOn("regenerate")) {
            answer.with("full-tokenid", fullId(call))
                    .with("value", call.accounts().renewSecret(fullId(call)));
        }
        return answer;
    }

    /** Stores the settings that were sent, and adds them to the answer as the strings that they were. */
    private static Row store(Call call, Row answer) {
        Row token = existing(call);
        for (String name : List.of("privsep", "expire", "comment")) {
            call.find(name).ifPresent(value -> {
                answer.with(name, value);
                token.with(name, name.equals("comment") ? Accounts.asStored(value) : Long.valueOf(value));
            });
        }
        token.remove("comment", "");
        answer.remove("comment", "");
        return answer;
    }

    private static String name(Call call) {
        String problem = AccessFormats.TOKEN_NAME.problem(call.get("tokenid"));
        if (problem != null) {
            throw ApiError.badParameter("tokenid", problem);
        }
        return call.get("tokenid");
    }

    private static String fullId(Call call) {
        return call.get("userid") + "!" + call.get("tokenid");
    }

    private static Map<String, Row> tokens(Call call) {
        return call.accounts().tokensOf(call.get("userid"));
    }
}
