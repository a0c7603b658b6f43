package dev.pulumiproxmox.e2e.lookup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.e2e.harness.Values;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The VMs are made just before each call, so the cluster's own list does not know their names yet. */
class LookupTest extends ClusterTest {
    @BeforeEach
    void makeVms() {
        pve.post("/pools", "poolid", "lab");
        pve.vm(
                100,
                "name",
                "Web-1",
                "tags",
                "web;prod",
                "pool",
                "lab",
                "description",
                "front",
                "cipassword",
                "hunter2");
        pve.vm(101, "name", "web-2", "tags", "web", "node", "pve2");
        pve.template(9000, "name", "debian-12");
        pve.power(101, "start");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            {}                          | [100, 101, 9000]
            name: web-1                 | [100]
            name: web-*                 | [100, 101]
            tags: [Prod, web]           | [100]
            node: pve2                  | [101]
            pool: lab                   | [100]
            template: true              | [9000]
            {template: false, name: d*} | []
            """)
    void filtersCombine(String filter, String ids) {
        assertThat(stack.invoke("getVirtualMachines", filter).findValuesAsText("vmId"))
                .hasToString(ids);
    }

    @Test
    void oneVmComesWithItsDetails() {
        JsonNode vm = stack.invoke("getVirtualMachine", "name: web-1");

        assertThat(vm.path("vmId").asInt()).isEqualTo(100);
        assertThat(vm.path("tags")).isEqualTo(Values.yaml("[prod, web]"));
        assertThat(vm.path("description").asText()).isEqualTo("front");
        assertThat(pve.config(100))
                .containsEntry("smbios1", "uuid=" + vm.path("uuid").asText())
                .containsEntry("net0", "virtio=" + vm.at("/macAddresses/net0").asText() + ",bridge=vmbr0");
        assertThat(vm.path("config").has("cipassword")).isFalse();
        assertThat(stack.invoke("getVirtualMachine", "vmId: 101").path("status").asText())
                .isEqualTo("running");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            {}                          | vmId: nothing says which VM to find.
            vmId: 102                   | vmId: there is no VM 102.
            {vmId: 100, template: true} | vmId: 100 is in use, but not by a VM that matches.
            name: debian12              | name: no VM matches "debian12". Did you mean "debian-12"?
            tags: [web]                 | 2 VMs match: 100 (Web-1 on pve1), 101 (web-2 on pve2). Give vmId
            node: pve9                  | node: the cluster has no node "pve9".
            """)
    void anythingButOneMatchIsExplained(String arguments, String message) {
        assertThatThrownBy(() -> stack.invoke("getVirtualMachine", arguments)).hasMessageContaining(message);
    }

    @Test
    void aNodeThatIsDownHidesNoVm() {
        simulator.nodeDown("pve2");

        assertThat(stack.invoke("getVirtualMachines", "tags: [web]").findValuesAsText("status"))
                .containsExactly("stopped", "unknown");
        assertThat(stack.invoke("getNodes", "{}").findValuesAsText("online")).containsExactly("true", "false", "true");
        assertThat(stack.invoke("getStorages", "contentType: images").findValuesAsText("node"))
                .containsExactly("pve1", "pve1", "pve3", "pve3");
    }

    @Test
    @Tag("cli")
    void theRealCliCallsEachFunction() {
        Stack cli = cli().program(
                        """
                variables:
                  one: {fn::invoke: {function: "proxmox:getVirtualMachine", arguments: {name: debian-12}}}
                  many: {fn::invoke: {function: "proxmox:getVirtualMachines", arguments: {tags: [web]}}}
                  cluster: {fn::invoke: {function: "proxmox:getNodes"}}
                  stores: {fn::invoke: {function: "proxmox:getStorages", arguments: {node: pve3, contentType: ISO}}}
                  server: {fn::invoke: {function: "proxmox:getVersion"}}
                outputs:
                  template: ${one.vmId}
                  second: ${many.virtualMachines[1].name}
                  memory: ${cluster.nodes[2].memoryMb}
                  shared: ${stores.storages[1].shared}
                  version: ${server.version}
                """);
        cli.up("--skip-preview");

        assertThat(cli.outputs())
                .isEqualTo(Values.yaml("{template: 9000, second: web-2, shared: true, memory: %d, version: %s}"
                        .formatted(
                                pve.get("/nodes").findValue("maxmem").asLong() >> 20,
                                pve.get("/version").path("version"))));
    }
}
