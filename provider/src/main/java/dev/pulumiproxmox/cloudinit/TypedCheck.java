package dev.pulumiproxmox.cloudinit;

import java.util.regex.Pattern;

/** Checks the host name, the login, the packages and the instance id. */
final class TypedCheck {
    private static final Pattern ANY_USER = Pattern.compile("[^\\p{Cntrl}:,/\\\\]{1,64}");
    private static final Pattern LINUX_USER = Pattern.compile("(?![0-9]+$)[A-Za-z0-9_][A-Za-z0-9_.@-]{0,31}");
    private static final Pattern PACKAGE = Pattern.compile("[^\\s,-][^\\s,]*");
    /** It becomes the name of a directory in the guest. */
    private static final Pattern INSTANCE_ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.:@+=-]{0,127}");

    private TypedCheck() {}

    static void check(CloudInitContent content, CheckedProperty root) {
        String hostname = Texts.word(content.hostname());
        if (hostname != null && !Hostnames.isValid(hostname)) {
            root.child("hostname")
                    .error(
                            "it is not a valid host name",
                            "Use letters, digits and inner hyphens, with at most 63 between two dots");
        }
        String user = Texts.word(content.user());
        if (user != null && !ANY_USER.matcher(user).matches()) {
            refuseUser(root);
        }
        String instanceId = Texts.word(content.instanceId());
        if (instanceId != null && !INSTANCE_ID.matcher(instanceId).matches()) {
            root.child("instanceId")
                    .error(
                            "it cannot serve as an instance id",
                            "Use at most 128 letters, digits and the signs _.:@+=-, with no sign first");
        }
        checkPassword(content, root);
        root.child("sshKeys")
                .forEach(content.sshKeys(), (entry, text) -> SshKeys.check(text, entry.path(), entry.problems()));
        root.child("packages").forEachWord(content.packages(), (entry, name) -> {
            if (!PACKAGE.matcher(name).matches()) {
                entry.error("it is not the name of one package", "Give each package an entry of its own");
            }
        });
    }

    static void checkForLinux(CloudInitContent content, CheckedProperty root) {
        String user = Texts.word(content.user());
        if (user != null && !LINUX_USER.matcher(user).matches()) {
            refuseUser(root);
        }
    }

    private static void refuseUser(CheckedProperty root) {
        root.child("user")
                .error("it is not a valid user name", "Use at most 32 letters, digits, dots, hyphens and underscores");
    }

    private static void checkPassword(CloudInitContent content, CheckedProperty root) {
        String password = Texts.document(content.password());
        CheckedProperty subject = root.child("password");
        if (password == null) {
            return;
        }
        if (password.length() > Passwords.MAX_LENGTH) {
            subject.error("it is longer than 256 characters", "Use a shorter one");
        } else if (password.chars().anyMatch(Character::isISOControl)) {
            subject.error(
                    "it holds a line break or another control character, which no login prompt takes",
                    "If it was read from a file, remove the final line break");
        } else if (Passwords.needsNamedUser(password) && !root.child("user").isGiven(content.user())) {
            subject.error(
                    "cloud-init takes this kind of hash only for a named user", "Set user, or give a SHA-512 hash");
        }
    }
}
