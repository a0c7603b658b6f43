package dev.pulumiproxmox.config;

import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.Credentials;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the credentials. The program takes precedence over the environment, and in the environment a token takes
 * precedence over a password.
 */
record Logins(ProviderConfig config, Map<String, String> environment, Problems problems) {
    private static final String USER = "[^\\s:/]+@[\\w.-]+";
    private static final Pattern TOKEN =
            Pattern.compile("(?=[!-~]+$)(?:PVEAPIToken=)?(" + USER + "![\\w.-]+)=([!-~]+)");

    /** Empty if they are invalid or missing. The caller must report missing ones. */
    Optional<Credentials> read() {
        boolean declaresToken = declared(config.apiToken());
        boolean declaresUser = declared(config.username()) || declared(config.password());
        if (declaresToken && declared(config.password())) {
            problems.error(PropertyPath.of("apiToken"), "it excludes password", "Keep one way to log in");
        }
        Optional<ConfigValue> token = token();
        return token.isPresent() && (declaresToken || !declaresUser) ? parseToken(token.get()) : userAndPassword();
    }

    private static boolean declared(@Nullable String value) {
        return value != null && !value.isBlank();
    }

    private Optional<ConfigValue> token() {
        return ConfigValue.find("apiToken", config.apiToken(), environment, "PROXMOX_VE_API_TOKEN")
                .or(() -> ConfigValue.find("apiToken", null, environment, "PM_API_TOKEN_ID")
                        .map(id -> new ConfigValue(
                                id.path(),
                                id.text() + "="
                                        + environment
                                                .getOrDefault("PM_API_TOKEN_SECRET", "")
                                                .strip(),
                                "PM_API_TOKEN_ID with PM_API_TOKEN_SECRET")));
    }

    private Optional<Credentials> parseToken(ConfigValue setting) {
        Matcher parts = TOKEN.matcher(setting.text());
        if (parts.matches()) return Optional.of(new Credentials.Token(parts.group(1), parts.group(2)));
        return setting.refuse(
                problems,
                "is not of the form user@realm!id=secret",
                "Join the token's full id and its secret with \"=\". In a shell, use single quotes, because of the \"!\"");
    }

    private Optional<Credentials> userAndPassword() {
        Optional<ConfigValue> user =
                ConfigValue.find("username", config.username(), environment, "PROXMOX_VE_USERNAME", "PM_USER");
        Optional<ConfigValue> password =
                ConfigValue.find("password", config.password(), environment, "PROXMOX_VE_PASSWORD", "PM_PASS");
        if (user.isPresent() && user.get().text().contains("!")) {
            return user.get().refuse(problems, "names an API token", "Set apiToken to user@realm!id=secret instead");
        }
        if (user.isPresent() && !user.get().text().matches(USER)) {
            return user.get().refuse(problems, "lacks a realm", "Write it as user@realm, such as root@pam");
        }
        // Spaces may be part of a password; the line break that ends a file is not.
        return user.flatMap(name -> password.map(
                secret -> new Credentials.Password(name.text(), secret.raw().replaceAll("^\uFEFF|[\r\n]+$", ""))));
    }
}
