package dev.pulumiproxmox.e2e.vm.ownership;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.CliStack;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Project;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Values;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/migrating.md, on VMs that are shaped as bpg's, muhlba91's and Telmate's providers leave them. */
class MigrationFromOtherToolsTest extends ClusterTest {
    private static final String KEYS = URLEncoder.encode(SSH_KEY + "\n", UTF_8).replace("+", "%20");

    /** bpg's provider sends each of its defaults. So does muhlba91's, which is a bridge to it. */
    private static final String BPG =
            """
            name: web-1
            acpi: 1
            agent: enabled=1,fstrim_cloned_disks=0,type=virtio
            balloon: 0
            bios: seabios
            boot: order=scsi0;ide3;net0
            cores: 2
            cpu: qemu64
            keyboard: en-us
            memory: 512
            numa: 0
            onboot: 1
            ostype: other
            protection: 0
            scsihw: virtio-scsi-pci
            sockets: 1
            tablet: 1
            tags: terraform;web
            vga: memory=16,type=std
            serial0: socket
            scsi0: local-lvm:8,aio=io_uring,backup=1,cache=none,discard=ignore,iothread=0,replicate=1,ssd=0
            ide2: local-lvm:cloudinit,media=cdrom
            ide3: none,media=cdrom
            net0: model=virtio,bridge=vmbr0,firewall=0
            ciuser: ubuntu
            cipassword: from-terraform
            ipconfig0: gw=192.0.2.1,ip=192.0.2.10/24
            cicustom: user=local:snippets/user.yaml
            """;

    private static final String TELMATE =
            """
            node: pve2
            name: db.lab
            description: "Managed by Terraform.\\nCosts ${5} a \\"month\\"."
            agent: 1
            balloon: 0
            bios: ovmf
            boot: " "
            cpu: host,flags=+aes
            hotplug: network,disk,usb
            kvm: 1
            onboot: 0
            scsihw: lsi
            tablet: 1
            tags: " "
            efidisk0: local-lvm:1,efitype=4m
            scsi0: null
            virtio0: local-lvm:32,replicate=0,mbps_rd=12.5
            ide3: local-lvm:cloudinit
            net0: e1000,bridge=vmbr0,tag=30
            ciupgrade: 0
            ipconfig0: ip=dhcp
            """;

    @BeforeEach
    void leaveVmsBehind() {
        simulator.putFile("pve1", "local:snippets/user.yaml", "#cloud-config\n".getBytes(UTF_8));
        pve.power(leave(101, BPG), "start");
        leave(102, BPG);
        pve.power(leave(103, TELMATE), "start");
        pve.template(9000, "name", "24.04-base");
        simulator.refreshResources();
    }

    @Test
    @Tag("cli")
    void importsThemAllIntoAYamlProgram(@TempDir Path project) throws IOException {
        Files.writeString(project.resolve("Pulumi.yaml"), fromManual("yaml"));
        CliStack cli = cli().project(project);

        var result = cli.shell(fromManual("sh")
                .replace("pulumi up", "pulumi up --yes")
                .replace("pulumi import", "pulumi import --yes"));

        assertThat(result.output()).contains("4 imported", "5 unchanged");
        assertThat(cli.resources()).containsExactlyInAnyOrder("web-1-101", "web-1-102", "db-lab", "vm-24-04-base");
        assertThat(cli.preview("--refresh").changes()).isEmpty();
        assertThat(simulator.requests().writes()).isEmpty();
        assertThat(Files.readString(cli.directory().resolve("Pulumi.yaml")))
                .doesNotContain("from-terraform", "acpi", "BC:24:11");
    }

    @Test
    @Tag("cli")
    void importsThemAllIntoAJavaProgram() throws IOException {
        CliStack cli = cli().project(Project.ROOT.resolve("examples/java"));
        Path app = cli.directory().resolve("src/main/java/example/App.java");
        Path file = Files.writeString(
                cli.directory().resolve("vms.json"),
                stack.invoke("getVirtualMachines", "{}").path("importFile").asText());

        cli.pulumi("import", "--yes", "--file=" + file, "--out=" + app);
        Files.writeString(app, Files.readString(app).replaceFirst("package \\w+;", "package example;"));

        assertThat(cli.preview().changes()).isEmpty();
        assertThat(cli.resources()).hasSize(4);
        assertThat(simulator.requests().writes()).isEmpty();
    }

    @Test
    void takesOverTheirCloudInitDriveWithNoWrite() {
        stack.importResource("vm", "VirtualMachine", "101");

        stack.set(
                        "vm.cloudInit",
                        Values.yaml(
                                """
                delivery: builtin
                user: ubuntu
                networks: {net0: {ipv4: 192.0.2.10/24, gateway4: 192.0.2.1}}
                snippets: {user: "local:snippets/user.yaml"}
                """))
                .set("vm.cloudInit.sshKeys", List.of(SSH_KEY));

        stack.assertSettled();
        assertThat(simulator.requests().writes()).isEmpty();
        Run edit = stack.set("vm.cloudInit.user", "debian").up();
        assertThat(edit.diff("vm")).containsOnlyKeys("cloudInit.user");
        assertThat(pve.config(101)).containsEntry("ciuser", "debian").containsKey("cipassword");
    }

    private int leave(int vmId, String yaml) {
        Map<String, String> settings = new HashMap<>(Map.of("sshkeys", KEYS));
        Values.yaml(yaml).forEachEntry((key, value) -> settings.put(key, value.isNull() ? null : value.asText()));
        return pve.vm(
                vmId,
                settings.entrySet().stream()
                        .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
                        .toArray());
    }

    private static String fromManual(String language) throws IOException {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(Project.ROOT.resolve("docs/migrating.md")))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }
}
