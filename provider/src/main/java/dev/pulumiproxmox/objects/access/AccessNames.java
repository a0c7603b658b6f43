package dev.pulumiproxmox.objects.access;

/** The forms of the ids of users, tokens, groups and roles. */
final class AccessNames {
    static final String ROOT = "root@pam";

    static final String PLAIN = "[A-Za-z0-9._-]+";
    static final String PLAIN_FIX = "Use letters, digits, dots, hyphens and underscores";

    /** A list of users has commas or semicolons between them, so a name with one could get no grant. */
    static final String USER = "(?=[^!]{3,64}(!|$))[^\\s:/,;!]+@[A-Za-z][A-Za-z0-9._-]+";

    static final String USER_FIX = "Give a name with its realm, such as deploy@pve, of at most 64 characters";

    static final String TOKEN_NAME = "[A-Za-z][A-Za-z0-9._-]+";

    private AccessNames() {}

    /** The user that an id stands for, which may be a token's. */
    static String userOf(String id) {
        return id.replaceFirst("![^!@]*$", "");
    }
}
