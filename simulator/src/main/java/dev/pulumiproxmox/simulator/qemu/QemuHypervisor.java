package dev.pulumiproxmox.simulator.qemu;

import dev.pulumiproxmox.simulator.guest.Guest;
import dev.pulumiproxmox.simulator.guest.Hypervisor;
import dev.pulumiproxmox.simulator.guest.Machine;
import dev.pulumiproxmox.simulator.guest.VolumeData;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/** Boots each VM in QEMU. Needs Linux. */
public final class QemuHypervisor implements Hypervisor {
    /**
     * The kernel kills QEMU when its parent goes, however that happens. Guests get a slightly lower
     * priority than the API. With a much lower one, they would spend all their time on timer interrupts.
     */
    private static final List<String> TETHER = List.of("setpriv", "--pdeathsig", "KILL", "nice", "-n", "3");

    /** For the kernel that parent is a thread, so one thread starts every guest and lives as long as they may. */
    private final ExecutorService parent = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "qemu-parent");
        thread.setDaemon(true);
        return thread;
    });

    private final Set<Process> processes = ConcurrentHashMap.newKeySet();
    private final Accelerator accelerator;
    private final Path folder;
    private final Overlays overlays;

    /** @throws IOException when a program that guests need is missing */
    public QemuHypervisor(Accelerator accelerator) throws IOException {
        for (String program : List.of(CommandLine.QEMU, "qemu-img", "xorriso", "setpriv")) {
            try {
                Programs.run(program, "--version");
            } catch (IOException e) {
                throw new IOException(
                        "Guests need " + program + ". Install it with: "
                                + "apt-get install qemu-system-x86 qemu-utils xorriso util-linux",
                        e);
            }
        }
        this.accelerator = accelerator;
        this.folder = Files.createTempDirectory("proxmox-guests-");
        this.overlays = new Overlays(folder);
    }

    /** The file that holds what a VM has printed on its serial port, over all its boots. */
    public Path console(int vmId) {
        return folder.resolve(vmId + ".console");
    }

    @Override
    public Guest boot(Machine machine) throws IOException {
        int vmId = machine.vmId();
        Path agentSocket = folder.resolve(vmId + ".agent");
        Path errors = folder.resolve(vmId + ".errors");
        List<String> command = new ArrayList<>(TETHER);
        command.addAll(
                CommandLine.of(vmId, machine.config(), mediaOf(machine), accelerator, console(vmId), agentSocket));
        Process process = start(new ProcessBuilder(command).redirectError(errors.toFile()));
        try {
            return new QemuGuest(process, machine, agentSocket);
        } catch (IOException e) {
            process.destroyForcibly().onExit().join();
            throw new IOException("start failed: " + Files.readString(errors).strip(), e);
        }
    }

    private Map<String, Medium> mediaOf(Machine machine) throws IOException {
        Map<String, Medium> media = new HashMap<>();
        for (QemuDrive drive : QemuDrive.of(machine.config())) {
            Optional<VolumeData> backing = drive.volume().flatMap(machine.volumes());
            if (drive.isBuiltinSeed()) {
                media.put(drive.slot(), BuiltinSeed.of(machine).writeIso(folder));
            } else if (drive.isCdrom()) {
                backing.flatMap(VolumeData::file).ifPresent(iso -> media.put(drive.slot(), new Medium(iso, "raw")));
            } else if (backing.isPresent()) {
                media.put(drive.slot(), overlays.open(backing.get()));
            }
        }
        return media;
    }

    private Process start(ProcessBuilder builder) throws IOException {
        try {
            Process process = parent.submit(builder::start).get();
            processes.removeIf(earlier -> !earlier.isAlive());
            processes.add(process);
            return process;
        } catch (ExecutionException e) {
            throw new IOException("start failed: " + e.getCause(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("start was interrupted");
        }
    }

    @Override
    public void discard(String dataId) {
        try {
            overlays.discard(dataId);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public synchronized void close() {
        if (parent.isShutdown()) {
            return;
        }
        parent.shutdown();
        processes.forEach(process -> process.destroyForcibly().onExit().join());
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
