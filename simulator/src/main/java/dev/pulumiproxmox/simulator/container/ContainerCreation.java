package dev.pulumiproxmox.simulator.container;

import dev.pulumiproxmox.simulator.access.Caller;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.cluster.GuestReferences;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.schema.ContainerKeys;
import dev.pulumiproxmox.simulator.storage.Blob;
import dev.pulumiproxmox.simulator.storage.Storages;
import dev.pulumiproxmox.simulator.storage.Volume;
import dev.pulumiproxmox.simulator.task.Task;
import dev.pulumiproxmox.simulator.task.TaskContext;
import dev.pulumiproxmox.simulator.vm.ConfigValues;
import dev.pulumiproxmox.simulator.vm.Drive;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Makes a container from an OS template, whose name stands for its contents. Without one, as in a cluster file, the root is blank. */
public record ContainerCreation(Cluster cluster, Caller caller, String node, int id, Map<String, String> params) {
    private static final Pattern OS_TYPE =
            Pattern.compile("debian|devuan|ubuntu|centos|fedora|opensuse|archlinux|alpine|gentoo|nixos");
    private static final Pattern ARCHITECTURE = Pattern.compile("i386|arm64|armhf|riscv32|riscv64");

    /** Checks the request and takes the id. Returns the work that is left for the task. */
    public Consumer<Task> prepare() {
        checkRequest();
        var settings = new TreeMap<>(params);
        settings.keySet().removeIf(key -> ContainerKeys.ALL.field(key) == null || key.equals("unprivileged"));
        var privileges = new ContainerPrivileges(cluster, caller, id, params.get("pool"), isUnprivileged());
        settings.forEach((key, value) -> privileges.check(key, Map.of(), Optional.of(value)));
        template().ifPresent(file -> privileges.checkVolume(file, "vztmpl"));
        List<Drive> mounts = mounts(settings);
        settings.keySet().removeIf(key -> ContainerKeys.isMount(key) || key.startsWith("unused"));

        var draft = new Container(cluster.timeline, id, node);
        var changes = new PendingSettings(cluster, draft);
        changes.stage(settings, List.of(), List.of());
        changes.applyAll(TaskContext.REQUEST);

        Container container = new Container(cluster.timeline, id, node).set("lock", "create");
        cluster.vms.add(container);
        return task -> cluster.locks.hold(task, GuestKind.CONTAINER, id, () -> {
            var volumes = new ContainerVolumes(cluster, task, node, id);
            try {
                build(task, draft, mounts, volumes);
            } catch (ApiError e) {
                volumes.undo();
                new GuestReferences(cluster).abandoned(container);
                throw e.prefixed("unable to create CT " + id + " - ");
            }
            container.restore(draft.save());
            container.origin = new Container.Origin(
                    template().orElse(""),
                    params.getOrDefault("ssh-public-keys", ""),
                    Optional.ofNullable(params.get("password")));
            if (params.containsKey("pool")) {
                cluster.access.pools().assign(id, params.get("pool"));
            }
        });
    }

    private void checkRequest() {
        ApiError.failIf("1".equals(params.get("restore")), "the simulator has no backups to restore");
        if (!isUnprivileged() && !cluster.isPve8()) {
            caller.require("/", "Sys.Modify");
        }
        if ("1".equals(params.get("ha-managed"))) {
            caller.require("/", "Sys.Console");
        }
        cluster.vms.requireFree(id, "");
        ConfigValues.checkSshKeys(params.getOrDefault("ssh-public-keys", ""));
        cluster.access.pools().requireUsable(params.get("pool"));
        if (!caller.mayAllocate(String.valueOf(id), params.get("pool"))) {
            throw ApiError.forbidden("");
        }
    }

    /** A bare number is a size on the storage of the request. Without any mount point, the root gets 4 GiB there. */
    private List<Drive> mounts(Map<String, String> settings) {
        String storage = params.getOrDefault("storage", "local");
        List<Drive> mounts = Container.mountsIn(settings).stream()
                .map(mount -> mount.print().matches("\\d+(\\.\\d+)?")
                        ? mount.with("file", storage + ":" + mount.file())
                        : mount)
                .toList();
        ApiError.failIf(
                !mounts.isEmpty() && !settings.containsKey("rootfs"),
                "mount points configured, but 'rootfs' not set - aborting");
        List<Drive> all = mounts.isEmpty() ? List.of(Drive.parse("rootfs", storage + ":4")) : mounts;
        all.stream()
                .filter(mount -> Container.typeOf(mount).equals("volume"))
                .forEach(mount -> checkStorage(Storages.storageOf(mount.file())));
        return all;
    }

    private void checkStorage(String storage) {
        if (!cluster.storages.store(node, storage).spec().holds("rootdir")) {
            throw ApiError.badParameter("storage", "storage '" + storage + "' does not support container directories");
        }
        caller.requireSpace(storage);
    }

    private void build(Task task, Container draft, List<Drive> mounts, ContainerVolumes volumes) {
        Optional<Volume> archive =
                template().map(file -> cluster.storages.locate(node, file).volume());
        for (Drive mount : mounts) {
            Blob content = archive.filter(found -> mount.slot().equals("rootfs"))
                    .map(Volume::blob)
                    .orElse(null);
            Drive made = volumes.allocateIfRequested(mount, content);
            if (made.hasVolume()) {
                task.log("mounting '"
                        + cluster.storages.locate(node, made.file()).volume().id() + "'");
            }
            draft.config.put(mount.slot(), made.print());
        }
        archive.ifPresent(file -> task.log("extracting archive '"
                + cluster.storages.locate(node, file.id()).path() + "'"));
        String name = archive.map(file -> file.name().name()).orElse(draft.value("ostype"));
        task.simulateWork();
        if (!draft.value("ostype").equals("unmanaged")) {
            draft.config.put("ostype", found(OS_TYPE, name.replaceAll("rocky|alma", "centos"), "alpine"));
        }
        draft.config.putIfAbsent("arch", found(ARCHITECTURE, name, "amd64"));
        draft.config.putIfAbsent("hostname", "CT" + id);
        draft.config.putIfAbsent("memory", "512");
        draft.config.putIfAbsent("swap", "512");
        if (isUnprivileged()) {
            draft.config.put("unprivileged", "1");
        }
    }

    private static String found(Pattern word, String fileName, String otherwise) {
        var match = word.matcher(fileName);
        return match.find() ? match.group() : otherwise;
    }

    private boolean isUnprivileged() {
        return params.getOrDefault("unprivileged", cluster.isPve8() ? "0" : "1").equals("1");
    }

    private Optional<String> template() {
        return Optional.ofNullable(params.get("ostemplate"));
    }
}
