package dev.pulumiproxmox.gate;

import dev.pulumiproxmox.pve.Holders;
import dev.pulumiproxmox.pve.VolumeId;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps two running guests from writing to one volume. */
public final class Writers {
    /** The first resource that this run lets write to each volume, by volume and node. */
    private final Map<String, Claim> planned = new ConcurrentHashMap<>();

    private final Map<Integer, Set<String>> afterUpdate = new ConcurrentHashMap<>();

    /**
     * A disk that a guest is about to write to.
     *
     * @param volume a volume id or a host path
     * @param onEveryNode whether a host path is declared to lead to the same device on every node
     */
    public record Target(String volume, String node, boolean onEveryNode) {}

    /** A resource that will write to a disk, and whether it must be the only one. */
    public record Claim(String urn, boolean exclusive) {}

    public void notePlanned(int vmId, Set<String> volumes) {
        afterUpdate.put(vmId, volumes);
    }

    /** Empty unless this run has previewed an update of the guest. */
    public Optional<Boolean> willWrite(Holders.Hold hold) {
        return Optional.ofNullable(afterUpdate.get(hold.guest().id())).map(volumes -> volumes.contains(hold.volume()));
    }

    /** Records that this call's resource will write to the disk. Returns another resource's claim from earlier in this run. */
    public Optional<Claim> claim(Gate gate, Target disk, boolean exclusive) {
        String place = isShared(gate, disk) ? "" : disk.node();
        String urn = gate.call().urn();
        return Optional.ofNullable(planned.putIfAbsent(disk.volume() + "@" + place, new Claim(urn, exclusive)))
                .filter(first -> !first.urn().equals(urn));
    }

    /** The other guests that run and write to each disk, once this run has finished changing them. */
    public static Map<Target, Holders.Hold> running(Gate gate, int vmId, Collection<Target> disks) {
        if (disks.isEmpty()) return Map.of();
        Holders holders = gate.cluster().holders();
        List<Holders.Hold> holds = gate.activity().onceSettled(vmId, gate.context(), Duration.ZERO, () -> holders
                .find(gate.context(), guest -> guest.id() != vmId, false, hold -> disks.stream()
                        .anyMatch(disk -> writes(gate, hold, disk)))
                .stream()
                .filter(hold -> holders.isRunning(gate.context(), hold.guest()))
                .toList());
        Map<Target, Holders.Hold> byDisk = new HashMap<>();
        disks.forEach(disk -> holds.stream()
                .filter(hold -> writes(gate, hold, disk))
                .findFirst()
                .ifPresent(hold -> byDisk.put(disk, hold)));
        return byDisk;
    }

    private static boolean writes(Gate gate, Holders.Hold hold, Target disk) {
        return hold.writes()
                && hold.names(disk.volume())
                && (hold.guest().node().equals(disk.node()) || isShared(gate, disk));
    }

    private static boolean isShared(Gate gate, Target disk) {
        return VolumeId.parse(disk.volume())
                .map(volume -> gate.isShared(disk.node(), volume))
                .orElse(disk.onEveryNode());
    }
}
