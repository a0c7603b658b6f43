package dev.pulumiproxmox.e2e.vm.model;

import static dev.pulumiproxmox.e2e.vm.model.OutcomeChecks.require;

import dev.pulumiproxmox.e2e.harness.EngineStack;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Values;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Plays one sequence, and judges each {@code up} in it. */
final class SequenceRunner {
    private final SequenceCluster cluster;
    private final EngineStack stack;
    private final Consumer<String> tally;
    private final List<String> transcript = new ArrayList<>();

    /** The keys that were changed by hand since the last refresh. */
    private final Set<String> unseen = new HashSet<>();

    private final Map<String, FormerDisk> formerDisks = new TreeMap<>();

    private ObservedVm template;
    private ObservedVm vm;
    private boolean destroyedByHand;
    private FlatConfig baseline = new FlatConfig();
    private Program accepted = Program.empty();
    private Program lastInputs = Program.empty();

    /** @param tally hears what each {@code up} came to */
    SequenceRunner(SequenceCluster cluster, Consumer<String> tally) {
        this.cluster = cluster;
        this.stack = cluster.newStack();
        this.tally = tally;
    }

    void play(Sequence sequence) {
        try {
            begin(new RandomChoices(sequence.origin()), sequence.shaping());
            sequence.steps().forEach(this::step);
            end();
        } catch (AssertionError | RuntimeException fault) {
            throw new AssertionError(fault.getMessage() + "\n\n" + String.join("\n", transcript), fault);
        }
    }

    private void begin(RandomChoices random, List<Integer> shaping) {
        String origin = random.of("new", "clone", "clone", "linked", "import");
        String disk = random.of(SequenceCluster.DISK_STORAGES) + ":10";
        transcript.add(origin + ", with scsi0 " + disk);
        int source = cluster.pve.vm(origin.equals("import") ? 100 : SequenceCluster.TEMPLATE, "scsi0", disk);
        if (!origin.equals("new")) {
            shaping.forEach(
                    move -> new Admin(cluster.simulator.admin(), look(source), new RandomChoices(move), transcript::add)
                            .shape());
        }
        if (origin.equals("import")) {
            cluster.pve.vm(SequenceCluster.TEMPLATE, "scsi0", disk);
            adopt(random.oneIn(2));
        } else if (origin.equals("new")) {
            accepted = Program.of(Values.yaml("{disks: {scsi0: {size: 10G}}, networks: {net0: {}}}"));
        } else {
            accepted.set("cloneFrom", Map.of("vmId", SequenceCluster.TEMPLATE, "full", origin.equals("clone")));
        }
        cluster.pve.post("/nodes/pve1/qemu/" + SequenceCluster.TEMPLATE + "/template");
        template = look(SequenceCluster.TEMPLATE);
    }

    private void adopt(boolean running) {
        if (running) {
            transcript.add("by hand: start");
            cluster.pve.power(100, "start");
        }
        cluster.simulator.requests().clear();
        Run run = stack.importResource("vm", "VirtualMachine", "100");
        require(run.succeeded(), "the import failed: %s", run.errors());
        require(cluster.simulator.requests().writes().isEmpty(), "the import wrote");
        vm = look(100);
        baseline = vm.places.copy();
        accepted = Program.of(stack.state("vm").inputs());
        lastInputs = accepted.copy();
        transcript.add("imported " + accepted);
        requireNoChange("the preview after the import", stack.run("preview"));
    }

    private void step(Sequence.Step step) {
        var random = new RandomChoices(step.manner());
        boolean deleted = vm != null && random.oneIn(40);
        if (deleted) {
            transcript.add("by hand: destroy");
            cluster.destroy(vm.id);
            vm = null;
            destroyedByHand = true;
            stack.refresh();
        } else if (vm != null) {
            rememberDisks();
            step.meddling().forEach(this::changeByHand);
        }
        Program program = accepted.copy();
        for (int move : step.edits()) {
            List<String> unused = vm == null || program.has("vmId") || program.has("template")
                    ? List.of()
                    : vm.config.keySet().stream()
                            .filter(key -> key.startsWith("unused"))
                            .map(vm::file)
                            .toList();
            new Editor(program, vm == null ? asCreated(program) : vm.places, unused, new RandomChoices(move)).edit();
        }
        // Proxmox would keep the protected VM, and the attached volume would go with its owner.
        if (replaces(program)
                && (vm.places.isOn("protection") || program.toString().contains("-" + vm.id + "-disk"))) {
            program.remove("vmId");
        }
        if (up(program, !unseen.isEmpty() && random.oneIn(2), random.oneIn(3)) && unseen.isEmpty()) {
            requireSettled(random);
        } else if (vm != null && !unseen.isEmpty() && up(accepted, true, false)) {
            requireSettled(random);
        }
    }

    private void changeByHand(int move) {
        ObservedVm before = vm;
        new Admin(cluster.simulator.admin(), before, new RandomChoices(move), transcript::add).changeByHand();
        vm = look(before.id);
        before.places.unmetBy(vm.places).keySet().forEach(place -> unseen.add(FlatConfig.keyOf(place)));
        if (!before.seeds.equals(vm.seeds)) {
            unseen.add(OutcomeChecks.SEEDS);
        }
        if (!before.current.equals(vm.current) || !before.config.equals(vm.config)) {
            unseen.add(OutcomeChecks.PENDING);
        }
    }

    private boolean replaces(Program program) {
        return vm != null && program.has("vmId") && program.at("vmId").asInt() != vm.id;
    }

    /** Returns whether the program was accepted. */
    private boolean up(Program program, boolean refresh, boolean previewFirst) {
        boolean create = vm == null || replaces(program);
        boolean previews = previewFirst || (create && vm != null);
        List<String> flags = Stream.of(refresh ? "--refresh" : "", previews ? "" : "--skip-preview")
                .filter(flag -> !flag.isEmpty())
                .toList();
        transcript.add("up " + flags + " " + program);
        if (refresh && !previews) {
            // The refresh is kept even if the rest is refused.
            forgetUnseen();
        }
        if (!create) {
            rememberDisks();
        }
        FlatConfig before = create ? asCreated(program) : vm.places;
        FlatConfig first = create ? before : withoutLost(baseline, before);
        Program meant = create ? Program.of(program.properties()) : program;
        var oracle = new Oracle(
                new Oracle.Past(
                        create,
                        before,
                        first,
                        create ? Program.empty() : lastInputs,
                        this::dataOn,
                        create ? Map.of() : formerDisks,
                        create ? Set.of() : vm.data),
                meant);
        program.putOn(stack);
        cluster.simulator.requests().clear();
        Run run = stack.run("up", flags.toArray(String[]::new));
        List<LoggedRequest> writes = cluster.simulator.requests().writes();
        writes.forEach(write -> transcript.add("  " + write.method() + " " + write.path() + " " + write.params()));
        if (!run.succeeded()) {
            transcript.add("  refused: " + run.errors());
            cluster.simulator.tasks().stream()
                    .skip(cluster.simulator.tasks().size() - 1L)
                    .filter(task -> !writes.isEmpty())
                    .forEach(task -> transcript.add("  last task: " + task.exitStatus()));
            OutcomeChecks.ofRefusal(run, writes, oracle, create && program.has("cloneFrom") ? template : vm, program);
            tally.accept("refused");
            return false;
        }
        if (refresh || create) {
            forgetUnseen();
        }
        ObservedVm after = look(stack.number("vm.vmId"));
        transcript.add("  now " + after.config + " " + after.seeds + " on " + after.node);
        var checks = new OutcomeChecks(meant, create ? Program.empty() : lastInputs, oracle, unseen, after);
        if (create) {
            formerDisks.clear();
            checks.ofCreate(program.has("cloneFrom") ? template.seeds : List.of());
            require(
                    cluster.pve.vmIds().equals(List.of(after.id, SequenceCluster.TEMPLATE, 9999)),
                    "there is a stray VM");
            first = baselineOfNewVm(first, program, after);
        } else {
            checks.ofUpdate(vm, run, writes);
        }
        if (previews && unseen.isEmpty()) {
            OutcomeChecks.ofForecast(
                    stack.forecast("vm"), Values.reveal(stack.state("vm").outputs()), "");
        }
        tally.accept(create ? (vm == null ? "created" : "replaced") : writes.isEmpty() ? "unchanged" : "updated");
        vm = after;
        baseline = withoutLost(first, after.places);
        accepted = program;
        lastInputs = Program.of(stack.state("vm").inputs());
        requireNoChange("the next preview", stack.run("preview"));
        return true;
    }

    private void rememberDisks() {
        lastInputs.devices().stream()
                .filter(device -> device.hasVolume() && vm.data.contains(vm.places.get(device.slot() + ".data")))
                .forEach(device -> formerDisks.put(device.slot(), new FormerDisk(device, vm.places, lastInputs)));
    }

    private void forgetUnseen() {
        unseen.clear();
        if (vm != null) {
            baseline = withoutLost(baseline, vm.places);
        }
    }

    private void requireSettled(RandomChoices random) {
        requireNoChange(
                "a run with a refresh",
                random.oneIn(2) ? stack.run("preview", "--refresh") : stack.run("up", "--refresh", "--skip-preview"));
    }

    private static void requireNoChange(String what, Run run) {
        require(run.succeeded() && run.changes().isEmpty(), "%s is not empty: %s %s", what, run.steps(), run.errors());
    }

    /** The VM as Proxmox would make it, before the program's settings are applied. */
    private FlatConfig asCreated(Program program) {
        FlatConfig places = program.has("cloneFrom") ? template.places.copy() : new FlatConfig();
        if (program.has("cloneFrom")) {
            places.names().stream()
                    .filter(place -> place.endsWith(".macaddr") || place.endsWith(".data"))
                    .toList()
                    .forEach(place -> places.set(place, FlatConfig.ANY));
        } else {
            Map.of(
                            "scsihw",
                            "virtio-scsi-single",
                            "ostype",
                            "l26",
                            "memory.current",
                            "2048",
                            "cpu.cputype",
                            "x86-64-v2-AES",
                            "boot.order",
                            FlatConfig.ANY)
                    .forEach(places::set);
            if (!program.at("disks").findValues("fileId").isEmpty()) {
                places.add(Device.Kind.SERIAL.in("serial0"));
                places.set("serial0.device", "socket");
            }
        }
        Stream.of("node", "smbios1.uuid", "vmgenid").forEach(place -> places.set(place, FlatConfig.ANY));
        Map.of("name", "vm", "started", "1", "template", "", "pool", "").forEach(places::set);
        return places;
    }

    /** A VM that is no clone has the boot order that Proxmox gave it, unless the program gave it one. */
    private static FlatConfig baselineOfNewVm(FlatConfig first, Program program, ObservedVm created) {
        FlatConfig places = first.copy();
        if (!program.has("cloneFrom") && !program.has("bootOrder")) {
            places.set("boot.order", created.places.get("boot.order"));
        }
        return places;
    }

    /** Once an inherited device is gone, the next in its slot is not inherited. */
    private static FlatConfig withoutLost(FlatConfig baseline, FlatConfig now) {
        FlatConfig remaining = baseline.copy();
        baseline.devices().stream().filter(device -> !now.has(device)).forEach(device -> remaining.drop(device.slot()));
        return remaining;
    }

    private String dataOn(String volume) {
        try {
            return cluster.simulator
                    .volume(vm == null ? "pve1" : vm.node, volume)
                    .dataId();
        } catch (RuntimeException missing) {
            return "";
        }
    }

    private void end() {
        transcript.add("destroy");
        if (vm != null && vm.places.isOn("protection")) {
            cluster.pve.put(vm.path() + "/config", "protection", 0);
        }
        stack.destroy();
        require(template.config.equals(look(SequenceCluster.TEMPLATE).config), "the template was changed");
        cluster.destroy(SequenceCluster.TEMPLATE);
        // Once a refresh has dropped a VM that was destroyed by hand, only its next create can clear its seed.
        boolean forgotten = vm == null && destroyedByHand;
        cluster.volumes().stream()
                .filter(file -> forgotten && file.contains("-seed-vm"))
                .distinct()
                .forEach(cluster::deleteFile);
        List<String> volumes = cluster.volumes();
        require(volumes.equals(cluster.fixtures), "the storages now hold %s", volumes);
    }

    private ObservedVm look(int id) {
        return new ObservedVm(cluster.simulator, id);
    }
}
