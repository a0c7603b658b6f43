package dev.pulumiproxmox.simulator.guest;

import static java.util.Objects.requireNonNull;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** How made-up guests behave. Times count from each boot, and a change reaches guests that already run. */
public final class GuestScript {
    private static final Duration NEVER = Duration.ofDays(36_500);

    private final NavigableMap<Duration, Function<Machine, List<NetworkInterface>>> interfaces = new TreeMap<>();
    private final Map<String, NavigableMap<Duration, Optional<String>>> files = new HashMap<>();
    private Duration agentDelay = Duration.ZERO;
    private Duration shutdownTime = Duration.ZERO;
    private boolean releasesDevices = true;
    private int trayClosings;
    private Optional<String> hostName = Optional.empty();
    private Optional<Map<String, Object>> commandResult = Optional.empty();

    public synchronized GuestScript agentAfter(Duration delay) {
        agentDelay = delay;
        return this;
    }

    public GuestScript agentAbsent() {
        return agentAfter(NEVER);
    }

    public synchronized GuestScript shutdownTakes(Duration time) {
        shutdownTime = time;
        return this;
    }

    public GuestScript ignoresShutdown() {
        return shutdownTakes(NEVER);
    }

    /** Keeps its NICs, virtio disks and SCSI controllers when asked to give them up, as a VM with no system does. */
    public synchronized GuestScript refusesUnplug() {
        releasesDevices = false;
        return this;
    }

    /** Closes the tray during that many changes of a CD-ROM, as a VM may that resets because it has no system. */
    public synchronized GuestScript closesTray(int times) {
        trayClosings = times;
        return this;
    }

    /** Lets the agent take commands. They do nothing, and end at once with this status and error output. */
    public synchronized GuestScript commandsExitWith(int status, String errors) {
        commandResult = Optional.of(Map.of(
                "exited",
                true,
                "exitcode",
                status,
                "err-data",
                Base64.getEncoder().encodeToString(errors.getBytes(StandardCharsets.UTF_8))));
        return this;
    }

    public synchronized GuestScript hostName(String name) {
        hostName = Optional.of(name);
        return this;
    }

    /** From then on the first NIC has its link-local address and these, in CIDR form. */
    public GuestScript addressesAfter(Duration delay, String... addresses) {
        return interfacesAfter(delay, machine -> MadeUpNetwork.withFirstNic(machine, List.of(addresses)));
    }

    /** From then on the agent reports exactly these. */
    public GuestScript interfacesAfter(Duration delay, NetworkInterface... reported) {
        return interfacesAfter(delay, machine -> List.of(reported));
    }

    public synchronized GuestScript interfacesAfter(
            Duration delay, Function<Machine, List<NetworkInterface>> reported) {
        interfaces.put(delay, reported);
        return this;
    }

    public GuestScript file(String path, String content) {
        return fileAfter(Duration.ZERO, path, content);
    }

    /** Until then the file does not exist. */
    public synchronized GuestScript fileAfter(Duration delay, String path, String content) {
        versionsOf(path).put(delay, Optional.of(content));
        return this;
    }

    public synchronized GuestScript noFile(String path) {
        versionsOf(path).replaceAll((since, content) -> Optional.empty());
        return this;
    }

    synchronized boolean hasAgent(Duration uptime) {
        return uptime.compareTo(agentDelay) >= 0;
    }

    synchronized boolean releasesDevices() {
        return releasesDevices;
    }

    synchronized boolean closesTrayNow() {
        return trayClosings-- > 0;
    }

    synchronized Duration shutdownTime() {
        return shutdownTime;
    }

    synchronized Optional<Map<String, Object>> commandResult() {
        return commandResult;
    }

    synchronized Optional<String> hostName() {
        return hostName;
    }

    /** Before its first scripted interfaces, a guest has no address but link-local ones. */
    synchronized List<NetworkInterface> interfaces(Machine machine, Duration uptime) {
        var current = interfaces.floorEntry(uptime);
        if (current != null) {
            return current.getValue().apply(machine);
        }
        return interfaces.isEmpty() ? MadeUpNetwork.of(machine) : MadeUpNetwork.withFirstNic(machine, List.of());
    }

    synchronized Optional<String> read(String path, Duration uptime, Map<String, String> unscripted) {
        return files.containsKey(path)
                ? requireNonNull(versionsOf(path).floorEntry(uptime)).getValue()
                : Optional.ofNullable(unscripted.get(path));
    }

    private NavigableMap<Duration, Optional<String>> versionsOf(String path) {
        return files.computeIfAbsent(path, key -> new TreeMap<>(Map.of(Duration.ZERO, Optional.empty())));
    }
}
