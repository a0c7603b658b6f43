package dev.pulumiproxmox.guest.apply;

import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.gate.Writers;
import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.config.GuestDrive;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.plan.DesiredGuest;
import dev.pulumiproxmox.guest.plan.GuestPlan;
import dev.pulumiproxmox.guest.plan.Stage;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.Holders;
import dev.pulumiproxmox.settings.Spellings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Refuses a plan that would make a guest the second writer of a volume, unless the disk says {@code multiAttach}. */
public record SharedDisks(GuestOperation<?> operation) {
    /** For a plan that is about to run. */
    public Problems check(DesiredGuest desired, LiveGuest<?> guest, GuestPlan plan) {
        return check(desired, guest, plan, hold -> false, 0, false);
    }

    /**
     * For a plan in a preview.
     *
     * @param mayLetGo whether the run may yet stop or delete a writer, which makes it a warning
     * @param gone a guest that the run is known to delete first, or 0
     */
    public Problems check(
            DesiredGuest desired, LiveGuest<?> guest, GuestPlan plan, Predicate<Holders.Hold> mayLetGo, int gone) {
        return check(desired, guest, plan, mayLetGo, gone, true);
    }

    private Problems check(
            DesiredGuest desired,
            LiveGuest<?> guest,
            GuestPlan plan,
            Predicate<Holders.Hold> mayLetGo,
            int gone,
            boolean preview) {
        Problems problems = new Problems();
        Gate gate = operation.gate();
        Writers writers = operation.memory().shared(Writers.class, Writers::new);
        String node = Objects.requireNonNullElse(desired.node(), guest.node());
        Map<Writers.Target, GuestDrive> exclusive = new LinkedHashMap<>();
        for (GuestDrive drive : newlyWritten(desired, guest, plan)) {
            var target = new Writers.Target(
                    drive.file(), node, Spellings.isTrue(drive.options().get("shared")));
            boolean alone = !isMultiAttach(desired, drive.slot());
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
                            "Attach it to one running " + guest.kind().noun() + " at a time. " + sharing(desired, drive)
                                    + " on both"));
        }
        // Until it exists, a guest is planned under its source's id.
        Writers.running(gate, desired.stage() == Stage.NOT_CREATED ? 0 : guest.id(), exclusive.keySet())
                .forEach((target, hold) -> {
                    GuestDrive drive = Objects.requireNonNull(exclusive.get(target));
                    String cause = inUse(drive, hold);
                    String fix = "Stop that guest or take the disk off it; if this "
                            + guest.kind().noun() + " replaces it, set the option deleteBeforeReplace. "
                            + sharing(desired, drive);
                    Optional<Boolean> goesOn = writers.willWrite(hold);
                    if (hold.guest().id() == gone) {
                        return;
                    } else if (goesOn.equals(Optional.of(false))) {
                        // The engine does not tell a provider what depends on what.
                        problems.warning(
                                path(desired, drive),
                                "the running %s must let go of %s first, or the update will fail"
                                        .formatted(hold.describe(), drive.file()),
                                "Make sure that this " + guest.kind().noun() + " has that one in its dependsOn option");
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

    /** For the preview of a create that will start the guest of a killed run, whose disks others may have taken since. */
    public void checkResume(DesiredGuest desired, LiveGuest<?> guest, Problems problems) {
        Map<Writers.Target, GuestDrive> own = new LinkedHashMap<>();
        writable(guest.config())
                .filter(drive -> drive.isOwnedBy(guest.id()) && !isMultiAttach(desired, drive.slot()))
                .forEach(drive -> own.put(new Writers.Target(drive.file(), guest.node(), false), drive));
        Map<Writers.Target, Holders.Hold> writers = Writers.running(operation.gate(), guest.id(), own.keySet());
        if (writers.isEmpty() || operation.reader().power(guest).running()) return;
        writers.forEach((target, hold) -> {
            GuestDrive drive = Objects.requireNonNull(own.get(target));
            problems.error(
                    path(desired, drive),
                    inUse(drive, hold),
                    "Stop that guest or take the disk off it. " + sharing(desired, drive));
        });
    }

    private static String inUse(GuestDrive drive, Holders.Hold hold) {
        return "%s is in use by the running %s, and two writers corrupt a disk"
                .formatted(drive.file(), hold.describe());
    }

    private static boolean isMultiAttach(DesiredGuest desired, String slot) {
        Props<?> inputs = desired.inputs();
        PropertyPath path = property(desired, slot, "multiAttach");
        return inputs.isUnknown(path) || new Value.Bool(true).equals(inputs.at(path));
    }

    /** Notes what a previewed update leaves the guest writing to, which counts from then on in place of what it has now. */
    public void notePlanned(LiveGuest<?> guest, GuestPlan plan, Predicate<String> waitsForReboot) {
        boolean runs = plan.leavesRunning(guest);
        // A running guest lets go of a disk only if it can unplug it.
        Stream<GuestDrive> lingering = writable(guest.current())
                .filter(drive -> guest.running() && !plan.reboots() && waitsForReboot.test(drive.slot()));
        operation
                .memory()
                .shared(Writers.class, Writers::new)
                .notePlanned(
                        guest.id(),
                        runs
                                ? Stream.concat(writable(plan.result()), lingering)
                                        .map(GuestDrive::file)
                                        .collect(Collectors.toSet())
                                : Set.of());
    }

    /** All of a guest's disks when it starts, and those that a running one gains. */
    private static List<GuestDrive> newlyWritten(DesiredGuest desired, LiveGuest<?> guest, GuestPlan plan) {
        boolean starts = plan.starts();
        if (!starts && (!guest.running() || plan.stops())) return List.of();
        GuestConfig<?, ?> before = plan.reboots() ? guest.current() : guest.config();
        List<String> written =
                starts ? List.of() : writable(before).map(GuestDrive::file).toList();
        return writable(plan.result())
                .filter(drive -> !written.contains(drive.file()))
                .filter(drive -> !desired.isNew()
                        || !drive.isOwnedBy(guest.id())
                        || desired.inputs().has(property(desired, drive.slot(), "volume")))
                .toList();
    }

    /** The drives whose volume two guests must not write to at once. */
    public static Stream<GuestDrive> writable(GuestConfig<?, ?> config) {
        return config.drives().stream()
                .<GuestDrive>map(drive -> drive)
                .filter(drive -> Holders.isWritable(drive.options())
                        && !drive.isAllocation()
                        && !drive.file().equals("none")
                        && !drive.isSeed()
                        // A folder of the host is no disk, so any number of containers may write to it.
                        && !(config.kind() == GuestKind.CONTAINER
                                && drive.volume().isEmpty()
                                && !drive.file().startsWith("/dev/")));
    }

    private static PropertyPath path(DesiredGuest desired, GuestDrive drive) {
        return desired.declared().devices().getOrDefault(drive.slot(), PropertyPath.of("started"));
    }

    private static String sharing(DesiredGuest desired, GuestDrive drive) {
        return "If the guests use a cluster file system on it, set " + property(desired, drive.slot(), "multiAttach");
    }

    private static PropertyPath property(DesiredGuest desired, String slot, String name) {
        return PropertyPath.of(desired.baseline().kind() == GuestKind.VM ? "disks" : "mounts", slot, name);
    }
}
