package dev.pulumiproxmox.cloudinit;

import static dev.pulumiproxmox.cloudinit.Samples.ALICE;
import static dev.pulumiproxmox.cloudinit.Samples.BOB;
import static dev.pulumiproxmox.cloudinit.Samples.UUID;
import static dev.pulumiproxmox.cloudinit.Samples.content;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Takes real cloud-init through a sequence of seeds, in a throw-away copy of a test guest's root that has no network.
 */
@Tag("guest")
class EditScriptTest {
    private static final String CAROL =
            "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJ3vB0dQm7xk1TzY8uWc5HfLr2NaEo6GiSp4VbXy9KjD carol";
    private static final SeedContext CONTEXT = SeedContext.standalone(UUID, "web");

    /** A seed in a folder is read again only if the cache is gone, unlike one on a drive. */
    private static final String FUNCTIONS =
            """
            cat >/etc/cloud/cloud.cfg.d/99_zz.cfg <<'CONFIG'
            cloud_init_modules: [bootcmd, users-groups, ssh, set-passwords]
            CONFIG
            boot() {
              rm -rf /run/cloud-init /var/lib/cloud/seed /var/lib/cloud/instance/obj.pkl
              mkdir -p /var/lib/cloud/seed
              if [ -d /seed/$1/openstack ]; then kind=config_drive; else kind=nocloud; fi
              cp -r /seed/$1 /var/lib/cloud/seed/$kind
              cloud-init init --local >/dev/null 2>&1
              cloud-init init >/dev/null 2>&1
              grep -A8 -i 'boothooks.*error' /var/log/cloud-init.log
            }
            show() {
              { grep -H . /home/*/.ssh/authorized_keys
                grep -o '[^ ]*$' /root/.ssh/authorized_keys | sed 's/^/root:/'
                awk -F: '$1 ~ /^(ops|dev|debian)$/ { print $1 ":" $2 }' /etc/shadow
                cat /ran
              } 2>/dev/null | sed "s/^/$1 /"
            }
            """;

    @TempDir
    Path folder;

    private Seed first;
    private int revision;

    @ParameterizedTest
    @ValueSource(strings = {"12", "13"})
    void aBootAppliesAnEditOnceAndKeepsWhatOthersAdded(String debian) throws Exception {
        String vendor = "#cloud-boothook\n#!/bin/sh\necho vendor ü >/ran\n";
        seed("a", content("user: ops, password: one", "sshKeys", List.of(ALICE)));
        Seed edited = seed(
                "b",
                content("user: dev, password: two", "sshKeys", List.of(BOB + " 'ü' $(x) \\"), "vendorData", vendor));

        List<String> guest = run(
                debian,
                """
                boot a
                echo '%s' >>/home/ops/.ssh/authorized_keys
                host=$(cat /etc/ssh/ssh_host_ed25519_key.pub)
                boot b; show edited
                stat -c '%%U %%a' /home/ops/.ssh/authorized_keys /var/lib/cloud/data/pulumi-proxmox.json
                sed -i /bob/d /home/ops/.ssh/authorized_keys; usermod -p own ops
                boot b; show later
                [ "$host" = "$(cat /etc/ssh/ssh_host_ed25519_key.pub)" ] && echo same host key
                """
                        .formatted(CAROL));

        assertThat(at("edited", guest))
                .containsExactlyInAnyOrder(
                        key("ops", CAROL), key("ops", BOB + " 'ü' $(x) \\"), "ops:" + hash("two", edited), "vendor ü");
        assertThat(at("later", guest)).containsExactlyInAnyOrder(key("ops", CAROL), "ops:own", "vendor ü");
        assertThat(guest).contains("same host key", "ops 600", "root 600");
    }

    @Test
    void theAgentChangesTheLoginAndAnOlderSeedDoesNotUndoThat() throws Exception {
        String own = "#cloud-config\nssh_authorized_keys: [" + CAROL + "]\n";
        seed("a", content("password: one", "sshKeys", List.of(ALICE, CAROL), "userData", own));
        seed("b", content("password: one, hostname: other", "sshKeys", List.of(ALICE, CAROL), "userData", own));
        Seed last = seed("c", content("hostname: other", "sshKeys", List.of(BOB), "userData", own));
        Files.writeString(folder.resolve("seed/login"), last.loginScript());

        List<String> guest = run(
                "13",
                """
                /bin/sh </seed/login; echo "early $?"
                boot a
                /bin/sh </seed/login; echo "status $?"; show sent
                boot b; show stale
                tr -d '\\n' </var/lib/cloud/data/pulumi-proxmox.json
                """);

        assertThat(guest).contains("cloud-init has not finished its first boot", "early 1", "status 0");
        assertThat(at("sent", guest))
                .containsExactlyInAnyOrder(key("debian", CAROL), key("debian", BOB), "root:carol", "debian:*")
                .isEqualTo(at("stale", guest));
        String record = guest.get(guest.size() - 1);
        assertThat(EditScript.appliedIn(record, UUID)).contains(last.settings().digests());
        assertThat(EditScript.appliedIn(record, "another machine")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"12", "13"})
    void aRerunRemovesTheOldKeyAndKeepsTheHostKeys(String debian) throws Exception {
        seed("a", content("user: ops, rerunOnChange: true", "sshKeys", List.of(ALICE)));
        seed("b", content("user: ops, rerunOnChange: true", "sshKeys", List.of(BOB)));

        List<String> guest = run(
                debian,
                """
                boot a
                host=$(cat /etc/ssh/ssh_host_ed25519_key.pub)
                boot b; show rerun
                [ "$host" = "$(cat /etc/ssh/ssh_host_ed25519_key.pub)" ] && echo same host key
                """);

        assertThat(at("rerun", guest)).containsExactlyInAnyOrder(key("ops", BOB), "root:bob@example", "ops:!");
        assertThat(guest).contains("same host key");
    }

    @Test
    void oneOfTwoLinesForTheSameKeyIsRevoked() throws Exception {
        String limited = "from=\"192.0.2.1\" " + ALICE;
        seed("a", content("user: ops", "sshKeys", List.of(ALICE, limited)));
        seed("b", content("user: ops", "sshKeys", List.of(limited)));

        assertThat(at("edited", run("12", "boot a; boot b; show edited")))
                .containsExactlyInAnyOrder(key("ops", limited), "ops:!");
    }

    @Test
    void anEditArrivesBesideUserDataThatTurnsOffVendorDataAndTheDefaultUser() throws Exception {
        String own = "#cloud-config\nusers: [{name: ann}]\nvendor_data: {enabled: false}\n";
        seed("a", content("", "userData", own));
        seed("b", content("", "sshKeys", List.of(BOB), "userData", own));

        assertThat(at("edited", run("12", "boot a; boot b; show edited"))).contains(key("debian", BOB));
    }

    @Test
    void anEditArrivesOnAConfigDriveBesideVendorDataInJson() throws Exception {
        String vendor = "{\"other\": 1, \"cloud-init\": \"#cloud-boothook\\n#!/bin/sh\\necho vendor >/ran\"}";
        seed("a", content("format: configdrive", "sshKeys", List.of(ALICE)));
        seed("b", content("format: configdrive", "sshKeys", List.of(BOB), "vendorData", vendor));

        assertThat(at("edited", run("12", "boot a; boot b; show edited")))
                .containsExactlyInAnyOrder(key("debian", BOB), "debian:!", "vendor");
    }

    @ParameterizedTest
    @CsvSource({"12, /etc/network/interfaces.d/50-cloud-init", "13, /etc/netplan/50-cloud-init.yaml"})
    void aNetworkEditIsWrittenOnceAndOtherEditsLeaveTheNetworkAlone(String debian, String file) throws Exception {
        String old = "networks: {net0: {ipv4: 192.0.2.10/24}}, dnsServers: [192.0.2.53]";
        seed("a", content(old));
        seed("b", content(old.replace("192.0.2.", "198.51.100.")));
        seed("c", content(old.replace("192.0.2.", "198.51.100.") + ", hostname: other"));

        List<String> guest = run(
                debian,
                """
                mount -t sysfs sysfs /sys; ip link add eth0 type veth peer name wire
                sed -i '/^network:/d' /etc/cloud/cloud.cfg.d/99_test.cfg
                # There is no udev here for cloud-init and netplan to call.
                printf '#!/bin/sh\\n' >/usr/local/bin/udevadm; chmod +x /usr/local/bin/udevadm
                boot a; boot b
                grep -o '[0-9.]*\\.[15][03]\\b' %1$s | sort -u | sed 's/^/edited /'
                echo '# own' >%1$s
                boot c; sed 's/^/later /' %1$s
                """
                        .formatted(file));

        assertThat(at("edited", guest)).containsExactly("198.51.100.10", "198.51.100.53");
        assertThat(at("later", guest)).containsExactly("# own");
    }

    @Test
    void userDataAloneStaysAsItIsAndAFirstSeedHasNoScript() throws Exception {
        String own = "#!/bin/sh\r\necho ü\r\n";
        Seed unedited = seed("a", content("dnsServers: [192.0.2.53]", "userData", own));
        Seed edited = seed("b", content("dnsServers: [192.0.2.54]", "userData", own));

        assertThat(unedited.documents().vendorData()).isNull();
        assertThat(unedited.contentHash()).isEqualTo(unedited.fingerprint());
        assertThat(edited.documents().userData()).isEqualTo(own);
        assertThat(edited.documents().vendorData()).startsWith("#cloud-boothook\n");
        assertThat(edited.instanceId()).isEqualTo(unedited.instanceId());
    }

    /** The first seed of a test is the guest's first, and each later one is an edit. */
    private Seed seed(String name, CloudInitContent content) throws IOException {
        Seed seed = Seed.of(content, CONTEXT);
        if (first == null) {
            first = seed;
        } else {
            seed = seed.with(new EditScript(UUID, first.settings(), ++revision));
        }
        GuestRoot.writeSeed(seed, folder.resolve("seed").resolve(name));
        return seed;
    }

    private List<String> run(String debian, String commands) throws Exception {
        String output = GuestRoot.ofDebian(debian).run(folder, FUNCTIONS + commands);
        assertThat(output).doesNotContainIgnoringCase("boothooks");
        return output.lines().toList();
    }

    private static List<String> at(String moment, List<String> guest) {
        return guest.stream()
                .filter(line -> line.startsWith(moment + " "))
                .map(line -> line.substring(moment.length() + 1))
                .toList();
    }

    private static String key(String user, String key) {
        return "/home/" + user + "/.ssh/authorized_keys:" + key;
    }

    private static String hash(String password, Seed seed) {
        return Passwords.hash(password, seed.instanceId());
    }
}
