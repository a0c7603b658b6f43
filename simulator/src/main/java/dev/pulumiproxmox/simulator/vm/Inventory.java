package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.ClusterGuest;
import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.storage.Storages;
import dev.pulumiproxmox.simulator.storage.Volume;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Every guest and every volume of a cluster at one instant, which no series of requests can give. */
public record Inventory(List<VmRow> guests, List<VolumeRow> volumes) {
    /** One VM or container, with the running values as its {@code config}. */
    public record VmRow(
            int id,
            GuestKind kind,
            String identity,
            String node,
            boolean running,
            Map<String, String> config,
            List<String> snapshots,
            List<Use> uses) {}

    /** A shared volume has one row for each node. */
    public record VolumeRow(String node, Volume volume) {}

    /**
     * One place where a guest names a volume.
     *
     * @param section {@link #CURRENT}, {@code pending}, or {@code snapshot} and its name
     * @param volume empty if the guest's node has no such volume
     */
    public record Use(String section, Drive drive, Optional<Volume> volume) {
        public static final String CURRENT = "current";

        /** Whether the guest has the drive while it runs. */
        public boolean isAttached() {
            return section.equals(CURRENT) && !drive.isUnused();
        }
    }

    /** The caller holds the cluster's lock. */
    public static Inventory of(Cluster cluster) {
        List<VolumeRow> volumes = new ArrayList<>();
        for (String node : cluster.nodes.names()) {
            cluster.storages.specs().stream()
                    .filter(spec -> spec.isOn(node))
                    .flatMap(spec -> cluster.storages.store(node, spec.id()).all().stream())
                    .forEach(volume -> volumes.add(new VolumeRow(node, volume)));
        }
        return new Inventory(
                cluster.vms.guests().stream()
                        .map(vm -> row(cluster.storages, vm))
                        .toList(),
                volumes);
    }

    public List<VmRow> vms() {
        return guests.stream().filter(guest -> guest.kind() == GuestKind.VM).toList();
    }

    public List<VmRow> containers() {
        return guests.stream()
                .filter(guest -> guest.kind() == GuestKind.CONTAINER)
                .toList();
    }

    private static VmRow row(Storages storages, ClusterGuest vm) {
        Map<String, Map<String, String>> sections = new LinkedHashMap<>();
        sections.put(Use.CURRENT, vm.config);
        sections.put("pending", vm.pending);
        vm.snapshots.forEach((name, kept) -> sections.put("snapshot " + name, kept));
        List<Use> uses = new ArrayList<>();
        sections.forEach((section, values) -> Drive.withUnusedIn(values).stream()
                .filter(drive -> drive.hasVolume() && !drive.requestsNewDisk())
                .forEach(drive -> uses.add(new Use(
                        section,
                        drive,
                        storages.specOf(drive.file()).isOn(vm.node())
                                ? storages.locate(vm.node(), drive.file()).find()
                                : Optional.empty()))));
        return new VmRow(
                vm.id(),
                vm.kind(),
                vm.identity(),
                vm.node(),
                vm.isRunning(),
                Map.copyOf(vm.config),
                List.copyOf(vm.snapshots.keySet()),
                uses);
    }
}
