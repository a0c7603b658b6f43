package dev.pulumiproxmox.cloudinit;

import static dev.pulumiproxmox.cloudinit.Samples.JSON;
import static dev.pulumiproxmox.cloudinit.Samples.LINUX;
import static dev.pulumiproxmox.cloudinit.Samples.TYPED;
import static dev.pulumiproxmox.cloudinit.Samples.content;
import static dev.pulumiproxmox.cloudinit.Samples.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the cloud-init of Debian 12 (22.4) and of Debian 13 (25.1) writes for ifupdown, netplan and NetworkManager. */
class RenderersTest {
    private static final String DNS = "dnsServers: [192.0.2.53], searchDomains: [example.com]";
    private static final Map<String, String> SEEDS = Map.of(
            "static",
            TYPED,
            "dhcp",
            DNS,
            "dual",
            DNS + ", networks: {net0: {ipv4: dhcp, ipv6: dhcp}, net1: {}}",
            "dhcpBesideStatic",
            DNS + ", networks: {net0: {ipv4: dhcp, ipv6: '2001:db8::10/64'}}",
            "hostname",
            "hostname: web");
    private static final Map<String, JsonNode> BY_RELEASE = new HashMap<>();

    @BeforeAll
    static void render(@TempDir Path folder) throws Exception {

        for (String release : List.of("12", "13")) {
            GuestRoot root = GuestRoot.ofDebian(release);
            Path work = folder.resolve(release);
            for (Map.Entry<String, String> seed : SEEDS.entrySet()) {
                GuestRoot.writeSeed(
                        Seed.of(content(seed.getValue()), LINUX),
                        work.resolve("seed").resolve(seed.getKey()));
            }
            String output = root.run(work, "python3 - <<'END'\n" + Files.readString(resource("render.py")) + "END");
            BY_RELEASE.put(release, JSON.readTree(GuestRoot.lastLine(output)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"12", "13"})
    void staticAddressesRoutesAndDnsReachEveryRenderer(String release) {
        JsonNode eth0 = netplan(release, "static", "eth0");
        assertThat(eth0.path("addresses")).map(JsonNode::asText).containsExactly("192.0.2.10/24", "2001:db8::10/64");
        assertThat(Stream.of("via", "gateway4", "gateway6").flatMap(key -> eth0.findValuesAsText(key).stream()))
                .containsExactly("192.0.2.1", "2001:db8::1");
        assertThat(eth0.at("/nameservers/addresses/0").asText()).isEqualTo("192.0.2.53");
        assertThat(netplan(release, "static", "eth1").path("dhcp4").asBoolean()).isTrue();

        assertThat(text(release, "static", "network_manager"))
                .contains("address1=192.0.2.10/24", "gateway=192.0.2.1", "address1=2001:db8::10/64")
                .contains("gateway=2001:db8::1", "dns=192.0.2.53;", "dns-search=example.com;", "BC:24:11:00:00:01");
        assertThat(text(release, "static", "eni"))
                .contains("address 192.0.2.10/24", "gateway 192.0.2.1", "address 2001:db8::10/64")
                .contains("dns-nameservers 192.0.2.53", "iface eth1 inet dhcp", "iface eth1 inet6 auto");
    }

    @ParameterizedTest
    @ValueSource(strings = {"12", "13"})
    void netplanGetsDnsServersBesideDhcp(String release) {
        for (String seed : List.of("dhcp", "dual", "dhcpBesideStatic")) {
            JsonNode eth0 = netplan(release, seed, "eth0");
            assertThat(eth0.at("/match/macaddress").asText()).as(seed).isEqualTo("bc:24:11:00:00:01");
            assertThat(eth0.path("dhcp4").asBoolean()).as(seed).isTrue();
            assertThat(eth0.path("dhcp6").asBoolean()).as(seed).isEqualTo(seed.equals("dual"));
            assertThat(eth0.path("nameservers"))
                    .as(seed)
                    .isEqualTo(JSON.valueToTree(yaml("{addresses: [192.0.2.53], search: [example.com]}")));
        }
    }

    @Test
    void soDoNetworkManagerAndDebian12sIfupdown() {
        assertThat(text("13", "dhcp", "network_manager"))
                .contains("method=auto", "dns=192.0.2.53;", "dns-search=example.com;");
        assertThat(text("12", "dhcp", "eni"))
                .contains("iface eth0 inet dhcp", "dns-nameservers 192.0.2.53", "dns-search example.com");
    }

    /** A warning makes {@code cloud-init status} end with 2. */
    @ParameterizedTest
    @ValueSource(strings = {"12", "13"})
    void noSeedCausesAWarning(String release) {
        assertThat(BY_RELEASE.get(release).findValues("warnings"))
                .hasSameSizeAs(SEEDS.keySet())
                .allSatisfy(warnings -> assertThat(warnings).isEmpty());
    }

    private static JsonNode netplan(String release, String seed, String nic) {
        return JSON.valueToTree(yaml(text(release, seed, "netplan"))).at("/network/ethernets/" + nic);
    }

    private static String text(String release, String seed, String renderer) {
        return BY_RELEASE.get(release).path(seed).path(renderer).asText();
    }

    private static Path resource(String name) throws Exception {
        return Path.of(RenderersTest.class.getResource(name).toURI());
    }
}
