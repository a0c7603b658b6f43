package dev.pulumiproxmox.simulator.qemu;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.guest.Guest;
import dev.pulumiproxmox.simulator.guest.Machine;
import dev.pulumiproxmox.simulator.guest.VolumeData;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One QEMU process, with its monitor on standard input and output. */
final class QemuGuest implements Guest {
    /** It is long because an emulated guest on a busy host can stall for many seconds. */
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    private final Process process;
    private final JsonChannel monitor;
    private final Map<String, Optional<VolumeData>> attached = new HashMap<>();
    private volatile @Nullable JsonChannel agent;
    private volatile boolean agentListens;

    QemuGuest(Process process, Machine machine, Path agentSocket) throws IOException {
        this.process = process;
        this.monitor = new JsonChannel(process.inputReader(UTF_8), process.outputWriter(UTF_8), this::onEvent);
        command("qmp_capabilities", Map.of());
        if (CommandLine.hasAgent(machine.config())) {
            SocketChannel socket = SocketChannel.open(UnixDomainSocketAddress.of(agentSocket));
            agent = new JsonChannel(Channels.newReader(socket, UTF_8), Channels.newWriter(socket, UTF_8), event -> {});
        }
        QemuDrive.of(machine.config()).forEach(drive -> attached.put(drive.slot(), backingOf(drive, machine)));
    }

    @Override
    public boolean isAlive() {
        return process.isAlive();
    }

    @Override
    public void powerDown() {
        commandWhileAlive("system_powerdown", Map.of());
    }

    @Override
    public void kill() {
        // QEMU writes out its disks on SIGTERM, as it does on the "quit" that Proxmox sends.
        process.destroy();
        process.onExit().join();
    }

    @Override
    public JsonNode agent(String command, JsonNode arguments) throws IOException {
        JsonChannel channel = agent;
        // What is sent to a closed port would wait there, and run when an agent opens it.
        if (channel == null || !agentListens) {
            throw new IOException("no agent has opened its port");
        }
        // An agent that obeys a shutdown does not answer it.
        return channel.call(command, arguments, command.equals("guest-shutdown") ? Duration.ofSeconds(1) : TIMEOUT);
    }

    /** Swaps CDs and grows disks. New and removed devices wait for the next start. */
    @Override
    public synchronized void hotplug(Machine machine) {
        for (QemuDrive drive : QemuDrive.of(machine.config())) {
            Optional<VolumeData> before = attached.get(drive.slot());
            Optional<VolumeData> now = backingOf(drive, machine);
            if (before == null || before.equals(now)) {
                continue;
            }
            if (drive.isCdrom()) {
                swap(drive.slot(), now.flatMap(VolumeData::file));
                attached.put(drive.slot(), now);
            } else if (now.isPresent() && before.map(VolumeData::dataId).equals(now.map(VolumeData::dataId))) {
                commandWhileAlive(
                        "block_resize", Map.of("device", "drive-" + drive.slot(), "size", Overlays.sizeOf(now.get())));
                attached.put(drive.slot(), now);
            }
        }
    }

    private void swap(String slot, Optional<Path> iso) {
        commandWhileAlive("eject", Map.of("id", slot, "force", true));
        iso.ifPresent(file -> commandWhileAlive(
                "blockdev-change-medium", Map.of("id", slot, "filename", file.toString(), "format", "raw")));
    }

    private static Optional<VolumeData> backingOf(QemuDrive drive, Machine machine) {
        return drive.volume().flatMap(machine.volumes());
    }

    private void onEvent(JsonNode event) {
        if (event.path("event").asText().equals("VSERPORT_CHANGE")) {
            agentListens = event.path("data").path("open").asBoolean();
        }
    }

    private void commandWhileAlive(String name, Map<String, ?> arguments) {
        try {
            command(name, arguments);
        } catch (IOException e) {
            if (isAlive()) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private void command(String name, Map<String, ?> arguments) throws IOException {
        JsonNode reply = monitor.call(name, arguments, TIMEOUT);
        if (reply.has("error")) {
            throw new IOException(name + ": " + reply.path("error").path("desc").asText());
        }
    }
}
