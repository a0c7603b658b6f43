package dev.pulumiproxmox.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeNetworkTest extends SimulatorFixture {
    private static final String NETWORK = "/nodes/pve1/network";

    @Test
    void aGuestCanUseABridgeOnlyWhileItIsApplied() {
        create("net0=virtio,bridge=vmbr1");
        admin.post(NETWORK, params("iface=vmbr1 type=bridge autostart=1"));
        assertThat(start()).isNotEqualTo("accepted");

        admin.put(NETWORK);
        admin.delete(NETWORK + "/vmbr1");
        assertThat(start()).isEqualTo("accepted");

        admin.post(VM + "/status/stop");
        admin.put(NETWORK);
        assertThat(start()).isNotEqualTo("accepted");
    }

    @Test
    void aBridgeThatDoesNotStartAtBootStaysDown() {
        admin.post(NETWORK, params("iface=vmbr1 type=bridge"));
        admin.put(NETWORK);

        assertThat(admin.get(NETWORK + "/vmbr1").has("active")).isFalse();
        assertThat(admin.get(NETWORK + "/eno1").has("active")).isTrue();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            iface=vmbr1 type=bridge bridge_ports=eno1.30          | accepted
            iface=vmbr1 type=bridge bridge_ports=eno1.30 mtu=9000 | interface 'eno1.30' - mtu 1500 is lower than 'vmbr1' - mtu 9000
            iface=vmbr1 type=bridge bridge_ports=vmbr0            | iface vmbr0 - ip address can't be set on interface if bridged in vmbr1
            iface=storage type=vlan vlan-raw-device=eno1          | missing vlan-id option
            iface=eno1.5000 type=vlan                             | vlan 'eno1.5000' - vlan-id 5000 should be <= 4094
            """)
    void checksThatInterfacesFitTogether(String settings, String expected) {
        assertThat(outcome(() -> admin.post(NETWORK, params(settings)))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "fd00::1, accepted",
        "2a01::1, accepted",
        "2001:db8::1, DOCUMENTATION",
        "ff02::1, MULTICAST",
        "4000::1, RESERVED"
    })
    void aNodeTakesOnlyUnicastIpv6Addresses(String address, String expected) {
        assertThat(outcome(() -> admin.post(NETWORK, params("iface=vmbr1 type=bridge cidr6=" + address + "/64"))))
                .contains(expected);
    }

    @Test
    void sendingZeroMakesABridgeVlanAware() {
        admin.post(NETWORK, params("iface=vmbr1 type=bridge bridge_vlan_aware=0"));

        assertThat(admin.get(NETWORK + "/vmbr1").path("bridge_vids").asText()).isEqualTo("2-4094");
    }

    private String start() {
        return outcome(() -> admin.post(VM + "/status/start"));
    }
}
