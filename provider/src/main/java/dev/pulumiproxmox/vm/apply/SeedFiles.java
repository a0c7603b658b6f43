package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.pve.Holders;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.storage.FileCopy;
import dev.pulumiproxmox.storage.FileNames;
import dev.pulumiproxmox.storage.LeftoverFiles;
import dev.pulumiproxmox.vm.args.Delivery;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.state.VmMemory;
import dev.pulumiproxmox.vm.step.Write;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Clears away the seeds that a resource built and no guest holds. What has to stay is recorded, for a later run. */
public final class SeedFiles {
    /** Far more than a seed needs, and far less than a disk for data has. */
    private static final long LARGEST_SEED_DISK = 64 << 20;

    private final Gate gate;
    private final VmMemory memory;
    private final int vmId;
    private final Set<FileCopy> met = new LinkedHashSet<>();
    private final Set<String> deleted = new HashSet<>();
    private final Set<String> seedDisks = new HashSet<>();

    /** The ids of the files and detached disks that were a seed of this VM, and are not known to be gone. */
    private final Set<String> oldSeeds = new TreeSet<>();

    private boolean cleared;
    private @Nullable String lastNode;

    public SeedFiles(Gate gate, VmMemory memory, int vmId) {
        this.gate = gate;
        this.memory = memory;
        this.vmId = vmId;
        oldSeeds.addAll(Objects.requireNonNullElse(memory.oldSeeds(), List.of()));
    }

    /** Notes the ISOs that the VM had when it was last seen. */
    void remember(String node) {
        noticeFiles(memory.recall(vmId, node, false));
    }

    void notice(LiveVm vm) {
        noticeFiles(vm);
        if (lastNode != null && !lastNode.equals(vm.node())) {
            // A migration may give a seed disk's name to another volume, so the name alone no longer proves a seed.
            oldSeeds.addAll(seedDisks);
            seedDisks.clear();
        }
        lastNode = vm.node();
        for (Drive drive : vm.config().drives()) {
            if (drive.isSeedDisk()) {
                seedDisks.add(drive.file());
            } else if (!drive.isCdrom()) {
                // Proxmox gives the name of a deleted disk to the next one.
                seedDisks.remove(drive.file());
                oldSeeds.remove(drive.file());
            }
        }
    }

    private void noticeFiles(LiveVm vm) {
        Stream.of(vm.config(), vm.current())
                .flatMap(config -> config.drives().stream())
                .forEach(drive -> drive.volume().ifPresent(file -> notice(vm.node(), file)));
    }

    void notice(String node, VolumeId file) {
        if (isNamedForThisVm(file)) {
            met.add(new FileCopy(node, file, gate.isShared(node, file)));
        }
    }

    /** @param sweep whether to search the storages for what earlier runs have left too */
    LiveVm clear(LiveVm vm, boolean sweep, VmOperation operation) {
        List<Drive> detached = vm.config().unusedDrives().stream()
                .filter(drive -> seedDisks.contains(drive.file()) || isOldSeedDisk(vm, drive))
                .toList();
        Set<String> left = new TreeSet<>();
        for (FileCopy copy : copies(sweep)) {
            boolean seenHere = copy.shared() || copy.node().equals(vm.node());
            // A drive whose removal is pending lets go at the next start.
            boolean stays = (seenHere && vm.holds(copy.file())) || !delete(copy);
            if (stays && !(seenHere && vm.config().holds(copy.file())))
                left.add(copy.file().toString());
        }
        List<Drive> free = deletable(vm, detached);
        detached.stream().filter(drive -> !free.contains(drive)).forEach(drive -> left.add(drive.file()));
        if (!free.isEmpty()) {
            operation.write(
                    vm, new Write(Map.of(), free.stream().map(Drive::slot).toList(), false));
        }
        oldSeeds.clear();
        oldSeeds.addAll(left);
        cleared = true;
        return free.isEmpty() ? vm : operation.reader().reread(vm);
    }

    /** What state must record, also after a failure. */
    @Nullable
    List<String> oldSeeds(LiveVm vm) {
        if (cleared) return List.copyOf(oldSeeds);
        if (memory.oldSeeds() == null) return null;
        Set<String> all = new TreeSet<>(oldSeeds);
        met.forEach(copy -> all.add(copy.file().toString()));
        vm.config().unusedDrives().stream()
                .map(Drive::file)
                .filter(seedDisks::contains)
                .forEach(all::add);
        return List.copyOf(all);
    }

    /** Deletes the files that the VM no longer needs, should its destroy fail. */
    void clearBeforeDestroy(LiveVm vm, boolean sweep) {
        for (FileCopy copy : copies(sweep)) {
            if (!vm.holds(copy.file())
                    && !(copy.file().content().equals("iso")
                            && inSnapshots().contains(copy.file().toString()))) {
                delete(copy);
            }
        }
    }

    void clearAfterDestroy(boolean sweep) {
        copies(sweep).forEach(this::delete);
    }

    /** For a refresh that finds the VM gone. It may not write, and state is about to forget the files. */
    public void warnOfLeftovers() {
        boolean hadIso = memory.seed() != null && memory.seed().delivery() == Delivery.CDROM;
        if (!hadIso && oldSeeds.isEmpty()) return;
        new VmConfig(memory.config())
                .drives().stream()
                        .filter(drive ->
                                drive.volume().filter(this::isNamedForThisVm).isPresent())
                        .forEach(drive -> oldSeeds.add(drive.file()));
        for (FileCopy copy : copies(true)) {
            gate.call()
                    .warn(
                            "VM %d is gone, but its seed %s is still on node %s. Unless the VM is created again, delete that file."
                                    .formatted(vmId, copy.file(), copy.node()));
        }
    }

    private Set<String> inSnapshots() {
        return gate.cluster().holders().inSnapshots(gate.context(), vmId).stream()
                .map(Holders.Hold::volume)
                .collect(Collectors.toSet());
    }

    private boolean isOldSeedDisk(LiveVm vm, Drive unused) {
        return oldSeeds.contains(unused.file())
                && gate.cluster()
                        .files()
                        .list(vm.node(), unused.storage().orElseThrow(), "images")
                        .ifAllowed(gate.context())
                        .map(sizes -> sizes.get(unused.volume().orElseThrow()))
                        .filter(size -> size <= LARGEST_SEED_DISK)
                        .isPresent();
    }

    /** A seed disk is detached when a snapshot holds it, or when a running VM had yet to plug it in. */
    private List<Drive> deletable(LiveVm vm, List<Drive> detached) {
        if (detached.isEmpty()) return detached;
        Set<String> held = inSnapshots();
        List<Drive> free =
                detached.stream().filter(drive -> !held.contains(drive.file())).toList();
        if (!free.isEmpty() && vm.config().isOn("protection")) {
            // Lifting it here could leave it lifted: after a kill, nothing would show that this disk was a seed.
            gate.context()
                    .warn("VM %d is protected, so its old seed disk stays as %s. Delete it in Proxmox."
                            .formatted(vm.id(), free.stream().map(Drive::slot).collect(Collectors.joining(", "))));
            return List.of();
        }
        return free;
    }

    private boolean delete(FileCopy copy) {
        if (deleted.contains(copy.object())) return true;
        boolean gone = new LeftoverFiles(gate).delete(copy);
        if (gone) deleted.add(copy.object());
        return gone;
    }

    private Set<FileCopy> copies(boolean sweep) {
        Set<FileCopy> copies = new LinkedHashSet<>(met);
        // State of format 1 does not tell which old seeds are left.
        if (sweep || !oldSeeds.isEmpty() || memory.oldSeeds() == null) {
            String owner = FileNames.owner(gate.call()).orElse("");
            Set<String> owners = knownOwners(owner);
            new LeftoverFiles(gate)
                            .find(List.of("iso", "import"), file -> FileNames.parseSeed(file.name())
                                    .filter(name -> FileNames.provesOwner(file.name(), owner)
                                            || oldSeeds.contains(file.toString())
                                            || (name.vmId() == vmId && owners.contains(name.owner())))
                                    .isPresent())
                            .stream()
                            .filter(copy -> isNamedForThisVm(copy.file()) || !isHeldByItsOwnVm(copy))
                            .forEach(copies::add);
        }
        return copies;
    }

    /** The hashes under which this VM's seeds were stored. They change with a rename and with a provider upgrade. */
    private Set<String> knownOwners(String current) {
        Set<String> owners = new HashSet<>(Set.of(current));
        Stream.concat(oldSeeds.stream(), met.stream().map(copy -> copy.file().name()))
                .forEach(file -> FileNames.parseSeed(file).ifPresent(name -> owners.add(name.owner())));
        if (memory.oldSeeds() == null) owners.add(FileNames.urnHash(gate.call().urn()));
        return owners;
    }

    /** In a replacement, each of the resource's two VMs clears its own seeds. */
    private boolean isHeldByItsOwnVm(FileCopy copy) {
        int itsVm = FileNames.parseSeed(copy.file().name()).orElseThrow().vmId();
        return gate.holdersOf(copy.node(), copy.file()).stream()
                .anyMatch(hold -> hold.guest().id() == itsVm);
    }

    private boolean isNamedForThisVm(VolumeId file) {
        return FileNames.parseSeed(file.name())
                .filter(name -> name.vmId() == vmId)
                .isPresent();
    }
}
