package dev.pulumiproxmox.e2e.guest;

import com.fasterxml.jackson.databind.JsonNode;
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
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Boots Debian in QEMU, and asks the guest itself what cloud-init made of our seed. A boot takes minutes. */
@Tag("guest")
@Execution(ExecutionMode.CONCURRENT)
abstract class QemuGuestTest extends ClusterTest {
    static final Map<String, String> PATIENCE = Map.of("create", "18m", "update", "18m");

    private QemuHypervisor qemu;

    @BeforeEach
    final void useRealGuests() {
        try {
            qemu = new QemuHypervisor(Accelerator.SOFTWARE);
        } catch (IOException noQemu) {
            Assumptions.abort(noQemu.getMessage());
        }
        useCluster(cluster().hypervisor(qemu).refusalDelay(Duration.ofSeconds(3)));
    }

    static ImageServer serveDebian(int release) throws IOException {
        return new ImageServer(
                Path.of(Command.run(Project.ROOT, Map.of(), "scripts/guest-image", Integer.toString(release))
                        .stdout()
                        .strip()));
    }

    /** A failure shows what the guests printed, since that is gone with the simulator. */
    final void showingConsoles(Runnable work) throws IOException {
        try {
            work.run();
        } catch (AssertionError failure) {
            for (int vmId : pve.vmIds()) {
                if (Files.exists(qemu.console(vmId))) {
                    Files.copy(qemu.console(vmId), System.err);
                }
            }
            throw failure;
        }
    }

    final List<String> addresses(int vmId, String mac) {
        return agent(vmId, "network-get-interfaces")
                .path("result")
                .valueStream()
                .filter(nic -> nic.path("hardware-address").asText().equals(mac.toLowerCase(Locale.ROOT)))
                .flatMap(nic -> nic.path("ip-addresses").valueStream())
                .map(address -> address.path("ip-address").asText() + "/" + address.path("prefix"))
                .toList();
    }

    final String read(int vmId, String file) {
        return agent(vmId, "file-read", "file", file).path("content").asText();
    }

    final JsonNode agent(int vmId, String command, Object... parameters) {
        return pve.get(pve.path(vmId) + "/agent/" + command, parameters);
    }
}
