package dev.pulumiproxmox.vm.state;

import dev.pulumiproxmox.guest.Marker;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.storage.FileNames;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.config.VmSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the provider must remember of a VM between runs. It is part of the released state format.
 *
 * @param config the configuration when it was last read, with pending changes applied
 * @param current the running value of each pending key; empty text for one that is not there yet
 * @param baseline the configuration when the provider first read the VM
 * @param sources the values of {@code cloneFrom} and of each disk's {@code fileId} when the VM or the disk was created,
 *     by path; empty text for none
 * @param disks by slot. State holds only those that are not in their slot, and omits the field if there are none
 * @param listedVolumes the volumes whose names show no owner, and that their storage lists as this VM's. It is absent
 *     if the VM has no such names
 * @param oldSeeds the ids of former seeds that could not be deleted yet; null in state of format 1
 */
public record VmMemory(
        Map<String, String> config,
        Map<String, String> current,
        Map<String, String> baseline,
        Map<String, String> sources,
        @Nullable SeedMemory seed,
        @Nullable Map<String, KnownDisk> disks,
        @Nullable Unfinished unfinished,
        @Nullable List<String> listedVolumes,
        @Nullable List<String> oldSeeds) {
    /**
     * Recorded by a create or update that failed, because the engine's own record of the failure does not survive a
     * refresh.
     *
     * @param birth whether it was a create; the name is a stored key
     * @param owned the paths that the failed runs declared, since the engine keeps only the inputs from before them
     * @param emptied the slots whose seed those runs ejected, which can no longer be recognised as seed slots
     * @param wasProtected whether those runs may have turned off the VM's protection
     * @param node the node that was chosen for a new VM
     */
    public record Unfinished(
            boolean birth, List<String> owned, List<String> emptied, boolean wasProtected, @Nullable String node) {}

    /** The memory of a VM that the provider reads for the first time. */
    public static VmMemory meeting(VmConfig baseline, Map<String, String> sources) {
        return new VmMemory(baseline.values(), Map.of(), baseline.values(), sources, null, null, null, null, List.of());
    }

    /** Whether the VM's create has failed, and no run has finished it since. */
    public boolean isBeingCreated() {
        return unfinished != null && unfinished.birth();
    }

    public VmMemory withOldSeeds(@Nullable List<String> left) {
        return new VmMemory(config, current, baseline, sources, seed, disks, unfinished, listedVolumes, left);
    }

    public Map<String, KnownDisk> knownDisks() {
        return disks == null ? Map.of() : disks;
    }

    public VmMemory withDisks(Map<String, KnownDisk> known) {
        return new VmMemory(config, current, baseline, sources, seed, known, unfinished, listedVolumes, oldSeeds);
    }

    public VmMemory withSeed(@Nullable SeedMemory now) {
        return with(sources, now, unfinished);
    }

    public Optional<EditMemory> edits() {
        return Optional.ofNullable(seed).map(SeedMemory::edits);
    }

    public LiveVm recall(int id, String node, boolean running) {
        Map<String, String> before = new HashMap<>(config);
        before.putAll(current);
        before.values().removeIf(String::isEmpty);
        // Format 1 did not record owners.
        // Until the next read, such a disk counts as the VM's own, so that it causes no diff.
        Map<String, Integer> owners = (listedVolumes != null
                        ? listedVolumes.stream()
                        : hidingOwner(new VmConfig(config)))
                .distinct()
                .collect(Collectors.toMap(volume -> volume, volume -> id));
        return new LiveVm(id, node, running, new VmConfig(config, owners), new VmConfig(before, owners), "");
    }

    private static Stream<String> hidingOwner(VmConfig config) {
        return config.attachedAndUnusedDrives().stream()
                .filter(drive -> !drive.isCdrom())
                .flatMap(drive -> drive.volume().stream())
                .filter(VolumeId::hidesOwner)
                .map(VolumeId::toString);
    }

    /**
     * The memory after a read of the VM. An inherited device that is gone is dropped from the baseline, so the next
     * device in its slot counts as ours.
     */
    public VmMemory seeing(LiveVm vm) {
        Map<String, String> running = new TreeMap<>();
        vm.pendingKeys().forEach(key -> running.put(key, vm.current().values().getOrDefault(key, "")));
        VmConfig first = new VmConfig(baseline);
        // A clone shows its disks only once they are copied.
        VmConfig remaining = first.only(key -> vm.config().has("lock")
                || VmSettings.CATALOG.kindOf(key, first).isEmpty()
                || (vm.config().has(key)
                        && VmSettings.CATALOG.kindOf(key, first).equals(VmSettings.CATALOG.kindOf(key, vm.config()))));
        Map<String, KnownDisk> detached = new TreeMap<>(knownDisks());
        vm.config()
                .drives()
                .forEach(drive -> detached.computeIfPresent(
                        drive.slot(), (slot, disk) -> disk.volume().equals(drive.file()) ? null : disk));
        return new VmMemory(
                // The marker is kept only if the VM has no UUID to identify it.
                vm.config()
                        .only(key -> !key.equals("lock")
                                && !(key.equals(Marker.KEY)
                                        && !vm.config().uuid().isEmpty()))
                        .values(),
                running,
                remaining.values(),
                sources,
                seed,
                detached.isEmpty() ? null : detached,
                unfinished,
                hidingOwner(vm.config()).findAny().isEmpty()
                        ? null
                        : vm.config().listedOwners().keySet().stream().sorted().toList(),
                oldSeeds == null
                        ? null
                        : Stream.concat(oldSeeds.stream(), swappedOutSeeds(vm))
                                .distinct()
                                .toList());
    }

    /** A killed run may have swapped the seed and left its file, whose name alone proves nothing after a rename. */
    private Stream<String> swappedOutSeeds(LiveVm vm) {
        return new VmConfig(config)
                .drives().stream()
                        .flatMap(drive -> drive.volume().stream())
                        .filter(file -> FileNames.parseSeed(file.name())
                                .filter(name -> name.vmId() == vm.id())
                                .isPresent())
                        .filter(file -> !vm.config().holds(file))
                        .map(VolumeId::toString);
    }

    /** With the baseline that {@link #seeing} would leave, but still the configuration of the last run. */
    public VmMemory rebasedOn(LiveVm vm) {
        return new VmMemory(
                config, current, seeing(vm).baseline, sources, seed, disks, unfinished, listedVolumes, oldSeeds);
    }

    public VmMemory with(
            Map<String, String> newSources, @Nullable SeedMemory newSeed, @Nullable Unfinished stillUnfinished) {
        return new VmMemory(
                config, current, baseline, newSources, newSeed, disks, stillUnfinished, listedVolumes, oldSeeds);
    }
}
