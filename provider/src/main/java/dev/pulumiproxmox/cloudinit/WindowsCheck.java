package dev.pulumiproxmox.cloudinit;

import org.jspecify.annotations.Nullable;

/** Refuses what cloudbase-init would ignore. It takes the login from meta-data, and installs nothing. */
final class WindowsCheck {
    private WindowsCheck() {}

    /** @param format null while it is unknown */
    static void check(CloudInitContent content, @Nullable SeedFormat format, CheckedProperty root) {
        CheckedProperty packages = root.child("packages");
        if (packages.isGiven(content.packages())) {
            packages.error("cloudbase-init installs no packages", "Install them from a PowerShell script in userData");
        }
        CheckedProperty agent = root.child("installGuestAgent");
        if (agent.isGiven(content.installGuestAgent())) {
            agent.error(
                    "cloudbase-init cannot install the guest agent",
                    "Install it in the template, and set agent.enabled on the VM");
        }
        if (root.child("metaData").isGiven(content.metaData())) {
            ContentCheck.exclude(root.child("user"), content.user(), "metaData");
            ContentCheck.exclude(root.child("password"), content.password(), "metaData");
            ContentCheck.exclude(root.child("sshKeys"), content.sshKeys(), "metaData");
        } else if (format == SeedFormat.NOCLOUD) {
            needsConfigDrive(root.child("user"), content.user());
            needsConfigDrive(root.child("password"), content.password());
        }
        String password = Texts.document(content.password());
        if (password != null && Passwords.isHash(password)) {
            root.child("password").error("Windows cannot use a crypt hash", "Give the password itself");
        }
    }

    private static void needsConfigDrive(CheckedProperty subject, @Nullable String value) {
        if (subject.isGiven(value)) {
            subject.error("cloudbase-init reads it only from a ConfigDrive", "Set format to configdrive");
        }
    }
}
