package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.guest.config.Marker;
import dev.pulumiproxmox.guest.plan.DesiredGuest;
import dev.pulumiproxmox.guest.plan.DiskTracker;
import dev.pulumiproxmox.guest.plan.EditScope;
import dev.pulumiproxmox.guest.plan.Stage;
import dev.pulumiproxmox.guest.state.Unfinished;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.storage.FileNames;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.config.VmSettings;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.state.VmMemory;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a VM should become, and what is known of its past. */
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
        Untouched untouched)
        implements DesiredGuest {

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
                    Marker.of(GuestKind.VM, call),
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
                DesiredGuest.unknowns(inputs),
                node,
                new Untouched(baseline.bootOrder(), baseline.isOn("protection"), List.of()));
    }

    public static DesiredState ofEdit(Identity identity, Edit<VmArgs, VmState> edit, LiveVm live) {
        VmMemory memory = edit.old()
                .outputs()
                .value()
                .memory()
                .withDisks(DiskTracker.since(
                        edit.old(), VmSettings.declared(edit.old().inputs()), live));
        Declared declared = VmSettings.declared(edit.inputs());
        Unfinished unfinished = memory.unfinished();
        Props<VmArgs> previous = edit.old().inputs();
        EditScope scope = EditScope.of(edit, memory, VmSettings.declared(previous), VmSettings.CATALOG);
        Stage stage = scope.stage();
        VmConfig last = new VmConfig(memory.config());
        Untouched untouched = new Untouched(
                stage.isCreate()
                        ? new VmConfig(memory.baseline()).bootOrder()
                        : BootOrderPlanner.withReturningDisks(memory.knownDisks(), declared, live.config()),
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
                scope.owned(),
                memory.rebasedOn(live),
                scope.frozen(),
                scope.node(),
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
    public Unfinished unfinished() {

        return new Unfinished(
                stage.isCreate(),
                ownedPaths(),
                untouched.seedSlots,
                untouched.isProtected,
                stage.isCreate() ? node : null);
    }

    @Override
    public VmArgs args() {
        return inputs.value();
    }

    @Override
    public VmConfig baseline() {
        return new VmConfig(memory.baseline());
    }
}
