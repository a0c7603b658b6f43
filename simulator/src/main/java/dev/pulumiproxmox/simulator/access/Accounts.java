package dev.pulumiproxmox.simulator.access;

import dev.pulumiproxmox.simulator.core.ApiError;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/** Users and their API tokens. */
public final class Accounts {
    public static final String ROOT = "root@pam";

    private final Map<String, Optional<String>> passwords = new TreeMap<>();
    private final Map<String, Token> tokens = new TreeMap<>();

    /** A separated token has only the rights that both it and its user were given. */
    public record Token(String secret, boolean separated) {}

    /** The user in {@code user@realm} or {@code user@realm!token}. */
    public static String userOf(String id) {
        int bang = id.indexOf('!');
        return bang < 0 ? id : id.substring(0, bang);
    }

    public Set<String> users() {
        return passwords.keySet();
    }

    public void addUser(String user, Optional<String> password) {
        ApiError.failIf(passwords.containsKey(user), "create user failed: user '" + user + "' already exists");
        passwords.put(user, password);
    }

    public void removeUser(String user) {
        passwords.remove(user);
        tokens.keySet().removeIf(id -> userOf(id).equals(user));
    }

    public boolean hasPassword(String user, String password) {
        return Optional.of(password).equals(passwords.get(user));
    }

    /** Returns the secret of the new token {@code user@realm!name}. */
    public String addToken(String id, boolean separated) {
        ApiError.failIf(!passwords.containsKey(userOf(id)), "no such user ('" + userOf(id) + "')");
        if (tokens.containsKey(id)) {
            throw ApiError.badParameter("tokenid", "Token already exists.");
        }
        var token = new Token(UUID.randomUUID().toString(), separated);
        tokens.put(id, token);
        return token.secret();
    }

    public void removeToken(String id) {
        tokens.remove(id);
    }

    public Optional<Token> token(String id) {
        return Optional.ofNullable(tokens.get(id));
    }

    public boolean exists(String id) {
        return passwords.containsKey(id) || tokens.containsKey(id);
    }
}
