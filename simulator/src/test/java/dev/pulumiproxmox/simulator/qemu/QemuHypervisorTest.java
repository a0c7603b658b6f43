package dev.pulumiproxmox.simulator.qemu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.abort;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.pulumiproxmox.simulator.guest.Guest;
import dev.pulumiproxmox.simulator.guest.Machine;
import dev.pulumiproxmox.simulator.guest.VolumeData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the real QEMU on blank disks, so no operating system boots. */
@Timeout(120)
class QemuHypervisorTest {
    private static final long MIB = 1024 * 1024;

    @TempDir
    Path folder;

    private QemuHypervisor hypervisor;

    @BeforeEach
    void open() {
        try {
            hypervisor = new QemuHypervisor(Accelerator.SOFTWARE);
        } catch (IOException e) {
            abort(e.getMessage());
        }
    }

    @AfterEach
    void close() {
        if (hypervisor != null) {
            hypervisor.close();
        }
    }

    @ParameterizedTest
    @CsvSource({"pc,lsi", "pc,lsi53c810", "pc,megasas", "q35,pvscsi", "q35,virtio-scsi-pci", "q35,virtio-scsi-single"})
    void qemuAcceptsEveryBus(String machine, String scsihw) throws IOException {
        Map<String, String> config = Map.of(
                "machine", machine,
                "scsihw", scsihw,
                "agent", "1",
                "ide1", "none,media=cdrom",
                "ide2", "local-lvm:vm-100-cloudinit,media=cdrom",
                "sata5", "a:one",
                "scsi0", "a:two",
                "scsi13", "a:three",
                "virtio0", "a:four,ro=1",
                "net1", "e1000=BC:24:11:00:00:01,bridge=vmbr0");
        Guest guest = hypervisor.boot(new Machine(100, config, id -> blank(id, MIB)));

        assertThat(guest.isAlive()).isTrue();
        assertThatIOException().isThrownBy(() -> guest.agent("guest-ping", JsonNodeFactory.instance.objectNode()));
        guest.kill();
        assertThat(guest.isAlive()).isFalse();
    }

    @Test
    void aFailedStartCarriesQemusOwnWords() {
        Machine machine = new Machine(100, Map.of("net0", "nosuch=BC:24:11:00:00:01"), id -> Optional.empty());

        assertThatIOException().isThrownBy(() -> hypervisor.boot(machine)).withMessageContaining("'nosuch'");
    }

    @Test
    void writesOutliveARestartAndNeverReachTheImage() throws IOException {
        Path image = Files.write(folder.resolve("image.raw"), new byte[1024]);
        Overlays overlays = new Overlays(folder);
        String overlay = overlays.open(new VolumeData("a/b", Optional.of(image), "raw", 1024))
                .file()
                .toString();
        Programs.run("qemu-io", "-c", "write -P 7 0 512", overlay);

        overlays.open(new VolumeData("a/b", Optional.of(image), "raw", MIB));

        assertThat(Programs.run("qemu-io", "-c", "read -P 7 0 512", "-c", "length", overlay))
                .contains("read 512/512", "1 MiB");
        assertThat(image).hasBinaryContent(new byte[1024]);
    }

    @Test
    void aRunningGuestGetsANewCdAndAGrownDisk() throws IOException {
        Path iso = Files.write(folder.resolve("seed.iso"), new byte[2048]);
        Guest guest = hypervisor.boot(
                new Machine(100, Map.of("ide2", "none,media=cdrom", "virtio0", "a:disk"), id -> blank(id, MIB)));

        guest.hotplug(new Machine(
                100,
                Map.of("ide2", "a:iso,media=cdrom", "virtio0", "a:disk"),
                id -> id.equals("a:iso")
                        ? Optional.of(new VolumeData(id, Optional.of(iso), "raw", 2048))
                        : blank(id, 2 * MIB)));
        guest.kill();

        Path overlay = hypervisor.console(100).resolveSibling("disk-a%3Adisk.qcow2");
        assertThat(Programs.run("qemu-io", "-c", "length", overlay.toString())).contains("2 MiB");
    }

    @Test
    void qemuDiesWithASimulatorThatIsKilled() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process simulator = new ProcessBuilder(
                        java,
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Host.class.getName())
                .start();
        try {
            assertThat(simulator.inputReader(UTF_8).readLine()).isEqualTo("alive: true");
            ProcessHandle qemu = simulator.children().findFirst().orElseThrow();

            simulator.destroyForcibly().waitFor();

            // A zombie counts as alive until someone reaps it, but it has no command.
            while (qemu.info().command().isPresent()) {
                Thread.sleep(20);
            }
        } finally {
            simulator.destroyForcibly();
        }
    }

    /** Boots from a thread that then ends, as a task's does. */
    static final class Host {
        public static void main(String[] arguments) throws Exception {
            QemuHypervisor hypervisor = new QemuHypervisor(Accelerator.SOFTWARE);
            FutureTask<Guest> boot =
                    new FutureTask<>(() -> hypervisor.boot(new Machine(100, Map.of(), id -> Optional.empty())));
            Thread task = new Thread(boot);
            task.start();
            task.join();
            Thread.sleep(200);
            System.out.println("alive: " + boot.get().isAlive());
            Thread.sleep(120_000);
        }
    }

    private static Optional<VolumeData> blank(String id, long size) {
        return Optional.of(new VolumeData(id, Optional.empty(), "raw", size));
    }
}
