package dev.pulumiproxmox.config;

import dev.pulumiproxmox.pve.VolumeId;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the resources of one run know of each other. A preview and its update are two runs. */
public final class RunMemory {
    private final Map<Class<?>, Object> byType = new ConcurrentHashMap<>();
    private final Map<VolumeId, Set<String>> plannedFiles = new ConcurrentHashMap<>();
    private final Set<Integer> volumeOwners = ConcurrentHashMap.newKeySet();
    private final Set<Integer> declaredVmIds = ConcurrentHashMap.newKeySet();
    private final Set<Integer> creatingVmIds = ConcurrentHashMap.newKeySet();
    private final Set<Integer> leftInHaRules = ConcurrentHashMap.newKeySet();
    private final Set<Integer> plannedVmIds = ConcurrentHashMap.newKeySet();
    private final Map<Integer, List<String>> addedDrivesByChangedVm = new ConcurrentHashMap<>();
    private final Set<String> plannedVmNames = ConcurrentHashMap.newKeySet();
    private final PlannedObjects objects = new PlannedObjects();

    /** The pools, users, bridges, guests and other objects that this run is to make. */
    public PlannedObjects objects() {
        return objects;
    }

    /** The run's one object of a type, for a part of the provider that keeps notes of its own. */
    public <T> T shared(Class<T> type, Supplier<T> first) {
        return type.cast(byType.computeIfAbsent(type, key -> first.get()));
    }

    /** This preview will put the file on these nodes; none means that they are not known yet. */
    public void planFile(VolumeId file, Collection<String> nodes) {
        plannedFiles.put(file, Set.copyOf(nodes));
    }

    public boolean willHaveFile(VolumeId file, String node) {
        Set<String> nodes = plannedFiles.get(file);
        return nodes != null && (nodes.isEmpty() || nodes.contains(node));
    }

    /** A guest with this id would own a Volume of the program, and free it when it is destroyed. */
    public void reserveForVolumes(int vmId) {
        volumeOwners.add(vmId);
    }

    public Set<Integer> reservedForVolumes() {
        return Set.copyOf(volumeOwners);
    }

    /** A guest of the program has this id among its inputs. */
    public void declareVmId(int vmId) {
        declaredVmIds.add(vmId);
    }

    public boolean isDeclaredVmId(int vmId) {
        return declaredVmIds.contains(vmId);
    }

    /** Runs the create of a guest whose id is declared, so that an object which names the id can wait for its end. */
    public <T> T creatingGuest(int vmId, Supplier<T> create) {
        creatingVmIds.add(vmId);
        try {
            return create.get();
        } finally {
            creatingVmIds.remove(vmId);
        }
    }

    public Set<Integer> guestsBeingCreated() {
        return Set.copyOf(creatingVmIds);
    }

    /** This run has taken a guest out of HA, and rules still name it. */
    public void leaveInHaRules(int vmId) {
        leftInHaRules.add(vmId);
    }

    /** Whether {@link #leaveInHaRules} was called for the guest. It says so only once. */
    public boolean takeLeftInHaRules(int vmId) {
        return leftInHaRules.remove(vmId);
    }

    /** This preview will create a VM. */
    public void planVm(@Nullable Integer vmId, @Nullable String name) {
        if (vmId != null) {
            plannedVmIds.add(vmId);
            objects.made(ObjectName.guest(vmId));
        }
        if (name != null) plannedVmNames.add(name.toLowerCase(Locale.ROOT));
    }

    /** This preview will update a VM, so what it is now may not be what a later resource finds. */
    public void planChange(int vmId, List<String> addedDrives) {
        addedDrivesByChangedVm.put(vmId, addedDrives);
    }

    /** The slots in which this preview's update will give a guest a disk or a mount. */
    public List<String> willAddDrives(int vmId) {
        return addedDrivesByChangedVm.getOrDefault(vmId, List.of());
    }

    public boolean willChangeVm(int vmId) {
        return addedDrivesByChangedVm.containsKey(vmId);
    }

    public boolean willCreateVm(int vmId) {
        return plannedVmIds.contains(vmId);
    }

    public boolean willCreateVm(String name) {
        return plannedVmNames.contains(name.toLowerCase(Locale.ROOT));
    }
}
