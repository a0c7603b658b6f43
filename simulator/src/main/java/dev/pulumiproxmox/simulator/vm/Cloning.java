package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.access.Caller;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.GuestReferences;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.schema.DeviceSchemas;
import dev.pulumiproxmox.simulator.storage.Storages;
import dev.pulumiproxmox.simulator.storage.Volume;
import dev.pulumiproxmox.simulator.task.Task;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Copies a VM. The id is only taken inside the task, so several clones can be given the same one. */
public record Cloning(Cluster cluster, Caller caller, String node, int sourceId, Map<String, String> params) {
    private static final Duration LOCK_TIMEOUT = Duration.ofSeconds(1);

    /** These checks run once for the request, and again when the task has its locks. */
    public Vm check() {
        Vm source = cluster.vms.loadForProcess(node, sourceId);
        cluster.access.pools().requireUsable(params.get("pool"));
        String target = cluster.nodes.get(target()).name();
        String storage = params.get("storage");
        if (storage != null) {
            cluster.storages.store(node, storage).spec().requireImages();
            ApiError.failIf(
                    !cluster.storages.store(target, storage).spec().isShared() && !target.equals(node),
                    "can't clone to non-shared storage '" + storage + "'");
        }
        source.checkLock();
        Map<String, String> settings = settingsOf(source);
        for (String parameter : List.of("storage", "format")) {
            ApiError.failIf(
                    params.containsKey(parameter) && !isFull(source),
                    "parameter '" + parameter + "' not allowed for linked clones");
        }
        List<Drive> drives = Drive.allIn(settings);
        drives.forEach(this::checkStorageAccess);
        settings.forEach(new KeyPrivileges(caller, sourceId, null)::checkHostAccess);
        ApiError.failIf(
                !target.equals(node)
                        && drives.stream()
                                .anyMatch(drive -> drive.hasVolume()
                                        && !cluster.storages
                                                .specOf(drive.file())
                                                .isShared()),
                "can't clone VM to node '" + target + "' (VM uses local storage)");
        ApiError.failIf(
                cluster.vms.isTaken(newId()), "unable to create VM " + newId() + ": config file already exists");
        drives.forEach(drive -> checkClonable(source, drive));
        return source;
    }

    public void run(Task task) {
        task.sleep(cluster.settings.cloneLeadTime);
        boolean shared = !cluster.vms.loadForProcess(node, sourceId).isRunning();
        cluster.locks.hold(
                task,
                sourceId,
                shared,
                LOCK_TIMEOUT,
                () -> cluster.locks.hold(task, newId(), false, LOCK_TIMEOUT, () -> build(check(), task)));
    }

    private void build(Vm source, Task task) {
        task.log("creating a clone of VM " + sourceId + " with ID " + newId());
        NavigableMap<String, String> config = inherited(source);
        Vm clone = cluster.vms.add(newId(), node, "clone");

        clone.config.put("description", " qmclone temporary file");
        new GuestReferences(cluster).cloned(source, clone);
        Runnable write = () -> {
            clone.config.clear();
            clone.config.putAll(config);
            clone.normalize();
        };
        var disks = new VolumeAllocator(cluster, task, node, newId());
        var target = new VolumeAllocator.Target(
                params.get("storage"), params.get("format"), Long.parseLong(params.getOrDefault("bwlimit", "0")));
        try {
            for (Drive drive : Drive.allIn(settingsOf(source))) {
                if (!drive.isRemovable()) {
                    Volume volume = isCopied(source, drive)
                            ? disks.fullClone(source, drive, target, isOfSnapshot())
                            : disks.linkedClone(drive);
                    config.put(
                            drive.slot(),
                            drive.withVolume(volume).withSize(volume.size()).print());
                    write.run();
                }
            }
            task.simulateWork();
        } catch (ApiError e) {
            disks.undo();
            new GuestReferences(cluster).abandoned(clone);
            throw e.prefixed("clone failed: ");
        }
        config.remove("lock");
        write.run();
        clone.moveTo(target());
        if (params.containsKey("pool")) {
            cluster.access.pools().assign(newId(), params.get("pool"));
        }
    }

    /** The source's configuration without its disks, and with new MACs, UUID and generation id. */
    private NavigableMap<String, String> inherited(Vm source) {
        var config = new TreeMap<>(settingsOf(source));
        Drive.allIn(config).stream()
                .filter(drive -> !drive.isRemovable())
                .forEach(drive -> config.remove(drive.slot()));
        config.keySet().removeIf(key -> key.matches("template|parent|snaptime|unused\\d+"));
        ConfigValues.nicsIn(config).replaceAll((key, nic) -> ConfigValues.nic(nic, true));
        var smbios = DeviceSchemas.SMBIOS.parse(config.getOrDefault("smbios1", ""));
        smbios.put("uuid", ConfigValues.newUuid());
        config.put("smbios1", DeviceSchemas.SMBIOS.print(smbios));
        config.computeIfPresent("vmgenid", (key, id) -> id.equals("0") ? id : ConfigValues.newUuid());

        config.put("lock", "clone");
        config.put("name", params.getOrDefault("name", "Copy-of-VM-" + config.getOrDefault("name", "" + sourceId)));
        if (!params.getOrDefault("description", "").isEmpty()) {
            config.put("description", Vm.stored("description", params.getOrDefault("description", "")));
        }
        return config;
    }

    private void checkStorageAccess(Drive drive) {
        if (drive.file().equals("cdrom")) {
            caller.require("/", "Sys.Console");
        } else if (!drive.isCdrom()) {
            caller.requireSpace(params.getOrDefault("storage", Storages.storageOf(drive.file())));
        }
    }

    private void checkClonable(Vm source, Drive drive) {
        ApiError.failIf(
                drive.slot().equals("tpmstate0") && isFull(source) && source.isRunning() && !isOfSnapshot(),
                "cannot clone TPM state while VM is running");
        ApiError.failIf(
                !drive.isRemovable() && !isCopied(source, drive) && !allowsLinkedClone(drive),
                "Linked clone feature is not supported for '" + drive.file() + "' (" + drive.slot() + ")");
    }

    private boolean allowsLinkedClone(Drive drive) {
        return cluster.storages
                .specOf(drive.file())
                .type()
                .allowsLinkedClone(cluster.storages.nameOf(drive.file()), isOfSnapshot());
    }

    private Map<String, String> settingsOf(Vm source) {
        return isOfSnapshot() ? Snapshots.kept(source, params.getOrDefault("snapname", "")) : source.config;
    }

    private boolean isOfSnapshot() {
        return params.containsKey("snapname");
    }

    private boolean isCopied(Vm source, Drive drive) {
        return isFull(source) || drive.isCloudInit() || drive.slot().equals("tpmstate0");
    }

    private boolean isFull(Vm source) {
        return params.getOrDefault("full", source.isTemplate() ? "0" : "1").equals("1");
    }

    private int newId() {
        return Integer.parseInt(params.get("newid"));
    }

    private String target() {
        String target = params.getOrDefault("target", node);
        return target.equals("localhost") ? node : target;
    }
}
