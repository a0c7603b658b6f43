package dev.pulumiproxmox.e2e.cloudinit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Values;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InheritanceTest extends SeedTest {
    private void templateWithLogin(Object... more) {
        pve.vm(
                9000,
                "ide2",
                "local-lvm:cloudinit",
                "ciuser",
                "debian",
                "sshkeys",
                URLEncoder.encode(SSH_KEY + "\n", UTF_8).replace("+", "%20"),
                "nameserver",
                "198.51.100.53",
                "searchdomain",
                "lab.example");
        if (more.length > 0) {
            pve.configure(9000, more);
        }
        pve.post(pve.path(9000) + "/template");
    }

    @Test
    void anInheritedDriveGoesOnlyWhereThereIsASeed() {
        templateWithLogin();
        Map<String, String> template = pve.config(9000);
        cloneWith("packages: [git]")
                .resource("plain", "VirtualMachine", "{vmId: 121, cloneFrom: {vmId: 9000}}")
                .up();
        assertThat(seed(VM).label()).isEqualTo("cidata");
        assertThat(allVolumes()).noneMatch(volume -> volume.contains("vm-120-cloudinit"));
        assertThat(seed(121).label()).isEqualTo(BUILTIN);
        assertThat(seed(121).slot()).isEqualTo("ide2");
        assertThat(pve.config(9000)).isEqualTo(template);
        stack.assertSettled();

        stack.remove("vm.cloudInit").up();
        assertThat(seeds(VM)).isEmpty();
    }

    @Test
    void aCloneKeepsTheTemplatesLoginUntilTheProgramGivesItsOwn() {
        templateWithLogin();
        cloneWith("packages: [git]").up();
        assertThat(files(VM).get("user-data")).contains("\"debian\"", SSH_KEY);
        assertThat(files(VM).get("network-config")).contains("198.51.100.53", "lab.example", "dhcp", mac(VM, "net0"));
        stack.assertSettled();

        stack.set("vm.cloudInit.sshKeys", List.of(OTHER_KEY)).up();
        assertThat(files(VM).get("user-data")).contains("\"debian\"", OTHER_KEY).doesNotContain(SSH_KEY);

        stack.set("vm.cloudInit", Map.of("userData", "#!/bin/sh\n")).up();
        assertThat(files(VM)).containsEntry("user-data", "#!/bin/sh\n");
        stack.assertSettled();
    }

    @Test
    void userDataThatIsAddedLaterDoesNotRevokeTheTemplatesKeys() {
        templateWithLogin();
        cloneWith("packages: [git]").up();

        stack.set("vm.cloudInit.userData", "#!/bin/sh\n").up();
        stack.assertSettled();
        stack.set("vm.cloudInit.userData", "#!/bin/sh\ntrue\n").up();

        assertThat(stack.output("vm.pendingChanges")).isEqualTo(List.of());
        assertThat(files(VM).get("user-data")).contains(SSH_KEY);
        assertThat(files(VM).get("vendor-data")).isEmpty();

        stack.set("vm.cloudInit.sshKeys", List.of(OTHER_KEY)).up();
        assertThat(files(VM).get("user-data")).contains(OTHER_KEY).doesNotContain(SSH_KEY);
        stack.assertSettled();
    }

    @Test
    void whatASeedCannotCarryIsAWarning() {
        simulator.putFile("pve1", "local:snippets/vendor.yaml", "#cloud-config\n".getBytes(UTF_8));
        templateWithLogin("cipassword", "hunter2", "cicustom", "vendor=local:snippets/vendor.yaml");
        assertThat(cloneWith("").preview().warnings()).contains("cloudInit.password", "snippets");
    }

    @Test
    void builtinReusesTheInheritedDriveAndHashesItsPassword() {
        templateWithLogin();
        cloneWith("delivery: builtin, password: hunter2, networks: {net0: {ipv4: 192.0.2.10/24, gateway4: 192.0.2.1}}")
                .set("vm.cloudInit.sshKeys", List.of("\uFEFF# team\r\n" + OTHER_KEY + "\r\n\r\n"))
                .up();
        assertThat(seed(VM).slot()).isEqualTo("ide2");
        assertThat(pve.config(VM)).containsEntry("ciuser", "debian").containsKey("cipassword");
        assertThat(pve.config(VM).get("ipconfig0").split(",", -1))
                .containsExactlyInAnyOrder("ip=192.0.2.10/24", "gw=192.0.2.1");
        assertThat(pve.get(pve.path(VM) + "/cloudinit/dump", "type", "user").asText())
                .contains("- " + OTHER_KEY + "\n")
                .doesNotContain("hunter2", "team");
        assertThat(stack.text("vm.ipv4Address")).isEqualTo("192.0.2.10");
        stack.assertSettled();
    }

    @Test
    void aNewVmsPasswordIsNeverSentWithTheCreate() {
        stack.resource("vm", "VirtualMachine", "{vmId: 120, cloudInit: {delivery: builtin, password: hunter2}}")
                .up();
        assertThat(simulator.requests().matching("POST", ".+/qemu"))
                .singleElement()
                .satisfies(create -> assertThat(create.params()).doesNotContainKey("cipassword"));
        assertThat(pve.config(VM)).containsKey("cipassword");
        stack.assertSettled();
    }

    @ParameterizedTest(name = "{0}, with a seed of its own: {1}")
    @CsvSource({"cdrom, true", "cdrom, false", "disk, true", "disk, false"})
    void aCloneNeverKeepsAnotherVmsSeed(String delivery, boolean ownSeed) {
        pve.template(9000);
        cloneWith("user: source, delivery: " + delivery)
                .set("vm.started", false)
                .up();
        Map<String, String> source = files(VM);
        stack.resource("copy", "VirtualMachine", "{vmId: 121, cloneFrom: {vmId: 120}}");
        if (ownSeed) {
            stack.set("copy.cloudInit", Map.of("user", "source", "delivery", delivery));
        }
        stack.up();
        assertThat(seeds(121)).hasSize(ownSeed ? 1 : 0);
        if (ownSeed) {
            assertThat(meta(121, "instance-id")).isNotEqualTo(meta(VM, "instance-id"));
        }
        assertThat(pve.config(121)).doesNotContainKey("unused0");
        stack.assertSettled();
        stack.remove("copy").up();
        assertThat(files(VM)).isEqualTo(source);
    }

    @Test
    void aStaticAddressGetsTheNodesDnsServers() {
        pve.template(9000);
        cloneWith("networks: {net0: {ipv4: 192.0.2.10/24}}").up();
        String server = pve.get("/nodes/pve1/dns").path("dns1").asText();
        assertThat(Values.yaml(files(VM).get("network-config"))
                        .at("/config/1/address/0")
                        .asText())
                .isNotEmpty()
                .isEqualTo(server);
        stack.assertSettled();
    }

    @Test
    void aTemplateTakesOnlyProxmoxsOwnDrive() {
        stack.resource("vm", "VirtualMachine", "{vmId: 120, template: true, cloudInit: {user: ops}}");
        assertThat(stack.failingPreview().errors()).contains("builtin");
        stack.set("vm.cloudInit.delivery", "builtin").up();
        assertThat(seed(VM).label()).isEqualTo(BUILTIN);
        stack.assertSettled();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", delivery: builtin", ", delivery: cdrom"})
    void whatATemplateCannotPassOnGetsOneMessageThatWorks(String delivery) {
        String forClones = "vendorData: '#!/bin/sh', installGuestAgent: true";
        stack.resource("base", "VirtualMachine", "{vmId: 9000, template: true, networks: {net0: {}}}")
                .set("base.cloudInit", Values.yaml("{user: ops, " + forClones + delivery + "}"));

        assertThat(stack.failingPreview().errors())
                .containsOnlyOnce("cloudInit:")
                .contains("Move installGuestAgent, vendorData to the cloudInit of each clone")
                .doesNotContain("cloudInit.");

        stack.set("base.cloudInit", Map.of("user", "ops", "delivery", "builtin"));
        cloneWith(forClones).set("vm.cloneFrom.vmId", "${base.vmId}").up();
        assertThat(files(VM)).containsEntry("vendor-data", "#!/bin/sh");
        assertThat(files(VM).get("user-data")).contains("\"ops\"", "qemu-guest-agent");
    }

    @Test
    void aTemplatesBlankSettingsAreAbsent() {
        pve.template(9000, "cicustom", " ", "nameserver", " ", "searchdomain", " ");

        assertThat(cloneWith("networks: {net0: {ipv4: 192.0.2.10/24}}").up().warnings())
                .isEmpty();

        assertThat(files(VM).get("network-config"))
                .contains(pve.get("/nodes/pve1/dns").path("dns1").asText());
        stack.assertSettled();
    }
}
