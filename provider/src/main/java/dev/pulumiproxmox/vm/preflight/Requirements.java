package dev.pulumiproxmox.vm.preflight;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.guest.args.CloneFrom;
import dev.pulumiproxmox.guest.plan.Stage;
import dev.pulumiproxmox.guest.plan.StorageFacts;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.settings.Address;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.step.Migrate;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The storages, files and bridges that a plan uses, each checked on the node where the VM will be. */
public record Requirements(Preflight preflight, DesiredState desired, LiveVm vm, Plan plan) {
    public void storages() {
        Set<String> checked = new HashSet<>();
        BiConsumer<PropertyPath, String> images = (path, storage) -> {
            if (!storage.equals(StorageFacts.UNKNOWN_STORAGE) && checked.add(storage)) {
                preflight.storage(path, node(), storage, "images");
            }
        };
        Optional.ofNullable(desired.args().cloneFrom())
                .filter(source -> desired.stage() == Stage.NOT_CREATED)
                .map(CloneFrom::storage)
                .ifPresent(storage -> images.accept(PropertyPath.of("cloneFrom", "storage"), storage));
        for (Drive drive : plan.result().drives()) {
            PropertyPath path = pathOf(drive.slot()).child("storage");
            if (drive.isAllocation()) {
                images.accept(path, drive.storage().orElseThrow());
            } else if (desired.stage() == Stage.NOT_CREATED || plan.changes().contains(path)) {
                desired.destination(drive.slot())
                        .filter(storage -> !drive.isCdrom())
                        .ifPresent(storage -> images.accept(path, storage));
            }
        }
        uploads()
                .forEach(file -> preflight.storage(
                        BuiltinSettings.CLOUD_INIT.child("storage"), node(), file.storage(), file.content()));
    }

    public void files() {
        List<VolumeId> uploads = uploads().toList();
        for (Drive drive : plan.result().drives()) {
            if (isWritten(drive.slot())) {
                VolumeId.parse(drive.options().getOrDefault("import-from", drive.file()))
                        .filter(file -> !file.content().equals("images")
                                && !uploads.contains(file)
                                && !file.storage().equals(StorageFacts.UNKNOWN_STORAGE))
                        .filter(file -> !file.name().contains(".ova/"))
                        .ifPresent(file -> preflight.file(pathOf(drive.slot()).child("fileId"), node(), file));
            }
        }
        if (isWritten("cicustom")) {
            plan.result().options("cicustom").forEach((document, file) -> VolumeId.parse(file)
                    .ifPresent(snippet ->
                            preflight.file(PropertyPath.of("cloudInit", "snippets", document), node(), snippet)));
        }
    }

    /**
     * Checks the bridges of the NICs that are new, changed or moving.
     *
     * @param undeclaredToo false when the plan could only guess at the NICs that a clone will have
     */
    public void bridges(boolean undeclaredToo) {
        VmConfig config = plan.result();
        for (String slot : config.keys()) {
            Address bridge = new Address(slot, "bridge");
            String name = Slots.isNic(slot) ? config.get(bridge) : null;
            PropertyPath path = PropertyPath.of("networks", slot, "bridge");
            boolean used = desired.stage() == Stage.NOT_CREATED || isWritten(slot) || plan.has(Migrate.class);
            if (name != null
                    && used
                    && !desired.inputs().isUnknown(path)
                    && (undeclaredToo || desired.declared().values().containsKey(bridge))) {
                preflight.bridge(path, node(), name);
            }
        }
    }

    private Stream<VolumeId> uploads() {
        return plan.needs().uploads().stream().filter(file -> !file.storage().equals(StorageFacts.UNKNOWN_STORAGE));
    }

    private boolean isWritten(String key) {
        return plan.needs().isWritten(key);
    }

    private PropertyPath pathOf(String slot) {
        return desired.declared().devices().getOrDefault(slot, BuiltinSettings.CLOUD_INIT);
    }

    private String node() {
        return Objects.requireNonNullElse(desired.node(), vm.node());
    }
}
