package dev.pulumiproxmox.e2e.lives;

import static dev.pulumiproxmox.e2e.lives.BrokenRule.require;

import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.vm.Inventory;
import dev.pulumiproxmox.simulator.vm.Inventory.Use;
import dev.pulumiproxmox.simulator.vm.Inventory.VmRow;
import dev.pulumiproxmox.simulator.vm.Inventory.VolumeRow;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Looks at the whole cluster after each write of a run, and holds what has changed to the rules that never lapse. */
final class Watcher {
    static final long GIBIBYTE = 1L << 30;

    private final Simulator simulator;

    /** The stack that made each VM, by its UUID, and each file, by its data. What was made by hand has none. */
    private final Map<String, Optional<ManagedStack>> makers = new HashMap<>();

    /** A VM's name and a volume, for each disk that has ever said {@code multiAttach}. */
    private final Set<List<String>> multiAttached = new HashSet<>();

    private Optional<ManagedStack> running = Optional.empty();
    private Set<String> spared = Set.of();
    private Inventory last;
    private Optional<BrokenRule> broken = Optional.empty();

    Watcher(Simulator simulator) {
        this.simulator = simulator;
        last = simulator.inventory();
        simulator.requests().listen(request -> {
            if (request.isWrite()) {
                look();
            }
        });
    }

    /** Runs an operation of a stack under watch. */
    Run during(ManagedStack stack, Supplier<Run> operation) {
        synchronized (this) {
            look();
            running = Optional.of(stack);
            spared = last.guests().stream()
                    .filter(vm -> !isOf(stack, vm) || !stack.givesUp(vm))
                    .map(Watcher::uuid)
                    .collect(Collectors.toSet());
            stack.guests()
                    .map(stack::properties)
                    .filter(vm -> vm.at("/disks/scsi2/multiAttach").asBoolean())
                    .forEach(vm -> multiAttached.add(List.of(
                            vm.path("name").asText(),
                            vm.at("/disks/scsi2/volume").asText())));
        }
        Run run = operation.get();
        // A task that the run began goes on without it.
        simulator.skip(Duration.ofSeconds(1));
        synchronized (this) {
            look();
            running = Optional.empty();
        }
        return run;
    }

    synchronized void requireNoRuleBroken() {
        if (broken.isPresent()) {
            throw broken.get();
        }
    }

    synchronized Inventory look() {
        Inventory now = simulator.inventory();
        now.guests().forEach(vm -> makers.putIfAbsent(uuid(vm), running));
        now.volumes().forEach(row -> makers.putIfAbsent(row.volume().dataId(), running));
        try {
            if (running.isPresent() && broken.isEmpty()) {
                judge(running.get(), now);
            }
        } catch (BrokenRule rule) {
            broken = Optional.of(rule);
        }
        last = now;
        return now;
    }

    synchronized boolean isOf(ManagedStack stack, VmRow vm) {
        return madeBy(stack, uuid(vm));
    }

    synchronized List<VmRow> vmsOf(ManagedStack stack) {
        return last.guests().stream().filter(vm -> isOf(stack, vm)).toList();
    }

    synchronized List<VmRow> vmsMadeByHand() {
        return last.guests().stream()
                .filter(vm -> makers.get(uuid(vm)).isEmpty())
                .toList();
    }

    /** Empty while Proxmox is still making the guest. A container has no UUID, so the simulator's identity stands for one. */
    static String uuid(VmRow vm) {
        if (vm.kind() == GuestKind.CONTAINER) {
            return "create".equals(vm.config().get("lock")) ? "" : vm.identity();
        }
        String smbios = vm.config().containsKey("lock") && vm.uses().isEmpty()
                ? ""
                : vm.config().getOrDefault("smbios1", "");
        int start = smbios.indexOf("uuid=");
        return start < 0 ? "" : smbios.substring(start + 5, start + 41);
    }

    private void judge(ManagedStack stack, Inventory now) {
        Set<String> vms = now.guests().stream().map(Watcher::uuid).collect(Collectors.toSet());
        Set<String> data =
                now.volumes().stream().map(row -> row.volume().dataId()).collect(Collectors.toSet());
        for (VmRow vm : last.guests()) {
            if (!vms.contains(uuid(vm))) {
                require(uuid(vm).isEmpty() || !spared.contains(uuid(vm)), "a VM was destroyed unasked", vm.id());
                continue;
            }
            vm.uses().stream()
                    .flatMap(use -> use.volume().stream())
                    .filter(volume -> volume.size() >= GIBIBYTE)
                    .forEach(disk ->
                            require(data.contains(disk.dataId()), "a disk was lost", disk.id() + " of VM " + vm.id()));
        }
        last.volumes().stream()
                .map(VolumeRow::volume)
                .filter(volume -> !volume.name().isImage() && !data.contains(volume.dataId()))
                .forEach(file -> require(
                        madeBy(stack, file.dataId()), "a file of someone else was deleted or overwritten", file.id()));
        requireNoNew("a VM names a volume that is gone", Watcher::missingVolumes, now);
        requireNoNew("two running VMs write one volume", this::sharedWrites, now);
    }

    private void requireNoNew(String rule, Function<Inventory, Set<String>> faults, Inventory now) {
        Set<String> found = faults.apply(now);
        if (!found.isEmpty()) {
            found.removeAll(faults.apply(last));
            require(found.isEmpty(), rule, found);
        }
    }

    /** Proxmox makes its own cloud-init volume anew when a VM starts without it. */
    private static Set<String> missingVolumes(Inventory cluster) {
        return cluster.guests().stream()
                .flatMap(vm -> vm.uses().stream()
                        .filter(use -> use.volume().isEmpty() && !use.drive().isCloudInit())
                        .map(use -> "VM %d, %s: %s"
                                .formatted(vm.id(), use.section(), use.drive().file())))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private Set<String> sharedWrites(Inventory cluster) {
        Map<String, Set<Integer>> writers = new HashMap<>();
        Set<String> found = new TreeSet<>();
        for (VmRow vm : cluster.guests()) {
            for (Use use : vm.uses()) {
                String file = use.drive().file();
                if (vm.running()
                        && use.isAttached()
                        && !use.drive().isCdrom()
                        && use.volume().isPresent()
                        && !multiAttached.contains(List.of(vm.config().getOrDefault("name", ""), file))) {
                    Set<Integer> all =
                            writers.computeIfAbsent(use.volume().get().dataId(), data -> new TreeSet<>());
                    if (all.add(vm.id()) && all.size() > 1) {
                        found.add(file + " by " + all);
                    }
                }
            }
        }
        return found;
    }

    private boolean madeBy(ManagedStack stack, String thing) {
        return !thing.isEmpty() && makers.get(thing).equals(Optional.of(stack));
    }
}
