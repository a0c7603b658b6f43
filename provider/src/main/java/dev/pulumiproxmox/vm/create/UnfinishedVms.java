package dev.pulumiproxmox.vm.create;

import dev.pulumiproxmox.guest.Marker;
import dev.pulumiproxmox.guest.Predecessors;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.vm.apply.VmOperation;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the VM that a killed run has left unfinished. */
public final class UnfinishedVms {
    private @Nullable Map<String, List<Integer>> idsByName;

    /** Only VMs of the right name are read, since no list shows descriptions. */
    Optional<LiveVm> find(VmOperation operation, Predecessors<VmState> known, String name, @Nullable Integer vmId) {
        Call call = operation.call();
        List<Integer> candidates = listByName(operation).getOrDefault(name, List.of());
        Map<Integer, Listed.Vm> listed = operation.cluster().vms().get(operation.context());
        Stream<Integer> declared = Stream.ofNullable(vmId).filter(listed::containsKey);
        List<LiveVm> marked = Stream.concat(declared, candidates.stream())
                .distinct()
                .flatMap(id -> operation.reader().find(id).stream())
                .filter(vm -> isUnfinished(known, vm))
                .toList();
        Optional<LiveVm> ours =
                marked.stream().filter(vm -> isBegunBy(call, vm)).findFirst();
        Problems problems = new Problems();
        ours.ifPresent(vm -> refuseTwin(vm.id(), vmId, problems));
        problems.throwIfErrors();
        if (ours.isEmpty()) {
            marked.forEach(vm -> call.warn(
                    ("VM %d has this name and is marked as unfinished, but by another stack or an earlier version of the provider, "
                                    + "so it is left alone. If no stack holds it, delete it in Proxmox.")
                            .formatted(vm.id())));
        }
        return ours;
    }

    /** Foresees what {@link #find} will return or refuse, from the list that a preview shares. */
    public static Optional<LiveVm> preview(
            VmOperation operation,
            Predecessors<VmState> known,
            String name,
            @Nullable Integer vmId,
            Problems problems) {
        Optional<LiveVm> ours = operation.cluster().vms().get(operation.context()).values().stream()
                // A VM that was made seconds ago is listed without its name.
                .filter(listed -> name.equals(Objects.requireNonNullElse(listed.name(), name)))
                .flatMap(listed -> operation.reader().find(listed.id()).stream())
                .filter(vm -> isUnfinished(known, vm) && isBegunBy(operation.call(), vm))
                .findFirst();
        ours.ifPresent(vm -> refuseTwin(vm.id(), vmId, problems));
        return ours;
    }

    private static void refuseTwin(int begun, @Nullable Integer vmId, Problems problems) {
        if (vmId == null || vmId == begun) return;
        problems.error(
                PropertyPath.of("vmId"),
                "a run that was killed has made this resource as VM %d, so VM %d would be its twin"
                        .formatted(begun, vmId),
                ("Finish it with vmId: %d, and change the id in a later run. Or delete that VM in Proxmox. "
                                + "If it is the one that --replace is to replace, add --refresh")
                        .formatted(begun));
    }

    /** State format 1 made a marker of the URN alone. */
    public static boolean isBegunBy(Call call, LiveVm vm) {
        return vm.config().hasMarker(DesiredState.Identity.of(call).marker())
                || vm.config().hasMarker(Marker.of(call.urn()));
    }

    /** Taken once, before this run makes any VM. A clone shows neither name nor marker until its first disk is copied. */
    private synchronized Map<String, List<Integer>> listByName(VmOperation operation) {
        if (idsByName == null) {
            Cluster cluster = operation.cluster();
            List<String> nodes = operation.reader().awaitOwnCreates();
            Map<Integer, String> names = new TreeMap<>();
            // The cluster's names lag, but must do for a node that is down, and for
            // a VM that is in neither list as it migrates.
            cluster.vms()
                    .fresh(operation.context())
                    .values()
                    .forEach(vm -> names.put(vm.id(), Objects.requireNonNullElse(vm.name(), "")));
            nodes.forEach(node -> cluster.vmsOn(node)
                    .fresh(operation.context())
                    .values()
                    .forEach(vm -> names.put(vm.id(), vm.name())));
            idsByName = names.keySet().stream().collect(Collectors.groupingBy(names::get));
        }
        return idsByName;
    }

    /** If state holds the VM, its marker is only late. */
    private static boolean isUnfinished(Predecessors<VmState> known, LiveVm vm) {
        return vm.config().hasMarker(Marker::showsCreate)
                && known.withId(vm.id()).filter(state -> state.isMachine(vm)).isEmpty();
    }
}
