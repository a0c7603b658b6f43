package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.gate.Writers;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.Holders;
import dev.pulumiproxmox.settings.Spellings;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Hotplug;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.plan.Stage;
import dev.pulumiproxmox.vm.step.Reboot;
import dev.pulumiproxmox.vm.step.Start;
import dev.pulumiproxmox.vm.step.Stop;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Refuses a plan that would make a VM the second writer of a volume, unless the disk says {@code multiAttach}. */
public record SharedDisks(VmOperation operation) {
    /** For a plan that is about to run. */
    public Problems check(DesiredState desired, LiveVm vm, Plan plan) {
        return check(desired, vm, plan, hold -> false, 0, false);
    }

    /**
     * For a plan in a preview.
     *
     * @param mayLetGo whether the run may yet stop or delete a writer, which makes it a warning
     * @param gone a VM that the run is known to delete first, or 0
     */
    public Problems check(DesiredState desired, LiveVm vm, Plan plan, Predicate<Holders.Hold> mayLetGo, int gone) {
        return check(desired, vm, plan, mayLetGo, gone, true);
    }

    private Problems check(
            DesiredState desired, LiveVm vm, Plan plan, Predicate<Holders.Hold> mayLetGo, int gone, boolean preview) {
        Problems problems = new Problems();
        Gate gate = operation.gate();
        Writers writers = operation.memory().shared(Writers.class, Writers::new);
        String node = Objects.requireNonNullElse(desired.node(), vm.node());
        Map<Writers.Target, Drive> exclusive = new LinkedHashMap<>();
        for (Drive drive : newlyWritten(desired, vm, plan)) {
            var target = new Writers.Target(
                    drive.file(), node, Spellings.isTrue(drive.options().get("shared")));
            boolean alone = !isMultiAttach(desired.inputs(), drive.slot());
            if (alone) {
                exclusive.put(target, drive);
            }
            // The update may start the two in either order, so its preview needs multiAttach on both.
            writers.claim(gate, target, alone)
                    .filter(first -> alone || (preview && first.exclusive()))
                    .map(Writers.Claim::urn)
                    .ifPresent(urn -> problems.error(
                            path(desired, drive),
                            "the resource " + urn.substring(urn.lastIndexOf("::") + 2) + " writes to " + drive.file()
                                    + " too, and two writers corrupt a disk",
                            "Attach it to one running VM at a time. " + sharing(drive) + " on both"));
        }
        // Until it exists, a VM is planned under its source's id.
        Writers.running(gate, desired.stage() == Stage.NOT_CREATED ? 0 : vm.id(), exclusive.keySet())
                .forEach((target, hold) -> {
                    Drive drive = Objects.requireNonNull(exclusive.get(target));
                    String cause = inUse(drive, hold);
                    String fix =
                            "Stop that guest or take the disk off it; if this VM replaces it, set the option deleteBeforeReplace. "
                                    + sharing(drive);
                    Optional<Boolean> goesOn = writers.willWrite(hold);
                    if (hold.guest().id() == gone) {
                        return;
                    } else if (goesOn.equals(Optional.of(false))) {
                        // The engine does not tell a provider what depends on what.
                        problems.warning(
                                path(desired, drive),
                                "the running %s must let go of %s first, or the update will fail"
                                        .formatted(hold.describe(), drive.file()),
                                "Make sure that this VM has that one in its dependsOn option");
                    } else if (goesOn.isEmpty() && mayLetGo.test(hold)) {
                        problems.warning(
                                path(desired, drive),
                                cause + ". The update will fail unless that guest lets go of it first",
                                fix);
                    } else {
                        problems.error(path(desired, drive), cause, fix);
                    }
                });
        return problems;
    }

    /** For the preview of a create that will start the VM of a killed run, whose disks others may have taken since. */
    public void checkResume(DesiredState desired, LiveVm vm, Problems problems) {
        Map<Writers.Target, Drive> own = new LinkedHashMap<>();
        writable(vm.config())
                .filter(drive -> drive.isOwnedBy(vm.id()) && !isMultiAttach(desired.inputs(), drive.slot()))
                .forEach(drive -> own.put(new Writers.Target(drive.file(), vm.node(), false), drive));
        Map<Writers.Target, Holders.Hold> writers = Writers.running(operation.gate(), vm.id(), own.keySet());
        if (writers.isEmpty() || operation.reader().withPower(vm).running()) return;
        writers.forEach((target, hold) -> {
            Drive drive = Objects.requireNonNull(own.get(target));
            problems.error(
                    path(desired, drive),
                    inUse(drive, hold),
                    "Stop that guest or take the disk off it. " + sharing(drive));
        });
    }

    private static String inUse(Drive drive, Holders.Hold hold) {
        return "%s is in use by the running %s, and two writers corrupt a disk"
                .formatted(drive.file(), hold.describe());
    }

    public static boolean isMultiAttach(Props<VmArgs> inputs, String slot) {
        PropertyPath path = PropertyPath.of("disks", slot, "multiAttach");
        return inputs.isUnknown(path) || new Value.Bool(true).equals(inputs.at(path));
    }

    /** Notes what a previewed update leaves the VM writing to, which counts from then on in place of what it has now. */
    public void notePlanned(LiveVm vm, Plan plan) {
        boolean runs = plan.leavesRunning(vm);
        // A running VM lets go of a disk only if it can unplug it.
        Stream<Drive> lingering = writable(vm.current())
                .filter(drive -> vm.running()
                        && !plan.has(Reboot.class)
                        && Hotplug.waits(drive.slot(), vm.current(), plan.result()));
        operation
                .memory()
                .shared(Writers.class, Writers::new)
                .notePlanned(
                        vm.id(),
                        runs
                                ? Stream.concat(writable(plan.result()), lingering)
                                        .map(Drive::file)
                                        .collect(Collectors.toSet())
                                : Set.of());
    }

    /** All of a VM's disks when it starts, and those that a running one gains. */
    private static List<Drive> newlyWritten(DesiredState desired, LiveVm vm, Plan plan) {
        boolean starts = plan.has(Start.class);
        if (!starts && (!vm.running() || plan.has(Stop.class))) return List.of();
        VmConfig before = plan.has(Reboot.class) ? vm.current() : vm.config();
        List<String> written =
                starts ? List.of() : writable(before).map(Drive::file).toList();
        return writable(plan.result())
                .filter(drive -> !written.contains(drive.file()))
                .filter(drive -> !LostVolumes.isNew(desired)
                        || !drive.isOwnedBy(vm.id())
                        || desired.inputs().has(PropertyPath.of("disks", drive.slot(), "volume")))
                .toList();
    }

    private static Stream<Drive> writable(VmConfig config) {
        return config.drives().stream()
                .filter(drive -> Holders.isWritable(drive.options())
                        && !drive.isAllocation()
                        && !drive.file().equals("none")
                        && !drive.isSeedDisk());
    }

    private static PropertyPath path(DesiredState desired, Drive drive) {
        return desired.declared().devices().getOrDefault(drive.slot(), PropertyPath.of("started"));
    }

    private static String sharing(Drive drive) {
        return "If the guests use a cluster file system on it, set disks." + drive.slot() + ".multiAttach";
    }
}
