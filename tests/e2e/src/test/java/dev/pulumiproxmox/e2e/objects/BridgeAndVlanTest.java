package dev.pulumiproxmox.e2e.objects;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bridges and VLANs. */
class BridgeAndVlanTest extends ClusterTest {
    private static final String NETWORK = "/nodes/pve1/network";
    private static final String BRIDGE = "{node: pve1, name: vmbr1}";

    @ParameterizedTest
    @ValueSource(strings = {"${lab.name}", "vmbr1"})
    void aBridgeIsUpBeforeItsVmStartsAndGoesAfterIt(String reference) {
        stack.resource("lab", "Bridge", BRIDGE)
                .resource("vm", "VirtualMachine", "{node: pve1, networks: {net0: {bridge: '" + reference + "'}}}");
        simulator.faults().task("srvreload").takes(Duration.ofMillis(300));

        assertThat(stack.up().warnings()).isEmpty();

        assertThat(pve.status(100)).isEqualTo("running");
        stack.assertSettled();
        stack.destroy();
        assertApplied("eno1", "vmbr0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2001:DB8::11/64", "ff02::1/64", "::1/128"})
    void thePreviewRefusesAnIpv6AddressThatNoNodeMayHave(String address) {
        stack.resource("lab", "Bridge", BRIDGE).set("lab.ipv6", address);

        assertThat(stack.failingPreview().errors()).contains("Give a global or local unicast address");
    }

    @Test
    void makesSeveralInterfacesOfOneNodeAtOnce() {
        stack.resource("top", "Bridge", "{node: pve1, name: vmbr2, ports: [vlan40]}")
                .resource("tagged", "Vlan", "{node: pve1, name: vlan40, parent: eno1}")
                .resource("onBridge", "Vlan", "{node: pve1, name: vmbr1.30, ipv4: 198.51.100.1/24}")
                .resource("lab", "Bridge", "{node: pve1, name: vmbr1, vlanAware: true}");

        assertThat(stack.up().warnings()).isEmpty();

        assertApplied("eno1", "vmbr0", "vmbr1", "vmbr1.30", "vlan40", "vmbr2");
        assertThat(pve.get(NETWORK).findValues("comments")).isEmpty();
        stack.assertSettled();
        stack.destroy();
        assertApplied("eno1", "vmbr0");
    }

    @Test
    void neitherAppliesNorRevertsWhatAnAdministratorHasStaged() {
        stack.resource("lab", "Bridge", BRIDGE).up();
        pve.put(NETWORK + "/vmbr1", "type", "bridge", "mtu", 1400);
        simulator.requests().clear();
        stack.assertSettled();

        assertThat(stack.set("lab.comment", "ours").failingPreview().errors())
                .contains("staged network changes", "+mtu 1400");
        assertThat(stack.remove("lab").failingUp().errors()).contains("staged network changes");

        assertThat(simulator.requests().writes()).isEmpty();
    }

    @Test
    void takesItsOwnChangeBackIfAnotherIsStagedBesideIt() {
        simulator
                .faults()
                .on("POST", NETWORK)
                .before(() -> pve.post(NETWORK, "iface", "vmbr7", "type", "bridge", "autostart", 1));

        assertThat(stack.resource("lab", "Bridge", BRIDGE).failingUp().errors()).contains("+iface vmbr7");

        assertThat(pve.get(NETWORK).findValuesAsText("iface")).containsExactly("eno1", "vmbr0", "vmbr7");
        assertThat(simulator.requests().matching("PUT", NETWORK)).isEmpty();
    }

    @Test
    @Tag("long")
    void appliesWhatAKilledRunLeftStaged() {
        boolean killed = true;
        for (int nth = 1; killed; nth++) {
            stack.resource("a", "Bridge", BRIDGE).resource("b", "Vlan", "{node: pve1, name: eno1.30}");
            killed = killAndRunAgain(nth);
            assertApplied("eno1", "vmbr0", "vmbr1", "eno1.30");

            stack.set("a.ipv6", "fd00::1/64").set("b.ipv4", "198.51.100.1/24").set("b.mtu", 1400);
            killed |= killAndRunAgain(nth);
            assertApplied("eno1", "vmbr0", "vmbr1", "eno1.30");
            assertThat(pve.get(NETWORK + "/vmbr1").path("cidr6").asText()).isEqualTo("fd00::1/64");
            assertThat(pve.get(NETWORK + "/eno1.30").path("mtu").asInt()).isEqualTo(1400);

            stack.remove("a").remove("b");
            killed |= killAndRunAgain(nth);
            assertApplied("eno1", "vmbr0");
        }
    }

    @Test
    void reloadsAgainAfterAReloadThatFailed() {
        stack.resource("lab", "Bridge", BRIDGE);
        for (boolean autostart : List.of(true, false)) {
            simulator.faults().task("srvreload").fails("command 'ifreload -a' failed: exit code 1");
            assertThat(stack.set("lab.autostart", autostart).failingUp().errors())
                    .contains("ifreload");

            stack.up();

            assertThat(pve.get(NETWORK + "/vmbr1").has("active")).isEqualTo(autostart);
        }
    }

    @Test
    void changesTheNodesOwnInterfaceOnlyIfItMay() {
        assertThat(stack.importResource("main", "Bridge", "pve1/vmbr0").errors())
                .isEmpty();
        stack.assertSettled();

        assertThat(stack.set("main.vlanAware", true).failingPreview().errors())
                .contains("vmbr0 carries the address or the gateway of node pve1");
        stack.set("main.allowLockout", true).up();

        JsonNode main = pve.get(NETWORK + "/vmbr0");
        assertThat(List.of("method", "cidr", "bridge_ports", "bridge_vlan_aware"))
                .map(key -> main.path(key).asText())
                .containsExactly("static", "192.0.2.11/24", "eno1", "1");
        stack.set("main.allowLockout", false).up();
        assertThat(stack.remove("main").failingUp().errors()).contains("could cut the node off");
    }

    @ParameterizedTest
    @CsvSource({"Bridge, vmbr6", "Vlan, eno1.30"})
    void doesNotTakeTheAddressOfAnotherNode(String type, String name) {
        stack.resource("copy", type, "{node: pve2, name: " + name + ", ipv4: 192.0.2.11/24}");

        assertThat(stack.failingPreview().errors()).contains("ipv4: it is the address of node pve1");
        assertThat(stack.set("copy.allowLockout", true).preview().changes()).containsExactly("create copy");
    }

    @Test
    void guardsWhatTheGatewayIsBuiltOn() {
        stack.resource("tagged", "Vlan", "{node: pve1, name: eno1.30}")
                .resource(
                        "uplink",
                        "Bridge",
                        "{node: pve1, name: vmbr1, ports: ['${tagged.name}'], ipv4: 198.51.100.2/24, gateway4: 198.51.100.1}")
                .up();

        assertThat(stack.set("tagged.mtu", 1400).failingPreview().errors()).contains("eno1.30 carries");
    }

    @Test
    void aBridgeThatIsUsedIsNotDeleted() {
        stack.resource("lab", "Bridge", BRIDGE).up();
        pve.vm(300, "name", "theirs", "net0", "virtio,bridge=vmbr1");
        pve.post("/nodes/pve2/qemu", "vmid", 301, "net0", "virtio,bridge=vmbr1");
        simulator.requests().clear();

        assertThat(stack.remove("lab").failingUp().errors()).contains("it is used by VM 300 (theirs) as net0.");
        assertThat(simulator.requests().writes()).isEmpty();
    }

    @Test
    void aRenamedBridgeKeepsItsPortIfTheOldOneGoesFirst() {
        stack.resource("lab", "Bridge", "{node: pve1, name: vmbr1, ports: [eno1.30]}")
                .up();

        assertThat(stack.set("lab.name", "vmbr2").preview().warnings()).contains("deleteBeforeReplace");
        stack.option("lab", "deleteBeforeReplace", true).up();

        assertApplied("eno1", "vmbr0", "vmbr2");
    }

    @Test
    void warnsOfAVmOnABridgeThatIsOnlyStaged() {
        pve.post(NETWORK, "iface", "vmbr7", "type", "bridge", "autostart", 1);

        assertThat(stack.resource("vm", "VirtualMachine", "{node: pve1, networks: {net0: {bridge: vmbr7}}}")
                        .preview()
                        .warnings())
                .contains("bridge vmbr7 is not up on node pve1");
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            Bridge | name: vmbr0                              | pulumi import proxmox:index:Bridge it 'pve1/vmbr0'
            Bridge | name: eno1                               | is of the type eth, not bridge
            Bridge | name: vmbr1, ports: [eno1]               | eno1 is a port of vmbr0
            Bridge | name: vmbr1, ports: [eno9]               | node pve1 has no interface "eno9"
            Bridge | name: vmbr1, vlans: [30]                 | only a VLAN-aware bridge has them
            Bridge | name: vmbr1, gateway4: 10.0.0.1          | a gateway needs an address
            Bridge | name: vmbr1, ipv4: 192.0.2.11/24         | vmbr0 has that address
            Vlan   | name: eno1.30, mtu: 9000                 | larger MTU than eno1
            Vlan   | name: eno1.30, vlanId: 31                | the name implies 30
            Vlan   | name: storage, vlanId: 31                | parent: it is required
            """)
    void refusesInThePreview(String type, String properties, String error) {
        assertThat(stack.resource("it", type, "{node: pve1, " + properties + "}")
                        .failingPreview()
                        .errors())
                .contains(error);
    }

    @Test
    void namesThePrivilegesThatATokenLacks() {
        stack.env("PROXMOX_VE_API_TOKEN", simulator.token("narrow", "/storage", "PVEAuditor"))
                .resource("lab", "Bridge", BRIDGE);

        String errors = stack.failingPreview().errors();
        assertThat(errors).contains("lacks Sys.Modify on /nodes/pve1; SDN.Audit on /sdn/zones/localnetwork.");
        runCommandsIn(errors);
        stack.up();

        assertApplied("eno1", "vmbr0", "vmbr1");
    }

    private boolean killAndRunAgain(int nth) {
        boolean killed = upKilledAfter(stack, nth, LoggedRequest::isWrite);
        stack.up("--skip-preview");
        return killed;
    }

    /** Reverts what is staged, to see what is applied. */
    private void assertApplied(String... names) {
        pve.delete(NETWORK);
        assertThat(pve.get(NETWORK)
                        .valueStream()
                        .filter(each -> each.has("active"))
                        .map(each -> each.path("iface").asText()))
                .containsExactlyInAnyOrder(names);
    }
}
