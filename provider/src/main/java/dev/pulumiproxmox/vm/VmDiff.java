package dev.pulumiproxmox.vm;

import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Changes;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.Holders;
import dev.pulumiproxmox.vm.agent.GuestAddresses;
import dev.pulumiproxmox.vm.agent.GuestWait;
import dev.pulumiproxmox.vm.args.Disk;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.HostDevices;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.config.VmSettings;
import dev.pulumiproxmox.vm.plan.ClusterFacts;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.plan.Planner;
import dev.pulumiproxmox.vm.plan.Sources;
import dev.pulumiproxmox.vm.plan.Stage;
import dev.pulumiproxmox.vm.seed.SeedPlanner;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares a program with the VM as state remembers it. */
final class VmDiff {
    private static final PropertyPath VM_ID = PropertyPath.of("vmId");
    private static final PropertyPath WAIT_FOR = PropertyPath.of("waitFor");

    private VmDiff() {}

    static Changes between(Edit<VmArgs, VmState> edit, Call call) {
        VmState state = edit.old().outputs().value();
        LiveVm vm = state.recall();
        DesiredState desired = DesiredState.ofEdit(DesiredState.Identity.of(call), edit, vm);
        Plan plan = Planner.plan(desired, vm, ClusterFacts.offline(state.memory()), SeedPlanner::new);

        Set<PropertyPath> updates = new HashSet<>(plan.changes());
        if (state.memory().isBeingCreated()) {
            // What a failed create has not set yet is no change, and must not make replaceOnChanges destroy the VM.
            updates.removeIf(path -> !desired.isEdited(path));
        }
        DesiredState.unknowns(edit.inputs()).stream()
                .filter(path -> !Sources.isNewToImport(desired, path))
                .forEach(updates::add);
        if (desired.stage() != Stage.COMPLETE && updates.isEmpty()) {
            updates.add(PropertyPath.of("status"));
        }
        GuestAddresses addresses =
                new GuestAddresses(state.ipv4Addresses(), state.ipv6Addresses(), state.ipv4Address());
        if (desired.isEdited(WAIT_FOR) && vm.running() && !addresses.satisfy(GuestWait.effective(desired.args()))) {
            updates.add(WAIT_FOR);
        }
        if (updates.isEmpty()) {
            // No Update will follow to say them.
            plan.warnings().forEach(warning -> call.warn(warning.message()));
        }
        if (!call.isDeclared()) {
            warnOfEarlyDestroy(edit, call);
        }
        Integer vmId = desired.args().vmId();
        // Before it deletes a dependency, the engine asks with unknown inputs and no check whether the VM must go
        // too. Then the id may well stay, and if it does not, the diff that follows the check replaces the VM.
        boolean replaces = vmId != null ? vmId != vm.id() : edit.inputs().isUnknown(VM_ID) && call.isDeclared();
        return new Changes(updates, replaces ? Set.of(VM_ID) : Set.of(), collides(desired, vm));
    }

    /** The engine asks about an unchecked, unknown source only when it is about to delete that source before its successor. */
    private static void warnOfEarlyDestroy(Edit<VmArgs, VmState> edit, Call call) {
        if (edit.inputs().isUnknown(PropertyPath.of("cloneFrom"))) {
            call.warn(
                    "The source of this clone is destroyed before its successor is made, as it is when it has a fixed vmId. Pulumi first destroys "
                            + "every VM that lists cloneFrom in replaceOnChanges, all at once. To rebuild them one at a time, give the new template another vmId or none.");
        }
    }

    /** Whether a successor could not exist beside the VM. */
    private static boolean collides(DesiredState desired, LiveVm vm) {
        VmConfig wanted = VmSettings.devicesOnly(desired.declared()).only(key -> !Slots.isDrive(key));
        Set<String> written = Stream.of(vm.config(), vm.current())
                .flatMap(config -> config.drives().stream())
                .filter(drive -> Holders.isWritable(drive.options()))
                .map(Drive::file)
                .collect(Collectors.toSet());
        boolean sameVolume =
                Objects.requireNonNullElse(desired.args().disks(), Map.<String, Disk>of()).values().stream()
                        .anyMatch(disk -> written.contains(disk.volume())
                                && !Boolean.TRUE.equals(disk.multiAttach())
                                && !Boolean.TRUE.equals(disk.readOnly()));
        return Objects.equals(desired.args().vmId(), vm.id())
                || sameVolume
                || !Collections.disjoint(
                        wanted.macAddresses().values(),
                        vm.config().macAddresses().values())
                || !Collections.disjoint(HostDevices.claimedBy(wanted), HostDevices.claimedBy(vm.config()))
                || !Collections.disjoint(
                        GuestAddresses.declared(desired.args()).all(),
                        GuestAddresses.declared(desired.previous().value()).all());
    }
}
