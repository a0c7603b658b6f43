package dev.pulumiproxmox.e2e.cloudinit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.CliStack;
import dev.pulumiproxmox.e2e.harness.Command;
import dev.pulumiproxmox.e2e.harness.Project;
import dev.pulumiproxmox.e2e.harness.Values;
import dev.pulumiproxmox.simulator.guest.NetworkInterface;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs each example, then saves its input files as Windows editors do, which must change nothing. */
@Tag("cli")
class SeedExamplesTest extends SeedTest {
    @Test
    void clusterNodes() throws IOException {
        CliStack cli = example("cluster-nodes", "imageUrl=" + imageUrl("debian.qcow2"), "sshKey=" + SSH_KEY);
        cli.up();
        for (int number = 1; number <= 3; number++) {
            int vmId = cli.number("node-" + number + ".vmId");
            String userData = files(vmId).get("user-data");
            assertThat(userData).contains("nfs-common", "qemu-guest-agent", SSH_KEY);
            assertThat(ownPart(userData)).isEqualTo(read(cli, "user-data.yaml"));
            assertThat(meta(vmId, "local-hostname")).isEqualTo("node-" + number);
            assertThat(cli.outputs().path("addresses").path(number - 1).asText())
                    .isEqualTo(NetworkInterface.madeUpIpv4(mac(vmId, "net0")));
        }
        assertThat(simulator.requests().matching("POST", ".+/status/start")).hasSize(3);

        resave(cli, "user-data.yaml");
        assertThat(cli.preview("--refresh").changes()).isEmpty();
        cli.destroy();
        assertThat(allVolumes()).isEmpty();
    }

    @Test
    void ansible() throws IOException {
        pve.template(9000, "name", "packer-debian-12");
        CliStack cli = example("ansible");
        cli.up();
        int vmId = cli.number("web.vmId");
        assertThat(seeds(vmId)).isEmpty();
        assertThat(cli.preview("--refresh").changes()).isEmpty();

        Files.writeString(folder.resolve("inventory.json"), cli.pulumi("stack", "output", "inventory", "--json"));
        JsonNode inventory = Values.json(Command.run(
                        folder,
                        Map.of(
                                "HOME",
                                folder.toString(),
                                "LC_ALL",
                                "C.UTF-8",
                                "ANSIBLE_INVENTORY_UNPARSED_FAILED",
                                "true"),
                        "ansible-inventory",
                        "-i",
                        "inventory.json",
                        "--list")
                .stdout());
        assertThat(inventory.at("/web/hosts/0").asText()).isEqualTo("web-1");
        assertThat(inventory.at("/_meta/hostvars/web-1/ansible_host").asText())
                .isEqualTo(NetworkInterface.madeUpIpv4(mac(vmId, "net0")));
    }

    @Test
    void talos() throws IOException {
        CliStack cli = example("talos", "imageUrl=" + imageUrl("talos.qcow2"));
        cli.up();
        int vmId = cli.number("worker.vmId");
        assertThat(seed(vmId).label()).isEqualTo("cidata");
        assertThat(files(vmId))
                .containsEntry("user-data", read(cli, "worker.yaml"))
                .containsEntry("network-config", read(cli, "network-config.yaml"));
        assertThat(read(cli, "network-config.yaml")).contains(mac(vmId, "net0"));
        assertThat(cli.printed() + cli.storedState()).doesNotContain("clusterName");

        resave(cli, "worker.yaml");
        resave(cli, "network-config.yaml");
        assertThat(cli.preview("--refresh").changes()).isEmpty();
    }

    @Test
    void kubeVirt() throws IOException {
        CliStack cli = example("kubevirt", "sshKey=" + SSH_KEY);
        withoutClusterEnvironment(cli);
        cli.up("--skip-preview");
        JsonNode documents = assertManifest(cli, "cloudInitNoCloud");
        assertThat(Values.yaml(documents.path("networkdata").asText())
                        .path("version")
                        .asInt())
                .isEqualTo(1);

        resave(cli, "user-data.yaml");
        cli.pulumi("config", "set", "configDrive", "true");
        cli.up("--skip-preview");
        documents = assertManifest(cli, "cloudInitConfigDrive");
        assertThat(Values.json(documents.path("networkdata").asText()).has("links"))
                .isTrue();
    }

    @Test
    void windows() throws IOException {
        pve.template(9000, "name", "windows-2022", "ostype", "win11");
        CliStack cli = example("windows");
        cli.pulumi("config", "set", "--secret", "adminPassword", "hunter2!");
        String script = read(cli, "setup.ps1");
        resave(cli, "setup.ps1");
        cli.up();
        int vmId = cli.number("server.vmId");
        assertThat(cli.printed() + cli.storedState()).doesNotContain("hunter2");
        assertThat(seed(vmId).label()).isEqualTo("config-2");
        assertThat(files(vmId)).containsEntry("openstack/latest/user_data", script.replace("\n", "\r\n") + "\r\n\r\n");
        assertThat(files(vmId).get("openstack/latest/meta_data.json"))
                .contains("\"admin_pass\": \"hunter2!\"", "Administrator");
        assertThat(files(vmId).get("openstack/latest/network_data.json")).contains(mac(vmId, "net0"), "192.0.2.30");
        assertThat(cli.outputs().path("address").asText()).isEqualTo("192.0.2.30");
        assertThat(cli.preview("--refresh").changes()).isEmpty();
    }

    private JsonNode assertManifest(CliStack cli, String source) throws IOException {
        JsonNode items = cli.outputs().at("/manifest/items");
        JsonNode volume = items.at("/1/spec/template/spec/volumes/1").path(source);
        assertThat(volume.at("/secretRef/name").asText())
                .isEqualTo(items.at("/0/metadata/name").asText())
                .isNotEmpty();
        JsonNode documents = items.at("/0/stringData");
        String userData = documents.path("userdata").asText();
        assertThat(userData).contains("nfs-common", SSH_KEY);
        assertThat(ownPart(userData)).isEqualTo(read(cli, "user-data.yaml").replace("\uFEFF", ""));
        return documents;
    }

    private CliStack example(String name, String... settings) {
        CliStack cli = cli().project(Project.ROOT.resolve("examples").resolve(name));
        for (String setting : settings) {
            String[] parts = setting.split("=", 2);
            cli.pulumi("config", "set", "--plaintext", parts[0], parts[1]);
        }
        return cli;
    }

    private static String read(CliStack cli, String file) throws IOException {
        return Files.readString(cli.directory().resolve(file));
    }

    private static void resave(CliStack cli, String file) throws IOException {
        Files.writeString(cli.directory().resolve(file), "\uFEFF" + (read(cli, file) + "\n\n").replace("\n", "\r\n"));
    }
}
