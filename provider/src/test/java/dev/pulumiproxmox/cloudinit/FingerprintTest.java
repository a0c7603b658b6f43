package dev.pulumiproxmox.cloudinit;

import static dev.pulumiproxmox.cloudinit.Samples.ALICE;
import static dev.pulumiproxmox.cloudinit.Samples.BOB;
import static dev.pulumiproxmox.cloudinit.Samples.JINJA;
import static dev.pulumiproxmox.cloudinit.Samples.LINUX;
import static dev.pulumiproxmox.cloudinit.Samples.POWERSHELL;
import static dev.pulumiproxmox.cloudinit.Samples.TALOS;
import static dev.pulumiproxmox.cloudinit.Samples.TYPED;
import static dev.pulumiproxmox.cloudinit.Samples.UUID;
import static dev.pulumiproxmox.cloudinit.Samples.WINDOWS;
import static dev.pulumiproxmox.cloudinit.Samples.content;
import static dev.pulumiproxmox.cloudinit.Samples.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.cloudinit.SeedContext.Inherited;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FingerprintTest {

    /** These are in users' state. A change would update every VM, and under rerunOnChange renew its host keys. */
    @Test
    void neverChangesBetweenReleases() {
        assertThat(List.of(
                        Seed.of(content(""), LINUX).instanceId(),
                        Seed.of(content(""), LINUX).fingerprint(),
                        Seed.of(content(TYPED + ", rerunOnChange: true"), LINUX).fingerprint(),
                        Seed.of(content("user: Admin, password: pw", "userData", POWERSHELL), WINDOWS)
                                .fingerprint(),
                        Seed.of(
                                        content(
                                                "metaData: \"a: 1\\n\", networkData: \"b: 2\\n\"",
                                                "userData",
                                                TALOS,
                                                "vendorData",
                                                JINJA),
                                        LINUX)
                                .fingerprint()))
                .containsExactly(
                        "iid-920f032d2c10ff1a43f0",
                        "ddc0b9d8794feb242848248f917de769ee1386d729a47f70df3ccfb714c2c06f",
                        "f53208048f7dfcaeab76acc5534ad5f925754fc1e83bb9674c2751115117e39f",
                        "ee1b0a7b7ca4079a95a1fa19af02b0c9d50f0f7d9a484aba1947611bc6388203",
                        "acf6ba76bd958cf1a7220837e27d20ff720439c3cfd963e0b2b441c03249e26c");
    }

    @ParameterizedTest(name = "{0} = {1}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            emptyValue = "",
            textBlock =
                    """
            `` | format: nocloud, installGuestAgent: false, rerunOnChange: false, hostname: web-1
            `` | sshKeys: [], packages: [' '], networks: {}, dnsServers: [], searchDomains: [], userData: '', user: ''
            packages: [a, b] | packages: [b, a, ' a']
            networks: {net0: {}} | networks: {net0: {ipv4: DHCP, mac: bc-24-11-00-00-01}}
            networks: {net0: {ipv6: '2001:db8::a/64'}} | networks: {net0: {ipv6: '2001:DB8:0::000A/64'}}
            searchDomains: [example.com] | searchDomains: [Example.COM.]
            userData: "#cloud-config\\na: 1\\n" | userData: "\\uFEFF#cloud-config\\r\\na: 1\\r\\n\\r\\n"
            userData: "#!/bin/sh\\nls\\n" | userData: "#!/bin/sh\\r\\nls\\r\\n"
            userData: "#!/bin/sh\\nls\\n" | userData: "#!/bin/sh\\nls"
            userData: "#cloud-config\\na: 1\\n" | userData: "#cloud-config\\na: 1"
            networkData: "version: 2\\n" | networkData: "\\uFEFFversion: 2\\r\\n\\r\\n"
            """)
    void ignoresSpelling(String one, String other) {
        assertThat(fingerprint(content(one))).isEqualTo(fingerprint(content(other)));
    }

    @Test
    void ignoresHowKeysAreSaved() {
        assertThat(fingerprint(content("", "sshKeys", List.of(ALICE, BOB))))
                .isEqualTo(fingerprint(
                        content("", "sshKeys", List.of("\uFEFF" + BOB + "\r\n# Alice\r\n" + ALICE + "\r\n"))));
    }

    @Test
    void followsEveryChangeOfMeaning() {
        assertThat(Stream.of(
                                "",
                                "format: configdrive",
                                "hostname: a",
                                "user: a",
                                "password: a",
                                "password: b",
                                "sshKeys: ['" + ALICE + "']",
                                "packages: [a]",
                                "packages: [a, b]",
                                "packages: [ab]",
                                "installGuestAgent: true",
                                "instanceId: a",
                                "rerunOnChange: true",
                                "networks: {net0: {}}",
                                "networks: {net1: {}}",
                                "networks: {net0: {ipv6: dhcp}}",
                                "networks: {net0: {ipv4: 10.0.0.2/24}}",
                                "networks: {net0: {ipv4: 10.0.0.2/25}}",
                                "networks: {net0: {ipv4: 10.0.0.2/24, gateway4: 10.0.0.1}}",
                                "dnsServers: [10.0.0.1, 10.0.0.2]",
                                "dnsServers: [10.0.0.2, 10.0.0.1]",
                                "searchDomains: [a]",
                                "userData: a",
                                "userData: \"#cloud-config\\na: |\\n b\"",
                                "userData: \"#cloud-config\\na: |\\n b\\n\"",
                                "vendorData: a",
                                "metaData: a",
                                "networkData: a",
                                "userData: \"#ps1\\r\\n\"",
                                "userData: \"#ps1\\n\"",
                                "userData: \"#cloud-config\\na: |+\\n b\\n\"",
                                "userData: \"#cloud-config\\na: |+\\n b\\n\\n\"")
                        .map(yaml -> fingerprint(content(yaml))))
                .doesNotHaveDuplicates();
    }

    @Test
    void countsOnlyTheMacsThatAreUsed() {
        CloudInitContent content = content("networks: {net0: {}}");
        assertThat(Seed.of(content, withMacs(Map.of("net0", "bc:24:11:00:00:01")))
                        .fingerprint())
                .isEqualTo(fingerprint(content));
        assertThat(Seed.of(content, withMacs(Map.of("net0", "bc:24:11:00:00:02")))
                        .fingerprint())
                .isNotEqualTo(fingerprint(content));
        assertThat(Seed.of(content(""), withMacs(Map.of())).fingerprint()).isEqualTo(fingerprint(content("")));
    }

    @Test
    void knowsAPasswordOnlyByItsSlowHash() {
        assertThat(fingerprint(content("instanceId: a, password: hunter2")))
                .isEqualTo(fingerprint(content("instanceId: a", "password", Passwords.hash("hunter2", "a"))));
    }

    private static SeedContext withMacs(Map<String, String> macs) {
        return new SeedContext(UUID.toUpperCase(Locale.ROOT), "web-1", false, macs, Inherited.NOTHING);
    }

    private static String fingerprint(CloudInitContent content) {
        return Seed.of(content, LINUX).fingerprint();
    }
}
