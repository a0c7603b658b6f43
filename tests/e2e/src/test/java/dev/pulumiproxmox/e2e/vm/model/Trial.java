package dev.pulumiproxmox.e2e.vm.model;

import static dev.pulumiproxmox.e2e.vm.model.Verdict.require;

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
final class Trial {
    private final Lab lab;
    private final EngineStack stack;
    private final Consumer<String> tally;
    private final List<String> transcript = new ArrayList<>();

    /** The keys that were changed by hand since the last refresh. */
    private final Set<String> unseen = new HashSet<>();

    private final Map<String, FormerDisk> formerDisks = new TreeMap<>();

    private Sight template;
    private Sight vm;
    private boolean destroyedByHand;
    private Places baseline = new Places();
    private Program accepted = Program.empty();
    private Program lastInputs = Program.empty();

    /** @param tally hears what each {@code up} came to */
    Trial(Lab lab, Consumer<String> tally) {
        this.lab = lab;
        this.stack = lab.newStack();
        this.tally = tally;
    }

    void play(Sequence sequence) {
        try {
            begin(new Dice(sequence.origin()), sequence.shaping());
            sequence.steps().forEach(this::step);
            end();
        } catch (AssertionError | RuntimeException fault) {
            throw new AssertionError(fault.getMessage() + "\n\n" + String.join("\n", transcript), fault);
        }
    }

    private void begin(Dice dice, List<Integer> shaping) {
        String origin = dice.of("new", "clone", "clone", "linked", "import");
        String disk = dice.of(Lab.DISK_STORAGES) + ":10";
        transcript.add(origin + ", with scsi0 " + disk);
        int source = lab.pve.vm(origin.equals("import") ? 100 : Lab.TEMPLATE, "scsi0", disk);
        if (!origin.equals("new")) {
            shaping.forEach(
                    move -> new Admin(lab.simulator.admin(), look(source), new Dice(move), transcript::add).shape());
        }
        if (origin.equals("import")) {
            lab.pve.vm(Lab.TEMPLATE, "scsi0", disk);
            adopt(dice.oneIn(2));
        } else if (origin.equals("new")) {
            accepted = Program.of(Values.yaml("{disks: {scsi0: {size: 10G}}, networks: {net0: {}}}"));
        } else {
            accepted.set("cloneFrom", Map.of("vmId", Lab.TEMPLATE, "full", origin.equals("clone")));
        }
        lab.pve.post("/nodes/pve1/qemu/" + Lab.TEMPLATE + "/template");
        template = look(Lab.TEMPLATE);
    }

    private void adopt(boolean running) {
        if (running) {
            transcript.add("by hand: start");
            lab.pve.power(100, "start");
        }
        lab.simulator.requests().clear();
        Run run = stack.importResource("vm", "VirtualMachine", "100");
        require(run.succeeded(), "the import failed: %s", run.errors());
        require(lab.simulator.requests().writes().isEmpty(), "the import wrote");
        vm = look(100);
        baseline = vm.places.copy();
        accepted = Program.of(stack.state("vm").inputs());
        lastInputs = accepted.copy();
        transcript.add("imported " + accepted);
        requireNoChange("the preview after the import", stack.run("preview"));
    }

    private void step(Sequence.Step step) {
        var dice = new Dice(step.manner());
        boolean deleted = vm != null && dice.oneIn(40);
        if (deleted) {
            transcript.add("by hand: destroy");
            lab.destroy(vm.id);
            vm = null;
            destroyedByHand = true;
            stack.refresh();
        } else if (vm != null) {
            rememberDisks();
            step.meddling().forEach(this::meddle);
        }
        Program program = accepted.copy();
        for (int move : step.edits()) {
            List<String> unused = vm == null || program.has("vmId") || program.has("template")
                    ? List.of()
                    : vm.config.keySet().stream()
                            .filter(key -> key.startsWith("unused"))
                            .map(vm::file)
                            .toList();
            new Editor(program, vm == null ? newborn(program) : vm.places, unused, new Dice(move)).edit();
        }
        // Proxmox would keep the protected VM, and the attached volume would go with its owner.
        if (replaces(program)
                && (vm.places.isOn("protection") || program.toString().contains("-" + vm.id + "-disk"))) {
            program.remove("vmId");
        }
        if (up(program, !unseen.isEmpty() && dice.oneIn(2), dice.oneIn(3)) && unseen.isEmpty()) {
            requireSettled(dice);
        } else if (vm != null && !unseen.isEmpty() && up(accepted, true, false)) {
            requireSettled(dice);
        }
    }

    private void meddle(int move) {
        Sight before = vm;
        new Admin(lab.simulator.admin(), before, new Dice(move), transcript::add).meddle();
        vm = look(before.id);
        before.places.unmetBy(vm.places).keySet().forEach(place -> unseen.add(Places.keyOf(place)));
        if (!before.seeds.equals(vm.seeds)) {
            unseen.add(Verdict.SEEDS);
        }
        if (!before.current.equals(vm.current) || !before.config.equals(vm.config)) {
            unseen.add(Verdict.PENDING);
        }
    }

    private boolean replaces(Program program) {
        return vm != null && program.has("vmId") && program.at("vmId").asInt() != vm.id;
    }

    /** Returns whether the program was accepted. */
    private boolean up(Program program, boolean refresh, boolean previewFirst) {
        boolean birth = vm == null || replaces(program);
        boolean previews = previewFirst || (birth && vm != null);
        List<String> flags = Stream.of(refresh ? "--refresh" : "", previews ? "" : "--skip-preview")
                .filter(flag -> !flag.isEmpty())
                .toList();
        transcript.add("up " + flags + " " + program);
        if (refresh && !previews) {
            // The refresh is kept even if the rest is refused.
            forgetUnseen();
        }
        if (!birth) {
            rememberDisks();
        }
        Places before = birth ? newborn(program) : vm.places;
        Places first = birth ? before : withoutLost(baseline, before);
        Program meant = birth ? Program.of(program.properties()) : program;
        var oracle = new Oracle(
                new Oracle.Past(
                        birth,
                        before,
                        first,
                        birth ? Program.empty() : lastInputs,
                        this::dataOn,
                        birth ? Map.of() : formerDisks,
                        birth ? Set.of() : vm.data),
                meant);
        program.putOn(stack);
        lab.simulator.requests().clear();
        Run run = stack.run("up", flags.toArray(String[]::new));
        List<LoggedRequest> writes = lab.simulator.requests().writes();
        writes.forEach(write -> transcript.add("  " + write.method() + " " + write.path() + " " + write.params()));
        if (!run.succeeded()) {
            transcript.add("  refused: " + run.errors());
            lab.simulator.tasks().stream()
                    .skip(lab.simulator.tasks().size() - 1L)
                    .filter(task -> !writes.isEmpty())
                    .forEach(task -> transcript.add("  last task: " + task.exitStatus()));
            Verdict.ofRefusal(run, writes, oracle, birth && program.has("cloneFrom") ? template : vm, program);
            tally.accept("refused");
            return false;
        }
        if (refresh || birth) {
            forgetUnseen();
        }
        Sight after = look(stack.number("vm.vmId"));
        transcript.add("  now " + after.config + " " + after.seeds + " on " + after.node);
        var verdict = new Verdict(meant, birth ? Program.empty() : lastInputs, oracle, unseen, after);
        if (birth) {
            formerDisks.clear();
            verdict.ofBirth(program.has("cloneFrom") ? template.seeds : List.of());
            require(lab.pve.vmIds().equals(List.of(after.id, Lab.TEMPLATE, 9999)), "there is a stray VM");
            first = baselineOfNewborn(first, program, after);
        } else {
            verdict.ofUpdate(vm, run, writes);
        }
        if (previews && unseen.isEmpty()) {
            Verdict.ofForecast(
                    stack.forecast("vm"), Values.reveal(stack.state("vm").outputs()), "");
        }
        tally.accept(birth ? (vm == null ? "created" : "replaced") : writes.isEmpty() ? "unchanged" : "updated");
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

    private void requireSettled(Dice dice) {
        requireNoChange(
                "a run with a refresh",
                dice.oneIn(2) ? stack.run("preview", "--refresh") : stack.run("up", "--refresh", "--skip-preview"));
    }

    private static void requireNoChange(String what, Run run) {
        require(run.succeeded() && run.changes().isEmpty(), "%s is not empty: %s %s", what, run.steps(), run.errors());
    }

    /** The VM as Proxmox would make it, before the program has had its say. */
    private Places newborn(Program program) {
        Places places = program.has("cloneFrom") ? template.places.copy() : new Places();
        if (program.has("cloneFrom")) {
            places.names().stream()
                    .filter(place -> place.endsWith(".macaddr") || place.endsWith(".data"))
                    .toList()
                    .forEach(place -> places.set(place, Places.ANY));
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
                            Places.ANY)
                    .forEach(places::set);
            if (!program.at("disks").findValues("fileId").isEmpty()) {
                places.add(Device.Kind.SERIAL.in("serial0"));
                places.set("serial0.device", "socket");
            }
        }
        Stream.of("node", "smbios1.uuid", "vmgenid").forEach(place -> places.set(place, Places.ANY));
        Map.of("name", "vm", "started", "1", "template", "", "pool", "").forEach(places::set);
        return places;
    }

    /** A VM that is no clone has the boot order that Proxmox gave it, unless the program gave it one. */
    private static Places baselineOfNewborn(Places first, Program program, Sight born) {
        Places places = first.copy();
        if (!program.has("cloneFrom") && !program.has("bootOrder")) {
            places.set("boot.order", born.places.get("boot.order"));
        }
        return places;
    }

    /** Once an inherited device is gone, the next in its slot is not inherited. */
    private static Places withoutLost(Places baseline, Places now) {
        Places remaining = baseline.copy();
        baseline.devices().stream().filter(device -> !now.has(device)).forEach(device -> remaining.drop(device.slot()));
        return remaining;
    }

    private String dataOn(String volume) {
        try {
            return lab.simulator.volume(vm == null ? "pve1" : vm.node, volume).dataId();
        } catch (RuntimeException missing) {
            return "";
        }
    }

    private void end() {
        transcript.add("destroy");
        if (vm != null && vm.places.isOn("protection")) {
            lab.pve.put(vm.path() + "/config", "protection", 0);
        }
        stack.destroy();
        require(template.config.equals(look(Lab.TEMPLATE).config), "the template was changed");
        lab.destroy(Lab.TEMPLATE);
        // Once a refresh has dropped a VM that was destroyed by hand, only its next create can clear its seed.
        boolean forgotten = vm == null && destroyedByHand;
        lab.volumes().stream()
                .filter(file -> forgotten && file.contains("-seed-vm"))
                .distinct()
                .forEach(lab::deleteFile);
        List<String> volumes = lab.volumes();
        require(volumes.equals(lab.fixtures), "the storages now hold %s", volumes);
    }

    private Sight look(int id) {
        return new Sight(lab.simulator, id);
    }
}
