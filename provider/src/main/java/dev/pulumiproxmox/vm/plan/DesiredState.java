package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.guest.Marker;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.storage.FileNames;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.config.VmSettings;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.state.VmMemory;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a VM should become, and what is known of its past.
 *
 * @param previous the inputs of the last run
 * @param owned what earlier runs declared
 * @param frozen paths that are neither compared nor written: ignored ones, and in a preview unknown ones
 * @param node where the VM must go; null to leave it where it is
 */
public record DesiredState(
        Identity identity,
        Stage stage,
        Props<VmArgs> inputs,
        Declared declared,
        Props<VmArgs> previous,
        Declared owned,
        VmMemory memory,
        List<PropertyPath> frozen,
        @Nullable String node,
        Untouched untouched) {

    /**
     * A hidden key of the inputs that an import returns. No program has declared those, so none of them is owned. Check
     * drops the key, and so it lasts until the engine stores a program's own inputs.
     */
    public static final PropertyPath IMPORTED = PropertyPath.of("__imported");

    /**
     * What our own writes hide, as it was before them.
     *
     * @param bootOrder Proxmox appends to it each CD-ROM that is written
     * @param isProtected protection is lifted to remove a seed
     * @param seedSlots a drive whose seed was ejected cannot be told from any other empty one
     */
    public record Untouched(List<String> bootOrder, boolean isProtected, List<String> seedSlots) {}

    /** The resource that a VM belongs to. */
    public record Identity(String urn, String name, Marker marker, String fileOwner) {
        public static Identity of(Call call) {
            return new Identity(
                    call.urn(),
                    call.name(),
                    Marker.of(call.identity().orElse(call.urn())),
                    // A first preview only plans the upload, under a name that it shows nobody.
                    FileNames.owner(call).orElseGet(() -> FileNames.urnHash(call.urn())));
        }
    }

    public static DesiredState beforeCreate(Identity identity, Props<VmArgs> inputs, VmConfig baseline, String node) {
        Props<VmArgs> nothing = new Props<>(VmArgs.class, Value.Fields.EMPTY, Set.of());
        return ofCreate(identity, Stage.NOT_CREATED, inputs, nothing, baseline, node);
    }

    public static DesiredState afterCreate(Identity identity, Props<VmArgs> inputs, VmConfig baseline, String node) {
        return ofCreate(identity, Stage.JUST_CREATED, inputs, inputs, baseline, node);
    }

    private static DesiredState ofCreate(
            Identity identity,
            Stage stage,
            Props<VmArgs> inputs,
            Props<VmArgs> previous,
            VmConfig baseline,
            String node) {
        VmMemory memory = VmMemory.meeting(baseline, Sources.atCreate(inputs.value(), baseline));
        return new DesiredState(
                identity,
                stage,
                inputs,
                VmSettings.declared(inputs),
                previous,
                VmSettings.declared(previous),
                memory,
                unknowns(inputs),
                node,
                new Untouched(baseline.bootOrder(), baseline.isOn("protection"), List.of()));
    }

    public static DesiredState ofEdit(Identity identity, Edit<VmArgs, VmState> edit, LiveVm live) {
        VmMemory memory = edit.old().outputs().value().memory().withDisks(DiskTracker.since(edit.old(), live));
        Declared declared = VmSettings.declared(edit.inputs());
        VmMemory.Unfinished unfinished = memory.unfinished();
        Stage stage = unfinished == null ? Stage.COMPLETE : unfinished.birth() ? Stage.JUST_CREATED : Stage.UNFINISHED;
        Props<VmArgs> previous = edit.old().inputs();
        Declared owned = (previous.has(IMPORTED) ? Declared.NOTHING : VmSettings.declared(previous))
                .owning(VmSettings.CATALOG, unfinished == null ? List.of() : unfinished.owned());
        List<PropertyPath> frozen = new ArrayList<>(unknowns(edit.inputs()));
        if (!stage.isCreate()) {
            frozen.addAll(edit.ignored());
        }
        // Only an edit migrates: a VM that HA or an administrator has moved stays where it is.
        String node = edit.inputs().value().node();
        boolean moves =
                stage.isCreate() || !Objects.equals(node, previous.value().node());
        if (node == null && unfinished != null) {
            node = unfinished.node();
        }
        VmConfig last = new VmConfig(memory.config());
        Untouched untouched = new Untouched(
                stage.isCreate()
                        ? new VmConfig(memory.baseline()).bootOrder()
                        : ReturningDisks.bootOrder(memory.knownDisks(), declared, live.config()),
                live.config().isOn("protection")
                        || last.isOn("protection")
                        || (unfinished != null && unfinished.wasProtected()),
                unfinished == null ? List.of() : unfinished.emptied());
        return new DesiredState(
                identity,
                stage,
                edit.inputs(),
                declared,
                previous,
                owned,
                memory.rebasedOn(live),
                frozen,
                moves ? node : null,
                untouched);
    }

    /** With the disks followed to where they are in a new read of the VM. */
    public DesiredState seeing(LiveVm vm) {
        VmMemory now = memory.withDisks(DiskTracker.follow(memory.knownDisks(), previous, declared, vm));
        return new DesiredState(identity, stage, inputs, declared, previous, owned, now, frozen, node, untouched);
    }

    public DesiredState resumed() {
        return new DesiredState(
                identity, Stage.RESUMED, inputs, declared, previous, owned, memory, frozen, node, untouched);
    }

    /** With what this run has found out about the guest and its seed. */
    public DesiredState withSeed(@Nullable SeedMemory seed) {
        return new DesiredState(
                identity, stage, inputs, declared, previous, owned, memory.withSeed(seed), frozen, node, untouched);
    }

    public DesiredState afterEjecting(String slot) {
        List<String> slots = Stream.concat(untouched.seedSlots.stream(), Stream.of(slot))
                .distinct()
                .toList();
        return new DesiredState(
                identity,
                stage,
                inputs,
                declared,
                previous,
                owned,
                memory,
                frozen,
                node,
                new Untouched(untouched.bootOrder, untouched.isProtected, slots));
    }

    /** What the next run must know if this one fails. */
    public VmMemory.Unfinished unfinished() {
        List<String> paths = Stream.concat(owned.paths().stream(), declared.paths().stream())
                .distinct()
                .toList();
        return new VmMemory.Unfinished(
                stage.isCreate(), paths, untouched.seedSlots, untouched.isProtected, stage.isCreate() ? node : null);
    }

    /** The unknown values. A list with one in it is unknown as a whole. */
    public static List<PropertyPath> unknowns(Props<VmArgs> inputs) {
        return unknowns(inputs.tree(), PropertyPath.ROOT).toList();
    }

    private static Stream<PropertyPath> unknowns(Value value, PropertyPath path) {
        if (!value.hasUnknown()) {
            return Stream.empty();
        }
        return value instanceof Value.Fields object
                ? object.fields().entrySet().stream()
                        .flatMap(entry -> unknowns(entry.getValue(), path.child(entry.getKey())))
                : Stream.of(path);
    }

    public VmArgs args() {
        return inputs.value();
    }

    public VmConfig baseline() {
        return new VmConfig(memory.baseline());
    }

    public boolean isFrozen(PropertyPath path) {
        return frozen.stream().anyMatch(above -> above.covers(path));
    }

    /** The slots under {@code removeDevices}. */
    public List<String> removals() {
        List<String> slots = args().removeDevices();
        return slots == null || isFrozen(PropertyPath.of("removeDevices"))
                ? List.of()
                : slots.stream()
                        .map(slot -> slot.strip().toLowerCase(Locale.ROOT))
                        .toList();
    }

    /** Whether the program's value at the path is new in this run. */
    public boolean isEdited(PropertyPath path) {
        return !Objects.equals(inputs.at(path), previous.at(path));
    }
}
