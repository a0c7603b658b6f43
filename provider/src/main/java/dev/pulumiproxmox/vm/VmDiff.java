package dev.pulumiproxmox.vm;

import dev.pulumiproxmox.guest.GuestDiff;
import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.guest.plan.DesiredGuest;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Changes;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.vm.agent.GuestWait;
import dev.pulumiproxmox.vm.agent.SeedAddresses;
import dev.pulumiproxmox.vm.args.VmArgs;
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
import dev.pulumiproxmox.vm.seed.SeedPlanner;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

/** Compares a program with the VM as state remembers it. */
final class VmDiff {
    private static final PropertyPath WAIT_FOR = PropertyPath.of("waitFor");

    private VmDiff() {}

    static Changes between(Edit<VmArgs, VmState> edit, Call call) {
        VmState state = edit.old().outputs().value();
        LiveVm vm = state.recall();
        DesiredState desired = DesiredState.ofEdit(DesiredState.Identity.of(call), edit, vm);
        Plan plan = Planner.plan(desired, vm, ClusterFacts.offline(state.memory()), SeedPlanner::new);

        Set<PropertyPath> other = new HashSet<>(DesiredGuest.unknowns(edit.inputs()));
        other.removeIf(path -> Sources.isNewToImport(desired, path));
        GuestAddresses addresses =
                new GuestAddresses(state.ipv4Addresses(), state.ipv6Addresses(), state.ipv4Address());
        if (desired.isEdited(WAIT_FOR) && vm.running() && !addresses.satisfy(GuestWait.effective(desired.args()))) {
            other.add(WAIT_FOR);
        }
        return GuestDiff.of(desired, vm, plan, other, collides(desired, vm), call);
    }

    /** Whether a successor would have the VM's MAC, host device or address. */
    private static boolean collides(DesiredState desired, LiveVm vm) {
        VmConfig wanted = VmSettings.devicesOnly(desired.declared()).only(key -> !Slots.isDrive(key));
        return !Collections.disjoint(
                        wanted.macAddresses().values(),
                        vm.config().macAddresses().values())
                || !Collections.disjoint(HostDevices.claimedBy(wanted), HostDevices.claimedBy(vm.config()))
                || !Collections.disjoint(
                        SeedAddresses.of(desired.args()).all(),
                        SeedAddresses.of(desired.previous().value()).all());
    }
}
