package dev.pulumiproxmox.vm.state;

import dev.pulumiproxmox.guest.config.Marker;
import dev.pulumiproxmox.guest.state.GuestMemory;
import dev.pulumiproxmox.guest.state.KnownDisk;
import dev.pulumiproxmox.guest.state.Unfinished;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.storage.FileNames;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the provider must remember of a VM between runs. It is part of the released state format.
 *
 * @param sources the values of {@code cloneFrom} and of each disk's {@code fileId} when the VM or the disk was created,
 *     by path; empty text for none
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
        @Nullable List<String> oldSeeds)
        implements GuestMemory {
    /** The memory of a VM that the provider reads for the first time. */
    public static VmMemory meeting(VmConfig baseline, Map<String, String> sources) {
        return new VmMemory(baseline.values(), Map.of(), baseline.values(), sources, null, null, null, null, List.of());
    }

    public VmMemory withOldSeeds(@Nullable List<String> left) {
        return new VmMemory(config, current, baseline, sources, seed, disks, unfinished, listedVolumes, left);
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

        // Format 1 did not record owners.
        // Until the next read, such a disk counts as the VM's own, so that it causes no diff.
        Map<String, Integer> owners = (listedVolumes != null
                        ? listedVolumes.stream()
                        : hidingOwner(new VmConfig(config)))
                .distinct()
                .collect(Collectors.toMap(volume -> volume, volume -> id));
        return new LiveVm(id, node, running, new VmConfig(config, owners), new VmConfig(runningConfig(), owners), "");
    }

    private static Stream<String> hidingOwner(VmConfig config) {
        return config.attachedAndUnusedDrives().stream()
                .filter(drive -> !drive.isCdrom())
                .flatMap(drive -> drive.volume().stream())
                .filter(VolumeId::hidesOwner)
                .map(VolumeId::toString);
    }

    /** The memory after a read of the VM. */
    public VmMemory seeing(LiveVm vm) {
        return new VmMemory(
                // The marker is kept only if the VM has no UUID to identify it.
                vm.config()
                        .only(key -> !key.equals("lock")
                                && !(key.equals(Marker.KEY)
                                        && !vm.config().uuid().isEmpty()))
                        .values(),
                vm.runningValues(),
                baselineAfterSeeing(vm.config()),
                sources,
                seed,
                disksAfterSeeing(vm.config()),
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
                config,
                current,
                baselineAfterSeeing(vm.config()),
                sources,
                seed,
                disks,
                unfinished,
                listedVolumes,
                oldSeeds);
    }

    public VmMemory with(
            Map<String, String> newSources, @Nullable SeedMemory newSeed, @Nullable Unfinished stillUnfinished) {
        return new VmMemory(
                config, current, baseline, newSources, newSeed, disks, stillUnfinished, listedVolumes, oldSeeds);
    }
}
