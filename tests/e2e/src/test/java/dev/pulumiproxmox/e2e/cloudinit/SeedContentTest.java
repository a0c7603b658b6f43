package dev.pulumiproxmox.e2e.cloudinit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Values;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SeedContentTest extends SeedTest {
    private static final String POWERSHELL = "#ps1_sysnative\r\nWrite-Host 'ü'\r\n";
    private static final String TALOS = "version: v1alpha1\nmachine:\n  type: worker\n";
    private static final String NETWORK = "version: 2\nethernets:\n  eth0:\n    addresses: [192.0.2.20/24]\n";

    @ParameterizedTest
    @ValueSource(strings = {"#cloud-config\nfinal_message: ü 日本\n", "#!/bin/sh\r\necho ü\r\n", POWERSHELL, TALOS})
    void rawDataArrivesByteForByteLessABom(String text) {
        pve.template(9000);
        cloneWith("")
                .set("vm.cloudInit.userData", "\uFEFF" + text)
                .set("vm.cloudInit.networkData", NETWORK)
                .up();
        assertThat(files(VM)).containsEntry("user-data", text).containsEntry("network-config", NETWORK);
        stack.assertSettled();
    }

    @Test
    void networkDataAloneComesWithABareHeader() {
        pve.template(9000);
        cloneWith("").set("vm.cloudInit.networkData", NETWORK).up();
        assertThat(files(VM))
                .containsEntry("user-data", "#cloud-config\nhostname: \"vm\"\n")
                .containsEntry("network-config", NETWORK);
    }

    @ParameterizedTest
    @ValueSource(strings = {"---\n#cloud-config\npassword: hunter2\n", "password: hunter2\n"})
    void aMalformedHeaderFailsOfflineWithEveryOtherError(String text) {
        cloneWith("sshKeys: [nonsense], networks: {net0: {ipv4: 192.0.2.1}}").set("vm.cloudInit.userData", text);
        assertThat(stack.failingPreview().errors())
                .contains("cloudInit.userData", "first line", "cloudInit.sshKeys[0]", "cloudInit.networks.net0.ipv4")
                .doesNotContain("hunter2");
        assertThat(simulator.requests().all()).isEmpty();
    }

    @Test
    void aCloneOfAWindowsTemplateGetsAConfigDrive() {
        pve.template(9000, "ostype", "win11");
        Run run = cloneWith("password: hunter2")
                .set("vm.cloudInit.userData", POWERSHELL)
                .up();
        assertThat(seed(VM).label()).isEqualTo("config-2");
        assertThat(files(VM)).containsEntry("openstack/latest/user_data", POWERSHELL);
        assertThat(Values.json(files(VM).get("openstack/latest/meta_data.json"))
                        .path("admin_pass")
                        .asText())
                .isEqualTo("hunter2");
        assertThat(run + stack.storedState()).doesNotContain("hunter2");
        stack.assertSettled();

        assertThat(stack.set("vm.cloudInit.format", "nocloud").failingPreview().errors())
                .contains("cloudInit.password", "configdrive");
        stack.remove("vm.cloudInit.password").up();
        assertThat(files(VM)).containsOnlyKeys("user-data", "meta-data").containsEntry("user-data", POWERSHELL);
    }

    @ParameterizedTest
    @CsvSource({"nocloud, network-config", "configdrive, openstack/latest/network_data.json"})
    void staticAddressesAreMatchedToTheRealMac(String format, String file) {
        pve.template(9000);
        cloneWith("format: " + format + ", networks: {net0: {ipv4: 192.0.2.10/24, ipv6: '2001:DB8::10/64'}}")
                .up();
        assertThat(files(VM).get(file)).contains(mac(VM, "net0"), "192.0.2.10", "2001:db8::10");
        assertThat(stack.text("vm.ipv4Address")).isEqualTo("192.0.2.10");
        assertThat(uploads()).hasSize(1);
        stack.assertSettled();
    }

    @Test
    void contentMayBeUnknownInThePreview() {
        pve.template(9000);
        cloneWith("userData: \"#!/bin/sh\\necho ${server.uuid}\\n\", dnsServers: ['${server.ipv4Address}']")
                .resource("server", "VirtualMachine", "{cloneFrom: {vmId: 9000}, cloudInit: {installGuestAgent: true}}")
                .up();
        assertThat(files(VM).get("user-data")).contains(stack.text("server.uuid"));
        assertThat(files(VM).get("network-config")).contains(stack.text("server.ipv4Address"));
        stack.assertSettled();
    }
}
