package dev.pulumiproxmox.cloudinit;

import static dev.pulumiproxmox.cloudinit.Samples.ALICE;
import static dev.pulumiproxmox.cloudinit.Samples.BOB;
import static dev.pulumiproxmox.cloudinit.Samples.JINJA;
import static dev.pulumiproxmox.cloudinit.Samples.JSON;
import static dev.pulumiproxmox.cloudinit.Samples.LINUX;
import static dev.pulumiproxmox.cloudinit.Samples.MACS;
import static dev.pulumiproxmox.cloudinit.Samples.POWERSHELL;
import static dev.pulumiproxmox.cloudinit.Samples.TALOS;
import static dev.pulumiproxmox.cloudinit.Samples.TYPED;
import static dev.pulumiproxmox.cloudinit.Samples.UUID;
import static dev.pulumiproxmox.cloudinit.Samples.WINDOWS;
import static dev.pulumiproxmox.cloudinit.Samples.content;
import static dev.pulumiproxmox.cloudinit.Samples.yaml;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.cloudinit.SeedContext.Inherited;
import dev.pulumiproxmox.net.IpAddresses;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocumentsTest {
    private static final Inherited TEMPLATE =
            new Inherited("debian", List.of(BOB + "\n"), List.of("198.51.100.53"), List.of("lab.example"));
    private static final SeedContext CLONE = new SeedContext(UUID, "web-1", false, MACS, TEMPLATE);

    @Test
    void writesTypedPropertiesForNoCloud() {
        Documents documents =
                Seed.of(content(TYPED + ", instanceId: web-2"), LINUX).documents();
        assertThat(documents.metaData()).isEqualTo("instance-id: \"web-2\"\nlocal-hostname: \"web.example.com\"\n");
        assertThat(documents.userData()).startsWith("#cloud-config\n").doesNotContain("hunter2");
        assertThat(yaml(documents.userData()))
                .containsEntry("ssh_authorized_keys", List.of(ALICE))
                .containsEntry("packages", List.of("curl", "qemu-guest-agent"))
                .containsEntry(
                        "user",
                        Map.of(
                                "name",
                                "ops",
                                "lock_passwd",
                                false,
                                "hashed_passwd",
                                Passwords.hash("hunter2", "web-2")));
        assertThat(yaml(documents.networkData()))
                .isEqualTo(
                        yaml(
                                """
                version: 1
                config:
                  - type: physical
                    name: eth0
                    mac_address: bc:24:11:00:00:01
                    subnets:
                      - {type: static, address: 192.0.2.10/24, gateway: 192.0.2.1,
                         dns_nameservers: [192.0.2.53], dns_search: [example.com]}
                      - {type: static6, address: "2001:db8::10/64", gateway: "2001:db8::1"}
                  - type: physical
                    name: eth1
                    mac_address: "52:54:00:12:34:56"
                    subnets:
                      - {type: dhcp, dns_nameservers: [192.0.2.53], dns_search: [example.com]}
                      - {type: ipv6_slaac}
                  - {type: nameserver, address: [192.0.2.53], search: [example.com]}
                """));
    }

    @Test
    void givesWindowsItsLoginInMetaDataAndItsScriptAlone() throws IOException {
        Seed seed = Seed.of(
                content(
                        "user: Admin, password: 'p\"w', instanceId: w1, networks: {net0: {ipv4: 192.0.2.10/22, gateway4: 192.0.2.1}},"
                                + " dnsServers: [192.0.2.53]",
                        "sshKeys",
                        List.of(ALICE),
                        "userData",
                        POWERSHELL),
                WINDOWS);
        assertThat(seed.format()).isEqualTo(SeedFormat.CONFIGDRIVE);
        assertThat(seed.documents().userData()).isEqualTo(POWERSHELL);
        assertThat(JSON.readTree(seed.documents().metaData()))
                .isEqualTo(JSON.valueToTree(yaml(
                        """
                {uuid: w1, hostname: web-1, name: web-1, admin_pass: 'p"w', meta: {admin_username: Admin},
                 public_keys: {key-0: %s}}"""
                                .formatted(ALICE))));
        assertThat(JSON.readTree(seed.documents().networkData()))
                .isEqualTo(
                        JSON.valueToTree(
                                yaml(
                                        """
                links: [{id: eth0, name: eth0, type: phy, ethernet_mac_address: "bc:24:11:00:00:01"}]
                networks:
                  - {id: eth0-ipv4, link: eth0, type: ipv4, ip_address: 192.0.2.10, netmask: 255.255.252.0,
                     routes: [{network: 0.0.0.0, netmask: 0.0.0.0, gateway: 192.0.2.1}],
                     services: [{type: dns, address: 192.0.2.53}], dns_nameservers: [192.0.2.53]}
                services: [{type: dns, address: 192.0.2.53}]
                """)));
    }

    @Test
    void aWindowsScriptMarksASeedThatHasNoVm() {
        SeedContext disk = SeedContext.standalone("urn:a", "disk");
        CloudInitContent linux = content("format: configdrive, password: hunter2");
        CloudInitContent windows = content("format: configdrive, password: hunter2", "userData", POWERSHELL);
        assertThat(new String(Seed.of(linux, disk).iso(), UTF_8)).doesNotContain("hunter2");
        assertThat(Seed.of(windows, disk).documents().metaData()).contains("\"admin_pass\": \"hunter2\"");
    }

    @Test
    void networkDataAloneComesWithTheHostName() {
        String network = "version: 2\r\nethernets: {eth0: {addresses: [192.0.2.20/24]}}\r\n";
        Documents documents =
                Seed.of(content("", "networkData", network), LINUX).documents();
        assertThat(documents.networkData()).isEqualTo(network);
        assertThat(documents.userData()).isEqualTo("#cloud-config\nhostname: \"web-1\"\n");
    }

    @Test
    void dnsAloneKeepsDhcpOnTheFirstNic() {
        assertThat(Seed.of(content("dnsServers: [192.0.2.53]"), LINUX)
                        .documents()
                        .networkData())
                .contains("bc:24:11:00:00:01", "dhcp4: true", "192.0.2.53")
                .doesNotContain("eth1");
        assertThat(Seed.of(content(""), LINUX).documents().networkData()).isNull();
    }

    @Test
    void theVmsMacWinsOverTheContents() {
        CloudInitContent content = content("networks: {net0: {mac: 02-00-00-00-00-AA}}");
        assertThat(Seed.of(content, LINUX).documents().networkData()).contains("bc:24:11:00:00:01");
        assertThat(Seed.of(content, SeedContext.standalone("urn:a", "a"))
                        .documents()
                        .networkData())
                .contains("02:00:00:00:00:aa");
    }

    @Test
    void aCloneInheritsOnlyWhatTheProgramLeavesOpen() {
        Documents all = Seed.of(content("packages: [git]"), CLONE).documents();
        assertThat(all.userData()).contains("\"debian\"", BOB);
        assertThat(all.networkData()).contains("198.51.100.53", "lab.example");

        Documents own = Seed.of(content("dnsServers: [192.0.2.53]", "sshKeys", List.of(ALICE)), CLONE)
                .documents();
        assertThat(own.userData()).contains("\"debian\"", ALICE).doesNotContain(BOB);
        assertThat(own.networkData()).contains("192.0.2.53", "lab.example").doesNotContain("198.51.100.53");

        Documents raw = Seed.of(content("networkData: 'version: 2'", "userData", TALOS), CLONE)
                .documents();
        assertThat(raw.userData()).isEqualTo(TALOS);
        assertThat(raw.networkData()).isEqualTo("version: 2");
    }

    @ParameterizedTest
    @CsvSource({"web.example.com., web.example.com", "My Seed_1, My-Seed-1", "_a_, a", "日本,"})
    void makesTheDefaultHostnameSafe(String name, String hostname) {
        Seed seed = Seed.of(content(""), SeedContext.standalone("urn:a", name));
        assertThat(yaml(seed.documents().metaData()).get("local-hostname")).isEqualTo(hostname);
    }

    @Test
    void theInstanceIdChangesOnlyWhenAskedTo() {
        String id = Seed.of(content("packages: [a]"), LINUX).instanceId();
        assertThat(Seed.of(content("packages: [b]"), LINUX).instanceId()).isEqualTo(id);
        assertThat(Seed.of(content("packages: [a]"), SeedContext.standalone("urn:a", "web-1"))
                        .instanceId())
                .isNotEqualTo(id);
        assertThat(Seed.of(content("packages: [a], rerunOnChange: true"), LINUX).instanceId())
                .startsWith(id + "-")
                .isNotEqualTo(Seed.of(content("packages: [b], rerunOnChange: true"), LINUX)
                        .instanceId());
        assertThat(Seed.of(content("metaData: 'instance-id: own'"), LINUX).instanceId())
                .isEqualTo("own");
        assertThat(Seed.of(content("metaData: '{\"uuid\": \"own\"}'"), WINDOWS).instanceId())
                .isEqualTo("own");
    }

    @Test
    void saltsAPasswordByInstanceAndLeavesAHashAlone() {
        String hash = Passwords.hash("hunter2", "a");
        assertThat(hash).startsWith("$6$").isNotEqualTo(Passwords.hash("hunter2", "b"));
        assertThat(Passwords.hash(hash, "b")).isEqualTo(hash);
        assertThat(Passwords.hash("$6$not$hashed", "a")).isNotEqualTo("$6$not$hashed");
    }

    @Test
    void nestsAMessageOfOurOwn() {
        String inner = Seed.of(content("packages: [a]", "userData", JINJA), LINUX)
                .documents()
                .userData();
        String outer = Seed.of(content("packages: [b]", "userData", inner), LINUX)
                .documents()
                .userData();
        assertThat(outer).contains(inner);
        assertThat(inner).doesNotContain(outer.lines().findFirst().orElseThrow());
    }

    @ParameterizedTest
    @CsvSource({"2001:DB8:0:0::0010/64, 2001:db8::10/64", "' 192.0.2.1 ', 192.0.2.1", "DHCP, dhcp", "FE80:0::1, fe80::1"
    })
    void spellsAddressesOneWay(String typed, String canonical) {
        assertThat(IpAddresses.canonical(typed)).isEqualTo(canonical);
    }
}
