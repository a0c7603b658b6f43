package dev.pulumiproxmox.cloudinit;

import static dev.pulumiproxmox.cloudinit.Samples.IGNITION;
import static dev.pulumiproxmox.cloudinit.Samples.JSON;
import static dev.pulumiproxmox.cloudinit.Samples.LINUX;
import static dev.pulumiproxmox.cloudinit.Samples.MACS;
import static dev.pulumiproxmox.cloudinit.Samples.POWERSHELL;
import static dev.pulumiproxmox.cloudinit.Samples.TALOS;
import static dev.pulumiproxmox.cloudinit.Samples.UUID;
import static dev.pulumiproxmox.cloudinit.Samples.WINDOWS;
import static dev.pulumiproxmox.cloudinit.Samples.check;
import static dev.pulumiproxmox.cloudinit.Samples.content;
import static dev.pulumiproxmox.cloudinit.Samples.messages;
import static dev.pulumiproxmox.cloudinit.Samples.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Afterburn, Talos and cloudbase-init need of a seed, going by their source. */
class OtherReadersTest {
    @ParameterizedTest
    @ValueSource(strings = {"", "networks: {net0: {ipv4: 192.0.2.10/24}}", "dnsServers: [192.0.2.53]"})
    void afterburnFindsAllFourFilesAndVersion1(String typed) {
        Map<String, String> files = files(content(typed, "userData", IGNITION), LINUX);

        assertThat(files).containsOnlyKeys("user-data", "meta-data", "vendor-data", "network-config");
        assertThat(files).containsEntry("user-data", IGNITION);
        assertThat(yaml(files.get("network-config")))
                .containsEntry("version", 1)
                .containsKey("config");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", user: core"})
    void afterburnFindsAHostNameInOurCloudConfig(String login) {
        Map<String, String> files = files(content("networks: {net0: {ipv4: 192.0.2.10/24}}" + login), LINUX);

        assertThat(files).containsOnlyKeys("user-data", "meta-data", "vendor-data", "network-config");
        assertThat(yaml(files.get("user-data"))).containsEntry("hostname", "web-1");
    }

    @Test
    void afterburnCanReadASeedThatWasEdited() {
        String network = "networks: {net0: {ipv4: 192.0.2.10/24}}";
        Seed first = Seed.of(content(network, "sshKeys", List.of(Samples.ALICE)), LINUX);

        Map<String, String> files = Seed.of(content(network, "sshKeys", List.of(Samples.BOB + " ü: #")), LINUX)
                .with(new EditScript(UUID, first.settings(), 1))
                .documents()
                .files(SeedFormat.NOCLOUD);

        assertThat(yaml(files.get("user-data"))).containsEntry("hostname", "web-1");
        assertThat(files.get("vendor-data")).startsWith("#cloud-boothook\n");
        assertThat(yaml(files.get("vendor-data"))).hasSize(1);
    }

    @Test
    void afterburnGetsAStaticAddressAndKeepsDhcpForIpv4() {
        JsonNode network = network(
                "networks: {net0: {ipv4: 192.0.2.10/24, gateway4: 192.0.2.1}, net1: {ipv4: dhcp, ipv6: dhcp}}",
                IGNITION);

        assertThat(network.at("/config/0/subnets/0"))
                .isEqualTo(JSON.valueToTree(yaml("{type: static, address: 192.0.2.10/24, gateway: 192.0.2.1}")));
        assertThat(network.at("/config/1/subnets").findValuesAsText("type")).containsExactly("dhcp");
    }

    @Test
    void talosGetsTheNetworkFileWithoutWhichItSkipsItsHostName() {
        Map<String, String> files = files(content("hostname: worker-1", "userData", TALOS), LINUX);

        assertThat(yaml(files.get("meta-data"))).containsEntry("local-hostname", "worker-1");
        assertThat(yaml(files.get("network-config"))).isEqualTo(yaml("{version: 1, config: []}"));
    }

    @Test
    void onlyTalosGetsItsOwnWordForDhcpv6() {
        String dhcp6 = "networks: {net0: {ipv6: dhcp}}";

        assertThat(network(dhcp6, TALOS).findValuesAsText("type")).contains("ipv6_dhcpv6-stateful");
        assertThat(network(dhcp6, "#!/bin/sh").findValuesAsText("type")).contains("dhcp6");
    }

    @Test
    void cloudbaseInitGetsNoSlaacSubnetInANoCloudSeed() {
        assertThat(network("networks: {net0: {ipv4: dhcp, ipv6: auto}}", POWERSHELL)
                        .findValuesAsText("type"))
                .containsExactly("physical", "dhcp");
    }

    @Test
    void aScriptSetsTheDnsSettingsThatCloudbaseInitSkips() {
        SeedContext clone = new SeedContext(
                UUID, "web-1", true, MACS, new SeedContext.Inherited(null, null, null, List.of("a'; b")));
        CloudInitContent content =
                content("dnsServers: [192.0.2.53, 192.0.2.54], networks: {net0: {}, net1: {ipv4: 192.0.2.10/24}}");

        assertThat(Seed.of(content, clone).documents().userData())
                .isEqualTo(
                        """
                #ps1_sysnative
                Get-NetAdapter | Where-Object MacAddress -eq 'BC-24-11-00-00-01' | \
                Set-DnsClientServerAddress -ServerAddresses '192.0.2.53','192.0.2.54'
                Set-DnsClientGlobalSetting -SuffixSearchList 'a''; b'
                """);
        assertThat(Seed.of(content("password: pw"), WINDOWS).documents().userData())
                .isEmpty();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            userData: '{"ignition": {}}', hostname: web | hostname: Afterburn reads no host name
            userData: '{"ignition": {}}', searchDomains: [a.example] | searchDomains: Afterburn ignores it
            userData: '{"ignition": {}}', networks: {net0: {ipv4: dhcp, ipv6: dhcp}} | networks.net0.ipv6: Afterburn turns on
            userData: 'machine: {}', searchDomains: [a.example] | searchDomains: Talos does not read it
            userData: '#ps1', dnsServers: [192.0.2.53] | dnsServers: cloudbase-init applies it only beside a static address
            userData: '#ps1', searchDomains: [a.example] | searchDomains: cloudbase-init ignores it
            format: configdrive, dnsServers: [192.0.2.53] | dnsServers: from a ConfigDrive, a guest with netplan
            searchDomains: [a.example] | searchDomains: a guest with netplan applies it only beside
            """)
    void whatAReaderSkipsIsAWarning(String typed, String message) {
        assertThat(messages(check(content(typed)).warnings()))
                .singleElement()
                .asString()
                .startsWith(message);
    }

    private static JsonNode network(String typed, String userData) {
        return JSON.valueToTree(
                yaml(files(content(typed, "userData", userData), LINUX).get("network-config")));
    }

    private static Map<String, String> files(CloudInitContent content, SeedContext context) {
        return Seed.of(content, context).documents().files(SeedFormat.NOCLOUD);
    }
}
