package dev.pulumiproxmox.vm;

import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Changes;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.Declared;
import dev.pulumiproxmox.vm.config.HostDevices;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.OptionSyntax;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.guest.GuestAddresses;
import dev.pulumiproxmox.vm.guest.GuestWait;
import dev.pulumiproxmox.vm.plan.Goal;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.plan.Planner;
import dev.pulumiproxmox.vm.plan.Site;
import dev.pulumiproxmox.vm.plan.Sources;
import dev.pulumiproxmox.vm.plan.Stage;
import dev.pulumiproxmox.vm.plan.VolumeWish;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
        Goal goal = Goal.ofEdit(Goal.Identity.of(call), edit, vm);
        Plan plan = Planner.plan(goal, vm, Site.offline(state.memory()));

        Set<PropertyPath> updates = new HashSet<>(plan.changes());
        Goal.unknowns(edit.inputs()).stream()
                .filter(path -> !Sources.isNewToImport(goal, path))
                .forEach(updates::add);
        if (goal.stage() != Stage.SETTLED && updates.isEmpty()) {
            updates.add(PropertyPath.of("status"));
        }
        GuestAddresses addresses =
                new GuestAddresses(state.ipv4Addresses(), state.ipv6Addresses(), state.ipv4Address());
        if (goal.isEdited(WAIT_FOR) && vm.running() && !addresses.satisfy(GuestWait.effective(goal.args()))) {
            updates.add(WAIT_FOR);
        }
        if (updates.isEmpty()) {
            // No Update will follow to say them.
            plan.problems().warnings().forEach(warning -> call.warn(warning.message()));
        }
        Integer vmId = goal.args().vmId();
        boolean replaces = vmId != null && vmId != vm.id();
        return new Changes(updates, replaces ? Set.of(VM_ID) : Set.of(), collides(goal, vm));
    }

    /** Whether a successor could not exist beside the VM. */
    private static boolean collides(Goal goal, LiveVm vm) {
        VmConfig wanted = declaredOnly(goal.declared());
        for (String slot : goal.declared().devices().keySet()) {
            wanted = wanted.with(
                    slot,
                    Optional.ofNullable(VolumeWish.at(goal.inputs(), PropertyPath.of("disks", slot))
                                    .volume())
                            .orElse(wanted.get(slot)));
        }
        return Objects.equals(goal.args().vmId(), vm.id())
                || !Collections.disjoint(
                        wanted.macAddresses().values(),
                        vm.config().macAddresses().values())
                || !Collections.disjoint(HostDevices.claimedBy(wanted), HostDevices.claimedBy(vm.config()))
                || !Collections.disjoint(
                        staticAddresses(goal.args()),
                        staticAddresses(goal.previous().value()));
    }

    private static VmConfig declaredOnly(Declared declared) {
        Map<String, Map<String, String>> options = new HashMap<>();
        declared.wishes().forEach((address, wish) -> {
            if (wish.text() != null && declared.devices().containsKey(address.key())) {
                options.computeIfAbsent(address.key(), key -> new LinkedHashMap<>())
                        .put(address.option(), wish.text());
            }
        });
        return new VmConfig(options.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> OptionSyntax.print(entry.getKey(), entry.getValue()))));
    }

    private static List<String> staticAddresses(VmArgs args) {
        GuestAddresses declared = GuestAddresses.declared(args);
        return Stream.of(declared.ipv4(), declared.ipv6())
                .flatMap(bySlot -> bySlot.values().stream())
                .flatMap(List::stream)
                .toList();
    }
}
