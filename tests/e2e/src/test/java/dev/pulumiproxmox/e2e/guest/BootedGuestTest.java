package dev.pulumiproxmox.e2e.guest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.CliStack;
import dev.pulumiproxmox.e2e.harness.Project;
import dev.pulumiproxmox.simulator.image.ImageServer;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a guest has after its first boot. */
class BootedGuestTest extends QemuGuestTest {

    @Test
    @Tag("cli")
    void theExampleGetsItsTypedSettingsAndItsUserDataFromANoCloudDisk() throws IOException {
        CliStack cli = cli();
        cli.program(Files.readString(Project.ROOT.resolve("examples/yaml/Pulumi.yaml")))
                .set("worker.waitFor", "cloudInit")
                .option("worker", "customTimeouts", PATIENCE);
        try (ImageServer server = serveDebian(12)) {
            cli.pulumi(
                    "config",
                    "set-all",
                    "--plaintext=sshKey=" + SSH_KEY,
                    "--plaintext=imageUrl=" + server.url("debian.qcow2"));
            showingConsoles(() -> cli.up("--skip-preview"));
        }

        int worker = cli.number("worker.vmId");
        assertThat(read(worker, "/run/cloud-init/result.json")).contains("DataSourceNoCloud [seed=/dev/vda]");
        assertThat(read(worker, "/etc/passwd")).contains("\ndebian:");
        assertThat(read(worker, "/home/debian/.ssh/authorized_keys")).contains(SSH_KEY);
        assertThat(agent(worker, "get-host-name").at("/result/host-name").asText())
                .isEqualTo("worker");
        assertThat(read(worker, "/etc/motd")).isEqualTo("Managed by Pulumi.");
        assertThat(read(worker, "/var/lib/dpkg/status")).contains("Package: nfs-common\nStatus: install ok installed");
        assertThat(read(worker, "/sys/block/sda/size").strip()).isEqualTo(Long.toString((40L << 30) / 512));
        assertThat(read(worker, "/sys/class/dmi/id/product_uuid").strip()).isEqualTo(cli.text("worker.uuid"));
        assertThat(addresses(worker, cli.text("worker.macAddresses.net0")))
                .contains(cli.outputs().path("address").asText() + "/16");
        cli.preview("--refresh", "--expect-no-changes");
        // Without forceStop, this task fails if the guest does not obey.
        pve.power(worker, "shutdown");
    }

    @Test
    void staticAddressesArriveOnAConfigDriveDiskAndASuccessorFindsTheVolume() throws IOException {
        try (ImageServer server = serveDebian(12)) {
            stack.resource("debian", "Image", "url: " + server.url("debian.qcow2"))
                    .resource("data", "Volume", "{storage: local-lvm, size: 64M}")
                    .resource(
                            "vm",
                            "VirtualMachine",
                            """
                            machine: q35
                            disks:
                              scsi0: { storage: local-lvm, fileId: "${debian.fileId}" }
                              virtio1: { volume: "${data.volumeId}", serial: data }
                            networks:
                              net0: { bridge: vmbr0 }
                            waitFor: cloudInit
                            cloudInit:
                              format: configdrive
                              delivery: disk
                              hostname: fixed
                              user: ops
                              installGuestAgent: true
                              dnsServers: [192.0.2.53]
                              networks:
                                net0: { ipv4: 192.0.2.10/24, gateway4: 192.0.2.1, ipv6: "2001:db8::10/64" }
                              userData: |
                                #cloud-config
                                bootcmd:
                                  - blkid /dev/disk/by-id/virtio-data || busybox mke2fs /dev/disk/by-id/virtio-data
                                mounts:
                                  - [/dev/disk/by-id/virtio-data, /data]
                                runcmd:
                                  - cat /sys/class/dmi/id/product_uuid >>/data/machines
                            """)
                    .set("vm.cloudInit.sshKeys", List.of(SSH_KEY))
                    .option("vm", "customTimeouts", PATIENCE);
            showingConsoles(stack::up);
        }

        int vm = stack.number("vm.vmId");
        assertThat(read(vm, "/run/cloud-init/result.json"))
                .containsPattern("DataSourceConfigDrive .*source=/dev/[sv]d");
        assertThat(addresses(vm, stack.text("vm.macAddresses.net0"))).contains("192.0.2.10/24", "2001:db8::10/64");
        assertThat(read(vm, "/proc/net/route"))
                .as("a default route by 192.0.2.1")
                .contains("\t00000000\t010200C0\t");
        assertThat(agent(vm, "get-host-name").at("/result/host-name").asText()).isEqualTo("fixed");
        assertThat(read(vm, "/home/ops/.ssh/authorized_keys")).contains(SSH_KEY);
        assertThat(stack.text("vm.ipv4Address")).isEqualTo("192.0.2.10");
        stack.assertSettled();

        String predecessor = stack.text("vm.uuid");
        showingConsoles(
                stack.set("vm.description", "Rebuilt").option("vm", "replaceOnChanges", List.of("description"))::up);

        assertThat(read(stack.number("vm.vmId"), "/data/machines").lines())
                .containsExactly(predecessor, stack.text("vm.uuid"))
                .doesNotHaveDuplicates();
    }
}
