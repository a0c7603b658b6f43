package dev.pulumiproxmox.simulator.guest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pulumiproxmox.simulator.vm.Drive;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

/** The default hypervisor. Its guests run nothing, and answer as their scripts say. */
public final class MadeUpGuests implements Hypervisor {
    private static final int ISO_LABEL_OFFSET = 0x8028;

    private final Map<Integer, GuestScript> byId = new ConcurrentHashMap<>();
    private final Map<String, GuestScript> byName = new ConcurrentHashMap<>();
    private final List<Rule> rules = new CopyOnWriteArrayList<>();
    private final GuestScript fallback = new GuestScript();
    private final LongSupplier clock;

    private record Rule(Predicate<Machine> matches, GuestScript script) {}

    public MadeUpGuests(LongSupplier clock) {
        this.clock = clock;
    }

    /** A guest follows one script: that of its id, else of its name, else of the first rule, else of the others. */
    public GuestScript vm(int vmId) {
        return byId.computeIfAbsent(vmId, id -> new GuestScript());
    }

    /** Of a container's script, only the time of its shutdown and its addresses count. */
    public GuestScript container(int id) {
        return vm(id);
    }

    public GuestScript named(String name) {
        return byName.computeIfAbsent(name, key -> new GuestScript());
    }

    public GuestScript where(Predicate<Machine> matches) {
        var script = new GuestScript();
        rules.add(new Rule(matches, script));
        return script;
    }

    public GuestScript others() {
        return fallback;
    }

    @Override
    public Guest boot(Machine machine) throws IOException {
        var files = hasSeed(machine)
                ? Map.of(
                        "/run/cloud-init/result.json",
                        "{\n \"v1\": {\n  \"datasource\": \"DataSourceNoCloud\",\n  \"errors\": []\n }\n}\n")
                : Map.of("/run/cloud-init/disabled", "");
        return new MadeUpGuest(machine, this::scriptFor, files, clock);
    }

    public MadeUpContainer startContainer(Machine machine) {
        return new MadeUpContainer(() -> scriptFor(machine), clock);
    }

    private GuestScript scriptFor(Machine machine) {
        return Optional.ofNullable(byId.get(machine.vmId()))
                .or(() -> Optional.ofNullable(byName.get(machine.name())))
                .or(() -> rules.stream()
                        .filter(rule -> rule.matches().test(machine))
                        .map(Rule::script)
                        .findFirst())
                .orElse(fallback);
    }

    /** Like cloud-init, it knows a seed by its volume label. */
    private static boolean hasSeed(Machine machine) throws IOException {
        for (Drive drive : Drive.allIn(machine.config())) {
            Optional<Path> file = machine.volumes().apply(drive.file()).flatMap(VolumeData::file);
            if (drive.isCloudInit() || (file.isPresent() && label(file.get()).matches("(?i)cidata|config-2"))) {
                return true;
            }
        }
        return false;
    }

    private static String label(Path file) throws IOException {
        try (var in = new RandomAccessFile(file.toFile(), "r")) {
            byte[] label = new byte[32];
            in.seek(ISO_LABEL_OFFSET);
            return in.read(label) < 0 ? "" : new String(label, ISO_8859_1).trim();
        }
    }
}
