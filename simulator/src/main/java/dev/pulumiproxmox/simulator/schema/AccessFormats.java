package dev.pulumiproxmox.simulator.schema;

import static dev.pulumiproxmox.simulator.schema.Field.formatted;
import static dev.pulumiproxmox.simulator.schema.Formats.listOf;
import static dev.pulumiproxmox.simulator.schema.Formats.regex;

import dev.pulumiproxmox.simulator.core.ApiError;
import java.util.function.Consumer;

/** The formats of users, groups, roles and tokens. */
public final class AccessFormats {
    private static final String REALM = "[A-Za-z][\\w.-]+";
    private static final String USER = "[^\\s:/]+@" + REALM;
    private static final Consumer<String> GROUP_FORMAT =
            regex("[\\w.-]+", "group name '%s' contains invalid characters");
    private static final Consumer<String> ROLE_FORMAT = regex("[\\w.-]+", "role name '%s' contains invalid characters");

    public static final Field USER_ID = Field.text().maxLength(64).inFormat(AccessFormats::checkUserId);
    public static final Field USER_IDS = listOf(AccessFormats::checkUserId);
    public static final Field GROUP_ID = formatted(GROUP_FORMAT);
    public static final Field GROUP_IDS = listOf(GROUP_FORMAT);
    public static final Field ROLE_ID = formatted(ROLE_FORMAT);
    public static final Field ROLE_IDS = listOf(ROLE_FORMAT);
    public static final Field TOKEN_NAME = Field.matching(REALM);
    public static final Field TOKEN_IDS =
            listOf(regex(USER + "!" + REALM, "value '%s' does not look like a valid token ID"));
    public static final Field PASSWORD = Field.text().minLength(8).maxLength(64);
    public static final Field EMAIL = Field.text()
            .maxLength(254)
            .inFormat(regex(
                    "|[\\w+~-]+(\\.[\\w+~-]+)*@[a-zA-Z0-9-]+(\\.[a-zA-Z0-9-]+)*",
                    "value does not look like a valid email address"));

    private AccessFormats() {}

    public static void checkUserId(String user) {
        ApiError.failIf(user.length() < 3, "user name '" + user + "' is too short");
        ApiError.failIf(user.length() > 64, "user name '" + user + "' is too long (" + user.length() + " > 64)");
        ApiError.failIf(!user.matches(USER), "value '" + user + "' does not look like a valid user name");
    }
}
