package dev.pulumiproxmox.container.preflight;

import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.container.config.ContainerConfig;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.config.MountPoint;
import dev.pulumiproxmox.container.plan.ContainerPlan;
import dev.pulumiproxmox.container.plan.DesiredContainer;
import dev.pulumiproxmox.container.step.GrowVolume;
import dev.pulumiproxmox.container.step.MakeTemplate;
import dev.pulumiproxmox.container.step.MigrateContainer;
import dev.pulumiproxmox.container.step.MoveVolume;
import dev.pulumiproxmox.container.step.SetPool;
import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.plan.Stage;
import dev.pulumiproxmox.guest.plan.StorageFacts;
import dev.pulumiproxmox.guest.preflight.AttachedVolumes;
import dev.pulumiproxmox.guest.preflight.TagRights;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.Holders;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.VolumeId;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a plan needs of the node, and what Proxmox would refuse only half way through it. A preview asks, and so does a
 * create or an update before its first step. A check sends a request only for a plan that has the step which it is about.
 */
public record ContainerLimits(
        Preflight preflight, DesiredContainer desired, LiveContainer container, ContainerPlan plan) {
    private static final PropertyPath NODE = PropertyPath.of("node");
    private static final PropertyPath TEMPLATE = PropertyPath.of("template");
    private static final String ROOTDIR = GuestKind.CONTAINER.diskContent();

    public void check() {
        checkStorages();
        checkBridges();
        checkSnapshots();
        checkTemplate();
        checkVersion();
        new AttachedVolumes(preflight, desired, container, plan).check();
        new TagRights(preflight).check(desired, container, plan);
        if (isNew()) {
            Optional.ofNullable(desired.args().fileId())
                    .flatMap(VolumeId::parse)
                    .ifPresent(file -> preflight.file(PropertyPath.of("fileId"), node(), file));
        }
        String hook = plan.result().get("hookscript");
        if (hook != null && !hook.equals(container.config().get("hookscript"))) {
            VolumeId.parse(hook).ifPresent(file -> preflight.file(PropertyPath.of("hookScript"), node(), file));
        }
        String pool = plan.result().get(GuestConfig.POOL);
        if (pool != null && (isNew() || plan.has(SetPool.class))) preflight.pool(PropertyPath.of("pool"), pool);
    }

    /** Some of these came in updates of 9.1, which the release does not tell apart. */
    private void checkVersion() {
        desired.declared().values().forEach((address, wanted) -> {
            boolean recent =
                    address.key().matches("env|entrypoint") || address.option().matches("host-managed|keepattrs|idmap");
            if (!recent
                    || plan.result().get(address) == null
                    || container.config().get(address) != null) return;
            Listed.Version version = preflight.cluster().version().get(preflight.context());
            if (!version.isAtLeast91()) {
                preflight
                        .problems()
                        .error(
                                wanted.setting().path(),
                                "Proxmox " + version.release() + " does not have it",
                                "Remove it, or upgrade Proxmox");
            }
        });
    }

    private void checkStorages() {
        Map<String, PropertyPath> used = new TreeMap<>();
        plan.steps(MoveVolume.class).forEach(move -> used.putIfAbsent(move.storage(), move.property()));
        for (MountPoint mount : plan.result().drives()) {
            boolean arrives = isNew()
                    || plan.has(MigrateContainer.class)
                    || !plan.result().hasSame(mount.slot(), container.config());
            if (arrives)
                storageOf(mount).ifPresent(storage -> used.putIfAbsent(storage, pathOf(mount.slot(), "storage")));
        }
        used.remove(StorageFacts.UNKNOWN_STORAGE);
        used.forEach((storage, path) -> preflight.storage(path, node(), storage, ROOTDIR));
    }

    /** A stopped container stores a bridge that is missing, although the write fails. */
    private void checkBridges() {
        ContainerConfig config = plan.result();
        for (String slot : config.nics()) {
            String bridge = config.options(slot).get("bridge");
            PropertyPath path = PropertyPath.of("networks", slot, "bridge");
            boolean used = isNew() || plan.has(MigrateContainer.class) || !config.hasSame(slot, container.config());
            // Without its clone source, the plan can only guess at a bridge that the program does not declare.
            boolean guessed = container.id() == 0
                    && desired.inputs().has(PropertyPath.of("cloneFrom"))
                    && !desired.inputs().has(path);
            if (bridge != null && used && !guessed && !desired.inputs().isUnknown(path)) {
                preflight.awaitIfDeclared(ObjectName.bridge(node(), bridge));
                preflight.bridge(path, node(), bridge);
            }
        }
    }

    private void checkSnapshots() {
        // A clone takes no snapshots along, and is planned under its source's id.
        if (isNew()
                || desired.isNew()
                || Stream.of(MigrateContainer.class, MoveVolume.class, MakeTemplate.class)
                        .noneMatch(plan::has)) return;
        for (Holders.Hold hold : preflight.cluster().holders().inSnapshots(preflight.context(), container.id())) {
            if (plan.has(MakeTemplate.class)) {
                preflight
                        .problems()
                        .error(
                                TEMPLATE,
                                container.title() + " has snapshots, and Proxmox makes no template of such a container",
                                "Delete them first");
            }
            plan.steps(MoveVolume.class)
                    .filter(move ->
                            container.config().get(move.slot(), "file", "").equals(hold.volume()))
                    .forEach(move -> refuse(move.property(), hold, "cannot move a snapshot to another storage"));
            VolumeId.parse(hold.volume())
                    .flatMap(volume -> storage(container.node(), volume.storage()))
                    .filter(storage -> plan.has(MigrateContainer.class)
                            && !storage.shared()
                            && !storage.type().matches("zfspool|btrfs"))
                    .ifPresent(storage -> refuse(
                            NODE,
                            hold,
                            "cannot copy a container's snapshot from " + storage.type() + " to another node"));
        }
    }

    private void refuse(PropertyPath path, Holders.Hold hold, String what) {
        preflight
                .problems()
                .error(
                        path,
                        "snapshot \"%s\" of %s holds %s, and Proxmox %s"
                                .formatted(hold.snapshot(), container.title(), hold.volume(), what),
                        "Delete the snapshot first");
    }

    private void checkTemplate() {
        if (plan.has(MakeTemplate.class)) {
            plan.result().drives().forEach(mount -> storageOf(mount)
                    .flatMap(name -> storage(node(), name))
                    .filter(storage -> !storage.traits().hasLinkedClones())
                    .ifPresent(storage -> preflight
                            .problems()
                            .error(
                                    TEMPLATE,
                                    "%s is on %s (%s), which holds no template of a container"
                                            .formatted(mount.slot(), storage.name(), storage.type()),
                                    "Give it another storage")));
        } else if (container.config().isTemplate()) {
            plan.steps(GrowVolume.class).forEach(grow -> storage(node(), grow.storage())
                    .filter(storage -> !storage.traits().growsBaseImages())
                    .ifPresent(storage -> preflight
                            .problems()
                            .error(
                                    pathOf(grow.slot(), "size"),
                                    "a template's volume is read-only on %s (%s), so %s cannot grow"
                                            .formatted(storage.name(), storage.type(), grow.slot()),
                                    "Set the size on the clones, or build the template anew")));
        }
    }

    /** The storage that the mount will be on. */
    private Optional<String> storageOf(MountPoint mount) {
        return mount.storage().map(now -> desired.destination(mount.slot()).orElse(now));
    }

    private Optional<Listed.Storage> storage(String node, String name) {
        return Optional.ofNullable(
                preflight.cluster().storages(node).get(preflight.context()).get(name));
    }

    private PropertyPath pathOf(String slot, String property) {
        PropertyPath device = desired.declared().devices().get(slot);
        return device != null ? device.child(property) : isNew() ? PropertyPath.of("cloneFrom") : NODE;
    }

    private boolean isNew() {
        return desired.stage() == Stage.NOT_CREATED;
    }

    private String node() {
        return Objects.requireNonNullElse(desired.node(), container.node());
    }
}
