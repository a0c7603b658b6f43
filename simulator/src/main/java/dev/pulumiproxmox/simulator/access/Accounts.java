package dev.pulumiproxmox.simulator.access;

import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Timeline;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;

/** Users, their groups and their API tokens. */
public final class Accounts {
    public static final String ROOT = "root@pam";

    /** The groups of a user are the array {@code groups} of its row. */
    public final Map<String, Row> users = new TreeMap<>();

    public final Map<String, Row> groups = new TreeMap<>();

    private final Map<String, Map<String, Row>> tokensByUser = new HashMap<>();
    private final Map<String, String> passwords = new HashMap<>();
    private final Map<String, String> secrets = new HashMap<>();
    private final Timeline timeline;

    Accounts(Timeline timeline) {
        this.timeline = timeline;
    }

    /** The user in {@code user@realm} or {@code user@realm!token}. */
    public static String userOf(String id) {
        int bang = id.indexOf('!');
        return bang < 0 ? id : id.substring(0, bang);
    }

    public static String realmOf(String user) {
        return user.substring(user.lastIndexOf('@') + 1);
    }

    /** Text as it reads back from {@code user.cfg}, which trims spaces and takes {@code 0} for nothing. */
    public static String asStored(String text) {
        String trimmed = text.replaceAll("^ +| +\\z", "");
        return trimmed.equals("0") ? "" : trimmed;
    }

    public void addUser(String user, Optional<String> password) {
        users.put(user, Row.of("enable", true).with("expire", 0));
        password.ifPresent(text -> setPassword(user, text));
    }

    public void forgetPassword(String user) {
        passwords.remove(user);
    }

    public void setPassword(String user, String password) {
        passwords.put(user, password);
    }

    public boolean hasPassword(String user, String password) {
        return password.equals(passwords.get(user));
    }

    /** True if the user exists, is enabled and has not expired. */
    public boolean mayLogIn(String user) {
        Row row = users.get(user);
        return row != null && row.isOn("enable") && isCurrent(row);
    }

    public List<String> groupsOf(String user) {
        Row row = users.get(user);
        return row == null ? List.of() : row.items("groups");
    }

    public List<String> membersOf(String group) {
        return users.keySet().stream()
                .filter(user -> groupsOf(user).contains(group))
                .toList();
    }

    /** A user's tokens, by the name after the exclamation mark. */
    public Map<String, Row> tokensOf(String user) {
        return tokensByUser.computeIfAbsent(user, key -> new TreeMap<>());
    }

    /** Returns the secret of the new token {@code user@realm!name}. */
    public String addToken(String id, boolean separated) {
        tokensOf(userOf(id)).put(nameOf(id), Row.of("privsep", separated).with("expire", 0));
        return renewSecret(id);
    }

    public String renewSecret(String id) {
        String secret = UUID.randomUUID().toString();
        secrets.put(id, secret);
        return secret;
    }

    public boolean acceptsToken(String id, String secret) {
        return token(id).filter(this::isCurrent).isPresent() && secret.equals(secrets.get(id)) && mayLogIn(userOf(id));
    }

    /** A separated token has only the rights that both it and its user were given. */
    boolean isSeparatedToken(String id) {
        return token(id).filter(token -> token.isOn("privsep")).isPresent();
    }

    private Optional<Row> token(String id) {
        return Optional.ofNullable(
                tokensByUser.getOrDefault(userOf(id), Map.of()).get(nameOf(id)));
    }

    private boolean isCurrent(Row row) {
        return !(row.get("expire") instanceof Number expire)
                || expire.longValue() == 0
                || expire.longValue() >= timeline.seconds();
    }

    private static String nameOf(String tokenId) {
        return tokenId.substring(tokenId.indexOf('!') + 1);
    }
}
