package dev.pulumiproxmox.cloudinit;

import static dev.pulumiproxmox.cloudinit.Samples.ALICE;
import static dev.pulumiproxmox.cloudinit.Samples.BOB;
import static dev.pulumiproxmox.cloudinit.Samples.JINJA;
import static dev.pulumiproxmox.cloudinit.Samples.LINUX;
import static dev.pulumiproxmox.cloudinit.Samples.MIME;
import static dev.pulumiproxmox.cloudinit.Samples.TYPED;
import static dev.pulumiproxmox.cloudinit.Samples.check;
import static dev.pulumiproxmox.cloudinit.Samples.content;
import static dev.pulumiproxmox.cloudinit.Samples.userData;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Gives seeds to real cloud-init, in a throw-away copy of the test guest's root that has no network. */
@Tag("long")
class RealCloudInitTest {
    private static final String BOOT =
            """
            mkdir -p /var/lib/cloud/seed
            if [ -d /seed/openstack ]; then
              cp -r /seed /var/lib/cloud/seed/config_drive && cloud-init init --local
            else
              cp -r /seed /var/lib/cloud/seed/nocloud
            fi >/dev/null 2>&1
            { cloud-init init; cloud-init modules --mode config; cloud-init modules --mode final; } >/dev/null 2>&1
            touch /calls /ran
            grep -h . /calls /ran /etc/hostname
            grep -H . /home/*/.ssh/authorized_keys
            grep -h NOPASSWD /etc/sudoers.d/*
            python3 -W ignore -c 'import crypt, json, spwd
            for user in spwd.getspall():
                if crypt.crypt("hunter2", user.sp_pwdp) == user.sp_pwdp and user.sp_lstchg:
                    print("can log in:", user.sp_namp)
            print("errors:", json.load(open("/run/cloud-init/result.json"))["v1"]["errors"])'
            """;
    private static final String STARTS_AGENT = "systemctl start qemu-guest-agent";
    private static final String NO_ERRORS = "errors: []";

    private static GuestRoot guestRoot;

    @TempDir
    Path folder;

    @BeforeAll
    static void findGuestRoot() throws Exception {
        guestRoot = GuestRoot.ofDebian("12");
    }

    @Test
    void acceptsAndAppliesTheTypedProperties() throws Exception {
        List<String> guest = run(
                content(TYPED),
                """
                cloud-init schema --config-file /seed/user-data
                cloud-init devel net-convert -p /seed/network-config -k yaml -D debian -O eni -d /eni >/dev/null 2>&1
                grep -rh . /eni
                """
                        + BOOT);
        assertThat(guest)
                .contains(
                        "Valid cloud-config: /seed/user-data",
                        "web",
                        "can log in: ops",
                        key("ops", ALICE),
                        STARTS_AGENT,
                        NO_ERRORS)
                .contains("ops ALL=(ALL) NOPASSWD:ALL");
        assertInstalled(guest, "curl qemu-guest-agent");
        assertNetwork(guest);
    }

    @Test
    void readsAConfigDriveWithVendorData() throws Exception {
        List<String> guest = run(
                content(TYPED + ", format: configdrive", "vendorData", "#!/bin/sh\necho \"vendor ü\" >/ran\n"),
                """
                cloud-init devel net-convert -p /seed/openstack/latest/network_data.json -k network_data.json \
                  -D debian -O eni -d /eni >/dev/null 2>&1
                grep -rh . /eni
                """
                        + BOOT);
        assertThat(guest).contains("web", "can log in: ops", key("ops", ALICE), "vendor ü", NO_ERRORS);
        assertNetwork(guest);
    }

    @Test
    void keepsBothSidesEvenForTheSameUserAndAnEarlyExit() throws Exception {
        String own =
                """
                \uFEFF#cloud-config
                packages: [git]
                users:
                  - {name: ops, ssh_authorized_keys: [%1$s]}
                  - {name: ann, ssh_authorized_keys: [%1$s]}
                chpasswd: {expire: false, users: [{name: ann, password: hunter2, type: text}]}
                runcmd: [echo ü 日本 >/ran, exit 0]
                """
                        .formatted(BOB)
                        .replace("\n", "\r\n");
        List<String> guest = run(content(TYPED, "userData", own), BOOT);
        assertThat(guest)
                .contains(key("ops", ALICE), key("ops", BOB), key("ann", BOB), "can log in: ops", "can log in: ann")
                .contains("ü 日本", STARTS_AGENT, NO_ERRORS)
                .doesNotContain(key("ann", ALICE));
        assertInstalled(guest, "git curl qemu-guest-agent");
    }

    @Test
    void keepsTheDefaultUserAndShowsTheUsersFailure() throws Exception {
        String own = "#cloud-config\nusers: [{name: ann}]\nssh_authorized_keys: [" + BOB + "]\nruncmd: ['false']\n";
        List<String> guest = run(
                content("password: hunter2, installGuestAgent: true", "sshKeys", List.of(ALICE), "userData", own),
                BOOT);
        assertThat(guest)
                .contains(key("debian", ALICE), key("debian", BOB), "can log in: debian", STARTS_AGENT)
                .anyMatch(line -> line.startsWith("errors:") && line.contains("runcmd"));
    }

    static Stream<Arguments> mergesWith() {
        return Stream.of(
                arguments("a script with CRLF", "#!/bin/sh\r\necho script >/ran\r\n", "script", "curl"),
                arguments("Jinja", JINJA + "packages: [git]\n", "web-1", "git curl"),
                arguments("MIME", MIME, "mime", "git curl"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void mergesWith(String kind, String own, String ran, String packages) throws Exception {
        List<String> guest = run(content("packages: [curl]", "userData", own), BOOT + "echo \"ran: $(cat /ran)\"");
        assertThat(guest).as(kind).contains("ran: " + ran, NO_ERRORS);
        assertInstalled(guest, packages);
    }

    @Test
    void runsALoneScriptWithCrlf() throws Exception {
        assertThat(run(userData("#!/bin/sh\r\necho ü >/ran\r\n"), BOOT)).contains("ü", NO_ERRORS);
    }

    private static String key(String user, String key) {
        return "/home/" + user + "/.ssh/authorized_keys:" + key;
    }

    private static void assertInstalled(List<String> guest, String packages) {
        assertThat(guest).anyMatch(line -> line.startsWith("apt-get") && line.endsWith("install " + packages));
    }

    private static void assertNetwork(List<String> guest) {
        assertThat(guest)
                .contains(
                        "address 192.0.2.10/24",
                        "address 2001:db8::10/64",
                        "iface eth1 inet dhcp",
                        "iface eth1 inet6 auto")
                .contains("dns-nameservers 192.0.2.53", "dns-search example.com")
                .anyMatch(line -> line.matches(".*(gateway|gw) 192\\.0\\.2\\.1\\b.*"))
                .anyMatch(line -> line.matches(".*(gateway|gw) 2001:db8::1\\b.*"))
                .anyMatch(line -> line.contains("52:54:00:12:34:56") && line.contains("eth1"));
    }

    private List<String> run(CloudInitContent content, String commands) throws Exception {
        assertThat(check(content).errors()).isEmpty();
        GuestRoot.writeSeed(Seed.of(content, LINUX), folder.resolve("seed"));
        return guestRoot.run(folder, commands).lines().map(String::strip).toList();
    }
}
