package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.storage.FileNames;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.plan.SeedDrive;
import dev.pulumiproxmox.vm.plan.Step;
import dev.pulumiproxmox.vm.state.VmMemory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Clears away the seeds that a resource built and no VM holds. A file goes only after every drive has let go of it. */
final class SeedFiles {
    private record Copy(String node, VolumeId file) {}

    private final VmReader reader;
    private final String urn;
    private final int vmId;
    private final Set<Copy> met = new LinkedHashSet<>();
    private final Set<String> seedVolumes = new HashSet<>();

    SeedFiles(VmReader reader, String urn, int vmId) {
        this.reader = reader;
        this.urn = urn;
        this.vmId = vmId;
    }

    /** Files are known by their names. A disk's name may have been given to another since, so only a look counts for those. */
    void remember(VmMemory memory, String node) {
        new VmConfig(memory.config()).drives().forEach(drive -> drive.volume().ifPresent(file -> notice(node, file)));
    }

    void notice(LiveVm vm) {
        for (Drive drive : vm.config().drives()) {
            drive.volume().ifPresent(file -> notice(vm.node(), file));
            if (SeedDrive.isDiskSeed(drive)) {
                seedVolumes.add(drive.file());
            } else {
                seedVolumes.remove(drive.file());
            }
        }
    }

    void notice(String node, VolumeId file) {
        if (FileNames.parseSeed(file.name()).filter(name -> name.vmId() == vmId).isPresent()) {
            met.add(new Copy(node, file));
        }
    }

    /** @param sweep whether to search the storages for what earlier runs have left too */
    LiveVm clear(LiveVm vm, boolean sweep, StepRunner runner) {
        clearFiles(vm, sweep);
        // Proxmox detaches a seed disk that a running VM had yet to plug in, though it was told to destroy it.
        List<String> detached = vm.config().unusedDrives().stream()
                .filter(drive -> seedVolumes.contains(drive.file()))
                .map(Drive::slot)
                .toList();
        if (detached.isEmpty() || vm.config().hasSnapshots()) {
            return vm;
        } else if (vm.config().isOn("protection")) {
            // Lifting it here could leave it lifted: after a kill, nothing would show that this disk was a seed.
            reader.watch()
                    .warn("VM %d is protected, so its old seed disk stays as %s. Delete it in Proxmox."
                            .formatted(vm.id(), String.join(", ", detached)));
            return vm;
        }
        runner.write(vm, new Step.Write(Map.of(), detached, false));
        return reader.reread(vm);
    }

    /** @param vm null once it is destroyed */
    void clearFiles(@Nullable LiveVm vm, boolean sweep) {
        Set<Copy> copies = new LinkedHashSet<>(met);
        if (sweep) {
            copies.addAll(leftovers());
        }
        Set<VolumeId> gone = new HashSet<>();
        for (Copy copy : copies) {
            int owner = FileNames.parseSeed(copy.file().name()).orElseThrow().vmId();
            boolean shared = isShared(copy);
            Optional<LiveVm> holder = owner == vmId && vm != null ? Optional.of(vm) : reader.find(owner);
            boolean held = holder.filter(found -> mayNeed(found, copy.file())
                            && (shared || found.node().equals(copy.node())))
                    .isPresent();
            if (!held && (!shared || gone.add(copy.file()))) {
                delete(copy);
            }
        }
    }

    /** A VM that is rolled back to a snapshot cannot start without the ISO that it had then. */
    private static boolean mayNeed(LiveVm vm, VolumeId file) {
        return vm.holds(file) || (vm.config().hasSnapshots() && file.content().equals("iso"));
    }

    private void delete(Copy copy) {
        try {
            if (copy.file().content().equals("import")) {
                // A run that died may still be uploading the same file, which would arrive after we deleted ours.
                reader.cluster().files().awaitArrival(reader.watch(), copy.node(), copy.file());
            }
            reader.cluster().files().delete(reader.watch(), copy.node(), copy.file());
        } catch (PveException.Refused refused) {
            if (!refused.forbidden()) throw refused;
            reader.watch()
                    .warn("The old seed %s stays on node %s, since deleting it needs Datastore.Allocate on /storage/%s."
                            .formatted(copy.file(), copy.node(), copy.file().storage()));
        }
    }

    private boolean isShared(Copy copy) {
        Listed.Storage storage = reader.cluster()
                .storages(copy.node())
                .get(reader.watch())
                .get(copy.file().storage());
        // A storage that we cannot see counts as shared, which can only keep a file.
        return storage == null || storage.shared();
    }

    private List<Copy> leftovers() {
        List<Copy> found = new ArrayList<>();
        Set<String> sharedSeen = new HashSet<>();
        String urnHash = "-" + FileNames.urnHash(urn) + "-";
        for (Listed.Node node : reader.cluster().nodes().get(reader.watch()).values()) {
            try {
                Collection<Listed.Storage> storages = node.online()
                        ? reader.cluster()
                                .storages(node.name())
                                .get(reader.watch())
                                .values()
                        : List.of();
                for (Listed.Storage storage : storages) {
                    if (storage.active() && (!storage.shared() || sharedSeen.add(storage.name()))) {
                        Stream.of("iso", "import")
                                .filter(storage::takes)
                                .flatMap(content -> reader
                                        .cluster()
                                        .files()
                                        .list(node.name(), storage.name(), content)
                                        .ifAllowed(reader.watch())
                                        .stream())
                                .flatMap(files -> files.keySet().stream())
                                .filter(file -> file.name().contains(urnHash)
                                        && FileNames.parseSeed(file.name())
                                                .filter(name -> name.owner().equals(FileNames.urnHash(urn)))
                                                .isPresent())
                                .forEach(file -> found.add(new Copy(node.name(), file)));
                    }
                }
            } catch (PveException.Refused | PveException.Unreachable unlisted) {
                // One node's trouble must not stop work on the others. A later run will look again.
                reader.watch().progress("node " + node.name() + " could not be searched for old seeds");
            }
        }
        return found;
    }
}
