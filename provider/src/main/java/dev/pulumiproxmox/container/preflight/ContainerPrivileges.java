package dev.pulumiproxmox.container.preflight;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.container.config.ContainerConfig;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.config.MountPoint;
import dev.pulumiproxmox.container.plan.ContainerPlan;
import dev.pulumiproxmox.container.plan.DesiredContainer;
import dev.pulumiproxmox.container.step.ContainerNeeds;
import dev.pulumiproxmox.guest.args.GuestPatterns;
import dev.pulumiproxmox.guest.preflight.GuestPrivileges;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.settings.Address;
import dev.pulumiproxmox.settings.Setting;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The privileges that a plan for a container needs, and no others. */
public final class ContainerPrivileges extends GuestPrivileges implements ContainerNeeds {
    private static final String FEATURES = "features";

    private final Preflight preflight;
    private final DesiredContainer desired;
    private final LiveContainer container;

    /** For a container as it is before the plan. */
    public ContainerPrivileges(Preflight preflight, DesiredContainer desired, LiveContainer container) {
        super(preflight, desired, container);
        this.preflight = preflight;
        this.desired = desired;
        this.container = container;
    }

    /** What the create or the clone itself needs. {@code source} is null unless the container is a clone of one that exists. */
    public void toCreate(@Nullable LiveContainer source) {
        onGuest("VM.Allocate", "VM.Audit", "VM.Config.Options");
        if (source != null) {
            toClone(source, container);
        } else if (desired.inputs().has(PropertyPath.of("fileId"))) {
            // The host name is always sent.
            onGuest("VM.Config.Network");
            if (!container.config().isUnprivileged()) preflight.need("/", "Sys.Modify");
            Optional.ofNullable(desired.args().fileId())
                    .flatMap(VolumeId::parse)
                    .ifPresent(file -> preflight.needAny(
                            "/storage/" + file.storage(),
                            "Datastore.Audit",
                            "Datastore.AllocateSpace",
                            "Datastore.Allocate"));
        }
    }

    public void toRun(ContainerPlan plan) {
        plan.steps().forEach(step -> step.needs(this));
    }

    @Override
    public void privilege(String name) {
        onGuest(name);
    }

    @Override
    public void diskSpace(String storage) {
        onGuest("VM.Config.Disk");
        onStorage(storage, "Datastore.AllocateSpace");
    }

    @Override
    public void pool(String name) {
        preflight.need("/pool/" + name, "Pool.Allocate");
    }

    @Override
    public void write(String key, @Nullable String text) {
        ContainerConfig before = container.config();
        ContainerConfig after = before.with(key, text);
        PropertyPath path = desired.declared()
                .pathOf(key)
                .or(() -> desired.owned().pathOf(key))
                .orElse(PropertyPath.of("removeDevices"));
        List<String> declared = before.catalog().privilegesOf(key, before);
        if (key.equals(FEATURES)) {
            toChangeFeatures(before, after);
        } else if (key.equals("hookscript") || Address.familyOf(key).equals("dev")) {
            preflight.needRoot(path, AS_ROOT);
        } else {
            onGuest(declared.isEmpty() ? "VM.Config.Options" : declared.get(0));
        }
        after.drive(key).ifPresent(mount -> toMount(mount, path));
        if (key.matches(GuestPatterns.NIC)) {
            // Proxmox also asks for the bridge that the NIC leaves.
            Optional.ofNullable(before.options(key).get("bridge"))
                    .ifPresent(bridge -> preflight.needBridge(container.node(), bridge));
        }
    }

    private void toMount(MountPoint mount, PropertyPath path) {
        if (mount.isAllocation()) {
            onStorage(mount.storage().orElseThrow(), "Datastore.AllocateSpace");
        } else if (VolumeId.isHostPath(mount.file())) {
            preflight.needRoot(desired.inputs().has(path.child("volume")) ? path.child("volume") : path, AS_ROOT);
        }
    }

    /** Proxmox compares the texts, so even a feature that is set to its default counts. */
    private void toChangeFeatures(ContainerConfig before, ContainerConfig after) {
        for (Setting setting : before.catalog().settingsOf(FEATURES, before)) {
            if (Objects.equals(before.get(setting.address()), after.get(setting.address()))) continue;
            if (setting.privilege().isEmpty() || !before.isUnprivileged()) {
                preflight.needRoot(setting.path(), AS_ROOT);
            } else {
                onGuest(setting.privilege());
            }
        }
    }
}
