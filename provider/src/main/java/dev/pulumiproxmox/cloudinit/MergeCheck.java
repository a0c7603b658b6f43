package dev.pulumiproxmox.cloudinit;

import dev.pulumiproxmox.cloudinit.YamlValue.Sequence;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Refuses a typed property that would not survive being merged with the user's own data. */
final class MergeCheck {
    /** Stands for the image's default user in a list of users. */
    private static final String DEFAULT_USER = "default";

    private MergeCheck() {}

    /** @param config the user data's settings, if it is a cloud-config that parses */
    static void check(CloudInitContent content, DataKind kind, @Nullable YamlValue config, CheckedProperty root) {
        Optional<CheckedProperty> user = given(root.child("user"), content.user());
        Optional<CheckedProperty> password = given(root.child("password"), content.password());
        Optional<CheckedProperty> keys = given(root.child("sshKeys"), content.sshKeys());
        Optional<CheckedProperty> packages = given(root.child("packages"), content.packages());
        Optional<CheckedProperty> agent = given(root.child("installGuestAgent"), content.installGuestAgent());

        // A Windows login is passed in the meta-data, so nothing needs to be merged with the script.
        if (!kind.isMergeable() && kind != DataKind.WINDOWS_SCRIPT) {
            String what =
                    switch (kind) {
                        case TALOS -> "a Talos configuration";
                        case IGNITION -> "an Ignition configuration";
                        default -> "not in a format of cloud-init's";
                    };
            Stream.of(user, password, keys, packages, agent)
                    .flatMap(Optional::stream)
                    .forEach(typed -> typed.error(
                            "it cannot be added to userData, which is " + what, "Put the setting in userData itself"));
        }
        if (config == null) {
            return;
        }
        packages.or(() -> agent).ifPresent(typed -> needsList(config, "packages", typed));
        keys.ifPresent(typed -> needsList(config, "ssh_authorized_keys", typed));
        if (user.isEmpty()) {
            keys.or(() -> password).ifPresent(typed -> needsList(config, "users", typed));
        }
        checkUser(Texts.word(content.user()), config, root.child("user"));
        password.ifPresent(typed -> {
            checkPassword(config, user.isPresent(), typed);
            checkAccount(config, Texts.word(content.user()), typed);
        });
    }

    private static Optional<CheckedProperty> given(CheckedProperty subject, @Nullable Object value) {
        return subject.isGiven(value) ? Optional.of(subject) : Optional.empty();
    }

    private static void needsList(YamlValue config, String key, CheckedProperty typed) {
        config.get(key)
                .filter(value -> !(value instanceof Sequence))
                .ifPresent(value -> typed.error(
                        "it cannot be added to " + key + " on line " + value.line()
                                + " of userData, which is not a list",
                        "Make that a list, or remove it"));
    }

    private static void checkUser(@Nullable String typed, YamlValue config, CheckedProperty subject) {
        config.get("user")
                .map(user -> user.get("name").orElse(user))
                .filter(name -> typed != null && !name.asText().orElse(typed).equals(typed))
                .ifPresent(name -> subject.error(
                        "line " + name.line() + " of userData gives the default user another name",
                        "Keep one of the two, or list the other under users"));
    }

    private static void checkPassword(YamlValue config, boolean named, CheckedProperty password) {
        config.get("password").ifPresent(other -> refuseSecond(other, password));
        if (!named) {
            config.get("chpasswd")
                    .flatMap(chpasswd -> chpasswd.get("users").or(() -> chpasswd.get("list")))
                    .ifPresent(list -> password.error(
                            "cloud-init ignores it beside the chpasswd list on line " + list.line() + " of userData",
                            "Set user as well"));
        }
    }

    /** Refuses user data that locks the typed login's account, or gives it another password. */
    private static void checkAccount(YamlValue config, @Nullable String user, CheckedProperty password) {
        String name = Optional.ofNullable(user)
                .or(() -> config.get("user").flatMap(MergeCheck::nameOf))
                .orElse(DEFAULT_USER);
        Stream<YamlValue> listed = items(config.get("users")).filter(entry -> nameOf(entry)
                .filter(List.of(name, DEFAULT_USER)::contains)
                .isPresent());
        for (YamlValue account :
                Stream.concat(config.get("user").stream(), listed).toList()) {
            settings(account, "lock_passwd")
                    .filter(MergeCheck::isTrue)
                    .forEach(lock -> password.error(
                            "line " + lock.line() + " of userData locks the same user's password",
                            "Keep one of the two"));
            settings(account, "passwd", "hashed_passwd", "plain_text_passwd")
                    .forEach(other -> refuseSecond(other, password));
        }
        // Without a typed user, any chpasswd list is refused already.
        config.get("chpasswd")
                .filter(chpasswd -> user != null)
                .ifPresent(chpasswd -> checkChpasswd(chpasswd, name, password));
    }

    private static void checkChpasswd(YamlValue chpasswd, String name, CheckedProperty password) {
        Optional<YamlValue> users = chpasswd.get("users");
        Optional<YamlValue> list = chpasswd.get("list");
        items(users)
                .filter(entry -> nameOf(entry).equals(Optional.of(name)))
                .forEach(other -> refuseSecond(other, password));
        // The list is either a sequence of NAME:PASSWORD, or one text with such lines.
        Stream.concat(list.stream(), items(list))
                .filter(entry -> entry.asText().orElse("").lines().anyMatch(line -> line.strip()
                        .startsWith(name + ":")))
                .forEach(other -> refuseSecond(other, password));
        chpasswd.get("expire")
                .filter(expire -> isTrue(expire) && users.isEmpty() && list.isEmpty())
                .ifPresent(expire -> password.error(
                        "chpasswd on line " + expire.line()
                                + " of userData would not expire the password of a named user",
                        "Move the password to chpasswd.users, or remove expire"));
    }

    private static void refuseSecond(YamlValue other, CheckedProperty password) {
        password.error("line " + other.line() + " of userData sets the same user's password", "Keep one of the two");
    }

    /** cloud-init reads a hyphen in an account's keys as an underscore. */
    private static Stream<YamlValue> settings(YamlValue account, String... keys) {
        return Stream.of(keys).flatMap(key -> account.get(key).or(() -> account.get(key.replace('_', '-'))).stream());
    }

    private static Stream<YamlValue> items(Optional<YamlValue> value) {
        return value.orElse(null) instanceof Sequence list ? list.items().stream() : Stream.empty();
    }

    private static Optional<String> nameOf(YamlValue account) {
        return account.get("name").orElse(account).asText();
    }

    private static boolean isTrue(YamlValue value) {
        return value.asText().orElse("").matches("(?i)true|yes|on");
    }
}
