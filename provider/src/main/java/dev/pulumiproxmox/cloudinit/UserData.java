package dev.pulumiproxmox.cloudinit;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The user-data document: the user's own, the typed properties as a cloud-config, or both. */
final class UserData {
    private static final String HEADER = "#cloud-config\n";
    private static final String AGENT = "qemu-guest-agent";
    /** Installing the agent does not start it. The second half serves Alpine, which has no systemd. */
    private static final String START_AGENT = "if command -v systemctl >/dev/null;"
            + " then systemctl start qemu-guest-agent;"
            + " else rc-update add qemu-guest-agent && rc-service qemu-guest-agent start; fi";

    private UserData() {}

    static String of(SeedSpec spec) {
        String own = spec.userData();
        if (spec.windows()) {
            return own == null ? WindowsDns.script(spec.network()) : own;
        }
        Fields typed = typed(spec).with("hostname", own == null ? hostnameForAfterburn(spec) : null);
        if (typed.isEmpty()) {
            // From 24.4 on, cloud-init ends degraded after a cloud-config with nothing under its header.
            return own == null ? HEADER + "{}\n" : own;
        }
        // cloud-init reports a part with nothing in it as a failed merge.
        if (own == null || isEmptyCloudConfig(own)) {
            return HEADER
                    + YamlWriter.write(typed.with("runcmd", spec.installGuestAgent() ? List.of(START_AGENT) : null));
        }
        Multipart parts = new Multipart(own);
        parts.addCloudConfig(HEADER + YamlWriter.write(typed));
        if (spec.installGuestAgent()) {
            // This is not in runcmd, which is a single script: the user's "exit 0" would skip our command, and ours
            // would hide their failure.
            parts.addScript("00-start-guest-agent", "#!/bin/sh\n" + START_AGENT + "\n");
        }
        return parts.text();
    }

    /**
     * The login is the image's default user, renamed if need be. It thus keeps the image's sudo rule and shell, and
     * gets the keys of both sides even where the user's own data lists the same name.
     */
    private static Fields typed(SeedSpec spec) {
        Login login = spec.login();
        String hash = spec.passwordHash();
        Fields config = new Fields();
        if (login.user() != null) {
            config.with(
                            "user",
                            new Fields()
                                    .with("name", login.user())
                                    .with("hashed_passwd", hash)
                                    .with("lock_passwd", hash == null ? null : Boolean.FALSE))
                    .with("disable_root", "root".equals(login.user()) ? Boolean.FALSE : null);
        } else if (hash != null || !login.sshKeys().isEmpty()) {
            // A list of users in the user's own data would otherwise leave the default user out.
            config.with("users", List.of("default"))
                    .with("password", hash)
                    .with("chpasswd", hash == null ? null : new Fields().with("expire", false));
        }
        Stream<String> agent = spec.installGuestAgent() ? Stream.of(AGENT) : Stream.of();
        return config.with("ssh_authorized_keys", login.sshKeys())
                .with(
                        "packages",
                        Stream.concat(spec.packages().stream(), agent)
                                .distinct()
                                .toList());
    }

    /**
     * Afterburn refuses a cloud-config that has no host name, and with it the network data. cloud-init would find the same
     * name in the meta-data. It is left out beside vendor data, whose own host name it would override.
     */
    private static @Nullable String hostnameForAfterburn(SeedSpec spec) {
        boolean readable = spec.format() == SeedFormat.NOCLOUD
                && (spec.networkData() != null || !spec.network().nics().isEmpty());
        String vendorData = spec.vendorData();
        return spec.ofVm() && readable && (vendorData == null || EditScript.isHook(vendorData))
                ? spec.hostname()
                : null;
    }

    private static boolean isEmptyCloudConfig(String data) {
        return DataKind.of(data) == DataKind.CLOUD_CONFIG
                && data.lines()
                        .map(String::strip)
                        .allMatch(line -> line.isEmpty() || line.startsWith("#") || line.equals("---"));
    }
}
