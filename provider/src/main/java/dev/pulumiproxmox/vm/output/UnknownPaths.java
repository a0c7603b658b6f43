package dev.pulumiproxmox.vm.output;

import dev.pulumiproxmox.guest.plan.DeclaredVolume;
import dev.pulumiproxmox.guest.plan.DesiredGuest;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.vm.args.Delivery;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.step.Migrate;
import dev.pulumiproxmox.vm.step.Move;
import dev.pulumiproxmox.vm.step.UnknownOutputs;
import dev.pulumiproxmox.vm.step.UploadSeed;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Gathers the settings whose output a preview of an update cannot know. */
final class UnknownPaths implements UnknownOutputs {
    private static final PropertyPath CLOUD_INIT = BuiltinSettings.CLOUD_INIT;

    private final DesiredState desired;
    private final Plan plan;
    private final Set<PropertyPath> paths = new HashSet<>();

    private UnknownPaths(DesiredState desired, Plan plan) {
        this.desired = desired;
        this.plan = plan;
    }

    /** @param after the VM as the plan leaves it */
    static Set<PropertyPath> of(DesiredState desired, Plan plan, LiveVm after) {
        UnknownPaths unknown = new UnknownPaths(desired, plan);
        unknown.addUnknownInputs();
        plan.steps().forEach(step -> step.makesUnknown(unknown));
        unknown.addSeedDisk(after.running());
        after.config().drives().forEach(unknown::addDeferredChange);
        unknown.addChoicesOfProxmox(after.config());
        return unknown.paths;
    }

    @Override
    public void property(PropertyPath path) {
        paths.add(path);
    }

    @Override
    public void allVolumes() {
        plan.result().drives().forEach(drive -> paths.add(disk(drive.slot(), "volume")));
    }

    @Override
    public void movedVolume(String slot) {
        PropertyPath device = desired.declared().devices().getOrDefault(slot, PropertyPath.of("disks", slot));
        paths.addAll(List.of(device.child("storage"), disk(slot, "volume"), disk(slot, "size")));
    }

    /** Where the program names no storage, the emptiest may be another by the time of the update. */
    @Override
    public void newVolume(String slot) {
        paths.addAll(List.of(disk(slot, "volume"), disk(slot, "size")));
        Optional.ofNullable(desired.declared().devices().get(slot))
                .ifPresent(device -> addIfUndeclared(device.child("storage")));
    }

    @Override
    public void seedLocation() {
        addIfUndeclared(CLOUD_INIT.child("slot"));
        addIfUndeclared(CLOUD_INIT.child("storage"));
    }

    private void addUnknownInputs() {
        paths.addAll(DesiredGuest.unknowns(desired.inputs()));
        paths.remove(PropertyPath.of("vmId"));
        if (desired.inputs().isUnknown(PropertyPath.of("networks"))) {
            paths.add(PropertyPath.of("macAddresses"));
        }
        if (desired.inputs().isUnknown(PropertyPath.of("started"))) {
            paths.add(PropertyPath.of("status"));
        }
        if (desired.inputs().isUnknown(CLOUD_INIT)) {
            paths.add(CLOUD_INIT);
        }
    }

    /** A seed disk follows the VM's other disks, and takes another slot if the guest will not release the old one. */
    private void addSeedDisk(boolean running) {
        SeedMemory seed = plan.seed();
        if (seed == null || seed.delivery() != Delivery.DISK) {
            return;
        }
        boolean isNew = plan.has(UploadSeed.class);
        if (isNew && running) {
            addIfUndeclared(CLOUD_INIT.child("slot"));
        }
        if (isNew || plan.has(Move.class) || plan.has(Migrate.class)) {
            addIfUndeclared(CLOUD_INIT.child("storage"));
        }
    }

    /** A move or a growth that a plan puts off may become possible once its writes and its reboot are done. */
    private void addDeferredChange(Drive drive) {
        String slot = drive.slot();
        boolean moves = !drive.isCdrom()
                && desired.destination(slot)
                        .filter(storage -> !storage.equals(drive.storage().orElse("")))
                        .isPresent();
        DiskSize wanted = DeclaredVolume.at(desired.inputs(), PropertyPath.of("disks", slot))
                .size();
        if (moves) {
            movedVolume(slot);
        } else if (wanted != null
                && drive.size().filter(size -> size.compareTo(wanted) < 0).isPresent()) {
            paths.add(disk(slot, "size"));
        }
    }

    private void addChoicesOfProxmox(VmConfig config) {
        config.keys().stream()
                .filter(slot -> Slots.isNic(slot) && !config.macAddresses().containsKey(slot))
                .forEach(slot -> {
                    paths.add(PropertyPath.of("networks", slot, "mac"));
                    paths.add(PropertyPath.of("macAddresses", slot));
                });
        // An empty slot stays in the order until a write happens to rebuild it.
        if (!plan.steps().isEmpty() && !config.bootOrder().stream().allMatch(config::has)) {
            paths.add(PropertyPath.of("bootOrder"));
        }
    }

    private void addIfUndeclared(PropertyPath path) {
        if (!desired.inputs().has(path)) paths.add(path);
    }

    private static PropertyPath disk(String slot, String property) {
        return PropertyPath.of("disks", slot, property);
    }
}
