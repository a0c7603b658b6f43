package dev.pulumiproxmox.e2e.lives;

import static dev.pulumiproxmox.e2e.lives.BrokenRule.require;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.EngineStack;
import dev.pulumiproxmox.e2e.harness.Kills;
import dev.pulumiproxmox.e2e.harness.Pve;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.vm.model.RandomChoices;
import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import dev.pulumiproxmox.simulator.fault.Trigger;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import dev.pulumiproxmox.simulator.storage.StorageType;
import dev.pulumiproxmox.simulator.vm.Inventory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Plays the moves of one life with two stacks on a cluster of their own, and judges each run. */
final class Life implements AutoCloseable {
    static final List<String> NODES = List.of("pve1", "pve2");
    static final int TEMPLATE = 9000;

    static final int CONTAINER_TEMPLATE = 9001;
    static final String OS_TEMPLATE = "shared:vztmpl/debian.tar.zst";

    /** A stopped VM that only owns volumes, as a CSI driver's does. */
    static final int LENDER = 9999;

    /** A resource that depends on all others, and whose creation fails. */
    private static final String LAST = "last";

    private static final List<String> VM_TASKS = List.of("qmstart", "qmstart", "imgcopy", "qmclone", "qmdestroy");
    private static final List<String> CONTAINER_TASKS =
            List.of("vzstart", "vzstart", "vzcreate", "vzclone", "vztemplate", "vzmigrate", "move_volume", "vzdestroy");

    final List<String> transcript = Collections.synchronizedList(new ArrayList<>());

    private final Simulator simulator = Simulator.builder()
            .nodes(NODES.toArray(String[]::new))
            .storage(StorageSpec.of("ceph", StorageType.RBD).withContent("images,rootdir"))
            .withoutTls()
            .refusalDelay(Duration.ZERO)
            .resourceCycle(Duration.ZERO)
            .rebootGap(Duration.ZERO)
            .start();
    private final Pve pve = new Pve(simulator.admin());
    private final Secrets secrets = new Secrets();
    private final Map<String, String> dataDisks = new HashMap<>();
    private final StringBuilder warnings = new StringBuilder();
    private final Sources sources;
    private final boolean withContainers;
    private final Consumer<String> tally;
    private final Watcher watcher;
    private final List<ManagedStack> stacks;
    private final Inventory atFirst;
    private ManagedStack stack;

    /** @param tally hears what each {@code up} came to */
    Life(Sources sources, boolean withContainers, Consumer<String> tally) {
        this.withContainers = withContainers;
        this.sources = sources;
        this.tally = tally;
        pve.template(TEMPLATE, "scsi0", "ceph:2");
        pve.vm(LENDER, "scsi0", "ceph:1", "scsi1", "local-lvm:1");
        simulator.putFile("pve1", OS_TEMPLATE, new byte[1]);
        pve.post(
                "/nodes/pve1/lxc",
                "vmid",
                CONTAINER_TEMPLATE,
                "ostemplate",
                OS_TEMPLATE,
                "rootfs",
                "ceph:2",
                "net0",
                "name=eth0,bridge=vmbr0,ip=dhcp");
        pve.post(pve.path(CONTAINER_TEMPLATE) + "/template");
        watcher = new Watcher(simulator);
        atFirst = watcher.look();
        var environment =
                Map.of("PROXMOX_VE_ENDPOINT", simulator.endpoint(), "PROXMOX_VE_API_TOKEN", simulator.apiToken());
        stacks = Stream.of("one", "two")
                .map(label -> new ManagedStack(label, new EngineStack(environment)))
                .toList();
        stack = stacks.get(0);
        simulator.requests().listen(request -> {
            if (request.isWrite()) {
                transcript.add("  " + request.method() + " " + request.path() + " " + request.params() + " "
                        + request.status());
            }
        });
    }

    void play(List<Move> moves) {
        for (Move move : moves) {
            var random = new RandomChoices(move.seed());
            switch (move.kind()) {
                case SWITCH -> switchStack(random);
                case ADD -> editor(random).ifPresent(ProgramEditor::add);
                case EDIT -> editor(random).ifPresent(ProgramEditor::edit);
                case BY_HAND -> administrator(random).change();
                case UP -> {
                    if (!up(random)) {
                        return;
                    }
                }
            }
        }
        end();
    }

    private Optional<ProgramEditor> editor(RandomChoices random) {
        return stack.killed
                ? Optional.empty()
                : Optional.of(new ProgramEditor(stack, watcher.look(), sources, secrets, random, withContainers));
    }

    private Administrator administrator(RandomChoices random) {
        return new Administrator(pve, watcher, stacks, secrets, random, withContainers, transcript::add);
    }

    /** The second stack often starts as a copy of the first, and with the same name. */
    private void switchStack(RandomChoices random) {
        ManagedStack left = stack;
        stack = stacks.get(1 - stacks.indexOf(left));
        if (random.oneIn(3)) {
            transcript.add("rename stack " + left.label);
            left.engine.renameStack(random.of("prod", "test"));
        }
        if (stack.engine.resources().isEmpty() && !stack.killed && !random.oneIn(3)) {
            stack.copyProgramOf(left);
            stack.declared(ManagedStack.VM, ManagedStack.CONTAINER, ManagedStack.IMAGE)
                    .toList()
                    .forEach(resource -> Stream.of("vmId", "fileName")
                            .filter(stack.properties(resource)::has)
                            .forEach(property -> stack.engine.remove(resource + "." + property)));
        }
    }

    /** Returns false if the life cannot go on: what a killed run began is refused, and no state knows of it. */
    private boolean up(RandomChoices random) {
        String failure = random.of(
                "",
                "",
                "",
                "",
                "",
                "",
                "",
                "kill",
                "kill",
                "kill before saving",
                "refused write",
                "failed task",
                "last fails");
        // A file with a declared name has no room for a mark, so a kill ends in an import.
        boolean unmarked = !stack.engine.program().findValues("fileName").isEmpty();
        if (!stack.killed && random.oneIn(15)) {
            transcript.add("upgrade the provider");
            stack.engine.upgradeProvider();
        }
        return up(failure.startsWith("kill") && unmarked ? "" : failure, random);
    }

    private boolean up(String failure, RandomChoices random) {
        // Most lives take one resource at a time, so that they can be played again.
        List<String> flags =
                new ArrayList<>(List.of("--skip-preview", random.oneIn(4) ? "--parallel=16" : "--parallel=1"));
        stack.replace.forEach(resource -> flags.add("--replace=" + resource));
        if (stack.needsRefresh || random.oneIn(5)) {
            flags.add("--refresh");
        }
        boolean previews = !failure.isEmpty() || !random.oneIn(4);
        transcript.add("stack %s: %s %s %s %s"
                .formatted(
                        stack.label,
                        previews ? "preview and up" : "up",
                        flags,
                        failure,
                        stack.engine.program().path("resources")));
        String[] words = flags.toArray(String[]::new);
        Inventory before = watcher.look();
        List<Integer> pendingDeletes = watcher.vmsOf(stack).stream()
                .filter(vm -> !stack.isCurrent(vm))
                .map(Inventory.VmRow::id)
                .toList();
        Optional<Run> preview = Optional.empty();
        if (previews) {
            preview = Optional.of(run(() -> stack.engine.run("preview", words)));
            require(watcher.look().equals(before), "a preview changed the cluster", "");
            if (!preview.get().succeeded()) {
                return refused(preview.get(), before);
            }
        }
        var faultFired = new AtomicBoolean();
        Run run = run(() -> upWith(failure, random, words, faultFired));
        if (run.succeeded()) {
            succeeded(run, preview, random);
            return true;
        }
        if (faultFired.get()) {
            tally.accept(Kills.ended(run) ? "killed" : "failed");
            stack.killed |= Kills.ended(run);
            if (!stack.killed && random.oneIn(2)) {
                goBack();
            }
            return true;
        }
        preview.ifPresent(passed -> errors(run)
                .forEach(error -> require(
                        new PreviewLimits(stack, before, pendingDeletes, passed, run).excuse(error),
                        "the preview passed, and up failed",
                        error)));
        return refused(run, before);
    }

    private Run upWith(String failure, RandomChoices random, String[] flags, AtomicBoolean faultFired) {
        EngineStack engine = stack.engine;
        int nth = random.of(List.of(1, 1, 2, 2, 3, 3, 4, 5, 6, 8));
        JsonNode program = engine.program().deepCopy();
        Optional<Trigger<?>> fault = Optional.empty();
        switch (failure) {
            case "refused write" ->
                fault = Optional.of(
                        simulator.faults().on(LoggedRequest::isWrite).nth(nth).answer(400, "refused on purpose"));
            case "failed task" ->
                fault = Optional.of(simulator
                        .faults()
                        .task(random.of(withContainers && !random.oneIn(4) ? CONTAINER_TASKS : VM_TASKS))
                        .fails("failed on purpose"));
            case "last fails" -> {
                List<String> all = program.path("resources")
                        .propertyStream()
                        .map(entry -> "${" + entry.getKey() + "}")
                        .toList();
                engine.resource(LAST, "VirtualMachine", "name: " + LAST).option(LAST, "dependsOn", all);
                fault = Optional.of(simulator
                        .faults()
                        .on(request -> LAST.equals(request.params().get("name")))
                        .always()
                        .answer(400, "refused on purpose"));
            }
            default -> {}
        }
        Run run =
                switch (failure) {
                    case "kill" -> Kills.afterRequest(simulator, engine, nth, LoggedRequest::isWrite, flags);
                    case "kill before saving" ->
                        Kills.beforeSaving(
                                simulator,
                                engine,
                                random.any(program.path("resources")
                                                .propertyStream()
                                                .map(Map.Entry::getKey)
                                                .filter(resource ->
                                                        stack.state(resource).isEmpty()
                                                                || stack.replace.contains(resource)
                                                                || stack.properties(resource)
                                                                        .has("vmId")))
                                        .orElse(""),
                                flags);
                    default -> engine.run("up", flags);
                };
        simulator.faults().clear();
        engine.program(program);
        faultFired.set(
                Kills.ended(run) || fault.filter(armed -> armed.fired() > 0).isPresent());
        stack.needsRefresh = !run.succeeded()
                && (stack.needsRefresh
                        || run.steps().stream().anyMatch(step -> step.op().startsWith("delete")));
        return run;
    }

    /** Runs an operation of the current stack, and checks what must hold however it ends. */
    private Run run(Supplier<Run> operation) {
        Run run = watcher.during(stack, operation);
        run.messages().stream()
                .filter(message -> message.severity().matches("error|warning"))
                .forEach(message -> transcript.add(
                        "  %s of %s: %s".formatted(message.severity(), message.resource(), message.text())));
        warnings.append(run.warnings());
        watcher.requireNoRuleBroken();
        require(!run.errors().contains("Exception"), "the provider crashed", run.errors());
        secrets.requireNoneIn("the output", run.messages().toString());
        secrets.requireNoneIn("plain state", stack.engine.storedState());
        Inventory cluster = watcher.look();
        noteSecretFilesNamedIn(run, cluster);
        stacks.forEach(each -> new Outcome(simulator, watcher, each).requireDeclaredFiles(cluster));
        return run;
    }

    /** A file that was made from a secret has a secret name, so a warning can name it only by the drive that holds it. */
    private void noteSecretFilesNamedIn(Run run, Inventory cluster) {
        run.warnings().lines().filter(line -> line.startsWith("[secret] stays")).forEach(line -> cluster.guests()
                .forEach(vm -> vm.uses().stream()
                        .filter(use -> line.contains("VM %d (%s) as %s"
                                .formatted(
                                        vm.id(),
                                        ManagedStack.nameOf(vm),
                                        use.drive().slot())))
                        .forEach(use -> warnings.append(use.drive().file()))));
    }

    private void succeeded(Run run, Optional<Run> preview, RandomChoices random) {
        tally.accept("succeeded");
        stack.killed = false;
        stack.replace.clear();
        stack.accepted = stack.engine.program().deepCopy();
        preview.ifPresent(shown -> run.steps().stream()
                .filter(step -> step.op().equals("replace") && stack.guests().anyMatch(step.resource()::equals))
                .forEach(step ->
                        require(shown.op(step.resource()).equals("replace"), "the preview hid a replacement", step)));
        new Outcome(simulator, watcher, stack).requireAsDeclared(dataDisks);
        boolean refresh = random.oneIn(2);
        simulator.requests().clear();
        Run next = run(() -> refresh ? stack.engine.run("preview", "--refresh") : stack.engine.run("preview"));
        require(
                next.succeeded() && next.changes().isEmpty(),
                "the next preview is not empty",
                next.steps() + next.errors());
        require(
                refresh || simulator.requests().all().isEmpty(),
                "an empty preview sent a request",
                simulator.requests().all());
    }

    private boolean refused(Run run, Inventory before) {
        tally.accept("refused");
        var reasons = new RefusalReasons(stack, before, watcher.look());
        errors(run).forEach(error -> require(reasons.explain(error), "a needless refusal", error));
        // With the option, it is the program that asks for the old VM to go first.
        errors(run)
                .map(error -> stack.presentName(error.resource()))
                .filter(resource -> stack.guests().anyMatch(resource::equals))
                .filter(vm -> !stack.declaration(vm).path("options").has("deleteBeforeReplace"))
                .forEach(vm -> require(
                        !resourcesWithVms(before).contains(vm)
                                || resourcesWithVms(watcher.look()).contains(vm),
                        "a VM was destroyed for a successor that was refused",
                        vm));
        goBack();
        return !stack.killed;
    }

    private List<String> resourcesWithVms(Inventory cluster) {
        return cluster.guests().stream()
                .filter(vm -> watcher.isOf(stack, vm))
                .flatMap(vm -> stack.resourceOf(vm).stream())
                .toList();
    }

    private void goBack() {
        stack.engine.program(stack.accepted);
        stack.replace.clear();
    }

    private static Stream<Run.Message> errors(Run run) {
        return run.messages().stream().filter(message -> message.severity().equals("error"));
    }

    /** Once nothing outside holds anything, both stacks can be destroyed, and leave only what a warning has named. */
    private void end() {
        for (ManagedStack each : stacks) {
            stack = each;
            if (each.killed && !up("", new RandomChoices(0))) {
                return;
            }
        }
        administrator(new RandomChoices(0)).letGoOfEverything();
        for (ManagedStack each : stacks) {
            stack = each;
            transcript.add("stack " + each.label + ": destroy");
            each.engine.program(Map.of());
            Run run = run(() -> each.engine.run("destroy"));
            if (run.errors().contains("linked clones")) {
                // A clone that no longer names its template is deleted in no order with it.
                run = run(() -> each.engine.run("destroy"));
            }
            require(run.succeeded(), "the destroy failed", run.errors());
        }
        Inventory atLast = watcher.look();
        require(atLast.guests().size() == atFirst.guests().size(), "a VM is left", atLast.guests());
        atLast.volumes().stream()
                .filter(row -> !atFirst.volumes().contains(row))
                .map(row -> row.volume().name().name())
                .forEach(name -> require(warnings.indexOf(name) >= 0, "a volume is left in silence", name));
    }

    @Override
    public void close() {
        simulator.close();
    }
}
