package dev.pulumiproxmox.vm.create;

import dev.pulumiproxmox.guest.args.CloneFrom;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.OptionSyntax;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.plan.Baselines;
import dev.pulumiproxmox.vm.plan.DesiredState;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a VM comes to its node. Proxmox clones to another node only from shared storage to shared storage; otherwise the
 * clone is made beside its source and then migrated.
 *
 * @param source null for a VM that is not a clone
 * @param createdOn the node that the VM is first on
 * @param storage where the clone's disks are copied to; null for where the source's are
 */
public record CloneRoute(@Nullable LiveVm source, String createdOn, String node, @Nullable String storage) {
    static CloneRoute direct(String node) {
        return new CloneRoute(null, node, node, null);
    }

    static CloneRoute ofClone(
            LiveVm source,
            String node,
            DesiredState desired,
            Map<String, Listed.Storage> besideSource,
            Map<String, Listed.Storage> onNode) {
        String storage = wantedStorage(source, desired)
                .filter(besideSource::containsKey)
                .or(() -> intermediateStorage(source, desired, besideSource, onNode))
                .orElse(null);
        boolean allShared = Stream.concat(
                        source.config().drives().stream().flatMap(drive -> drive.storage().stream()),
                        Stream.ofNullable(storage))
                .allMatch(name -> onNode.containsKey(name) && onNode.get(name).shared());
        return new CloneRoute(source, allShared ? node : source.node(), node, storage);
    }

    /** A shared storage to copy to first, if a migration could not bring some disk to the storage that it is meant for. */
    private static Optional<String> intermediateStorage(
            LiveVm source,
            DesiredState desired,
            Map<String, Listed.Storage> besideSource,
            Map<String, Listed.Storage> onNode) {
        boolean cannotMigrate = source.config().drives().stream()
                .filter(Drive::travels)
                .anyMatch(drive -> {
                    Listed.Storage from = besideSource.get(drive.storage().orElseThrow());
                    Listed.Storage to =
                            desired.destination(drive.slot()).map(onNode::get).orElse(null);
                    return from != null
                            && to != null
                            && !onNode.containsKey(from.name())
                            && !from.traits().streamsTo(to.traits(), drive.format(), false);
                });
        return besideSource.values().stream()
                .filter(storage -> cannotMigrate
                        && Objects.requireNonNull(desired.args().cloneFrom()).isFull())
                .filter(storage -> storage.shared()
                        && storage.active()
                        && storage.canWrite("images")
                        && onNode.containsKey(storage.name()))
                .max(Comparator.comparingLong(Listed.Storage::freeBytes))
                .map(Listed.Storage::name);
    }

    /** If all disks are to end up on one storage, they are copied straight there. */
    private static Optional<String> wantedStorage(LiveVm source, DesiredState desired) {
        CloneFrom cloneFrom = Objects.requireNonNull(desired.args().cloneFrom());
        List<Drive> disks = source.config().drives().stream()
                .filter(drive -> !drive.isCdrom() && !drive.isSeedDisk())
                .toList();
        Set<Optional<String>> destinations =
                disks.stream().map(drive -> desired.destination(drive.slot())).collect(Collectors.toSet());
        Optional<String> common =
                destinations.size() == 1 ? destinations.iterator().next() : Optional.empty();
        return common.or(() -> Optional.ofNullable(cloneFrom.storage())).filter(name -> cloneFrom.isFull());
    }

    /** The clone as it will be when it is made, under its source's id. */
    LiveVm expectedClone(String name, boolean linked) {
        LiveVm original = Objects.requireNonNull(source);
        VmConfig config = Baselines.copied(original.config()).with("name", name);
        for (Drive drive : config.drives()) {
            if (drive.travels()) {
                String volume = drive.isBuiltinSeed() ? "cloudinit" : drive.slot();
                String base = linked && !drive.isCdrom() && !drive.slot().equals("tpmstate0")
                        ? "base-" + original.id() + "-disk/"
                        : "";
                Map<String, String> options = config.options(drive.slot());
                options.put(
                        "file",
                        Objects.requireNonNullElse(storage, drive.storage().orElseThrow()) + ":" + base + "vm-"
                                + original.id() + "-" + volume
                                + (storage == null && drive.file().endsWith(".qcow2") ? ".qcow2" : ""));
                config = config.with(drive.slot(), OptionSyntax.print(drive.slot(), options));
            }
        }
        return LiveVm.stopped(original.id(), createdOn, config);
    }
}
