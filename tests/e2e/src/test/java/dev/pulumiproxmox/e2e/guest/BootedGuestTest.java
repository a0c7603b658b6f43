package dev.pulumiproxmox.e2e.guest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.CliStack;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Command;
import dev.pulumiproxmox.e2e.harness.Project;
import dev.pulumiproxmox.simulator.image.ImageServer;
import dev.pulumiproxmox.simulator.qemu.Accelerator;
import dev.pulumiproxmox.simulator.qemu.QemuHypervisor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Boots Debian in QEMU, and asks the guest itself what cloud-init made of our seed. A boot takes minutes. */
@Tag("guest")
@Execution(ExecutionMode.CONCURRENT)
class BootedGuestTest extends ClusterTest {
    private static final Map<String, String> PATIENCE = Map.of("create", "18m");

    private QemuHypervisor qemu;
    private Path image;

    @BeforeEach
    void useRealGuests() {
        try {
            qemu = new QemuHypervisor(Accelerator.SOFTWARE);
        } catch (IOException noQemu) {
            Assumptions.abort(noQemu.getMessage());
        }
        useCluster(cluster().hypervisor(qemu).refusalDelay(Duration.ofSeconds(3)));
        image = Path.of(Command.run(Project.ROOT, Map.of(), "scripts/guest-image")
                .stdout()
                .strip());
    }

    @Test
    @Tag("cli")
    void theExampleGetsItsTypedSettingsAndItsUserDataFromANoCloudCdrom() throws IOException {
        CliStack cli = cli();
        cli.program(Files.readString(Project.ROOT.resolve("examples/yaml/Pulumi.yaml")))
                .set("worker.waitFor", "cloudInit")
                .option("worker", "customTimeouts", PATIENCE);
        try (ImageServer server = new ImageServer(image)) {
            cli.pulumi(
                    "config",
                    "set-all",
                    "--plaintext=sshKey=" + SSH_KEY,
                    "--plaintext=imageUrl=" + server.url("debian.qcow2"));
            up(() -> cli.up("--skip-preview"));
        }

        int worker = cli.number("worker.vmId");
        assertThat(read(worker, "/run/cloud-init/result.json")).contains("DataSourceNoCloud [seed=/dev/sr0]");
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
    }

    @Test
    void staticAddressesArriveOnAConfigDriveDisk() throws IOException {
        try (ImageServer server = new ImageServer(image)) {
            stack.resource("debian", "Image", "url: " + server.url("debian.qcow2"))
                    .resource(
                            "vm",
                            "VirtualMachine",
                            """
                            machine: q35
                            disks:
                              scsi0: { storage: local-lvm, fileId: "${debian.fileId}" }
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
                            """)
                    .set("vm.cloudInit.sshKeys", List.of(SSH_KEY))
                    .option("vm", "customTimeouts", PATIENCE);
            up(stack::up);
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
    }

    /** A failure shows what the guests printed, since that is gone with the simulator. */
    private void up(Runnable up) throws IOException {
        try {
            up.run();
        } catch (AssertionError failure) {
            for (int vmId : pve.vmIds()) {
                if (Files.exists(qemu.console(vmId))) {
                    Files.copy(qemu.console(vmId), System.err);
                }
            }
            throw failure;
        }
    }

    private List<String> addresses(int vmId, String mac) {
        return agent(vmId, "network-get-interfaces")
                .path("result")
                .valueStream()
                .filter(nic -> nic.path("hardware-address").asText().equals(mac.toLowerCase(Locale.ROOT)))
                .flatMap(nic -> nic.path("ip-addresses").valueStream())
                .map(address -> address.path("ip-address").asText() + "/" + address.path("prefix"))
                .toList();
    }

    private String read(int vmId, String file) {
        return agent(vmId, "file-read", "file", file).path("content").asText();
    }

    private JsonNode agent(int vmId, String command, Object... parameters) {
        return pve.get(pve.path(vmId) + "/agent/" + command, parameters);
    }
}
