package dev.pulumiproxmox.simulator.container;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.ContainerKeys;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import dev.pulumiproxmox.simulator.task.TaskContext;
import dev.pulumiproxmox.simulator.vm.Drive;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Every change to a container is made pending first, and then applied as far as its state allows. */
record PendingSettings(Cluster cluster, Container container) {
    /** These only change the file. */
    private static final Set<String> ALWAYS_APPLIED =
            Set.copyOf(Text.list("description onboot startup protection hostname hookscript cores tags lock"));

    /** Removing a NIC from a running container works only for the first ten. */
    private static final Pattern UNPLUGGED = Pattern.compile("swap|cpulimit|cpuunits|unused\\d+|net\\d");

    private static final Pattern PLUGGED = Pattern.compile("memory|swap|cpulimit|cpuunits|net\\d+");

    /** Returns the keys that it touched. */
    Set<String> stage(Map<String, String> settings, List<String> deletes, List<String> reverts) {
        reverts.forEach(container.pending::remove);
        reverts.forEach(container.pendingDeletes::remove);
        var touched = new HashSet<>(settings.keySet());
        for (String key : deletes) {
            if (container.config.containsKey(key) || container.pending.containsKey(key)) {
                checkDelete(key);
                touched.add(key);
                // A pending value stays, and is applied after the delete. Only a revert takes it back.
                container.pendingDeletes.put(key, false);
            }
        }
        new TreeMap<>(settings).forEach((key, value) -> {
            container.pending.put(key, accepted(key, value));
            container.pendingDeletes.remove(key);
        });
        container.pending.entrySet().removeIf(entry -> entry.getValue().equals(container.config.get(entry.getKey())));
        container.pendingDeletes.keySet().retainAll(container.config.keySet());
        return touched;
    }

    /** As at a start or a stop, where a change that fails stays pending. */
    void applyAll(TaskContext work) {
        apply(key -> true, () -> {}).values().forEach(work::log);
        container.normalize();
    }

    /**
     * Applies those of the selected changes that need no restart, and returns the errors by key.
     *
     * @param write called where Proxmox writes the file on the way
     */
    Map<String, String> apply(Predicate<String> selected, Runnable write) {
        var errors = new TreeMap<String, String>();
        boolean running = container.isRunning();
        for (String key : List.copyOf(container.pending.keySet())) {
            if (selected.test(key) && ALWAYS_APPLIED.contains(key)) {
                set(key);
            }
        }
        for (String key : List.copyOf(container.pendingDeletes.keySet())) {
            if (selected.test(key)
                    && (!running
                            || ALWAYS_APPLIED.contains(key)
                            || UNPLUGGED.matcher(key).matches())) {
                attempt(key, errors, () -> delete(key));
            }
        }
        for (String key : List.copyOf(container.pending.keySet())) {
            boolean isNewDevice = key.matches("(mp|dev)\\d+") && !container.config.containsKey(key);
            if (selected.test(key)
                    && (!running || isNewDevice || PLUGGED.matcher(key).matches())) {
                attempt(key, errors, () -> {
                    set(key);
                    if (running && key.startsWith("net")) {
                        write.run();
                    }
                });
            }
        }
        return errors;
    }

    private void checkDelete(String key) {
        ApiError.failIf(key.matches("memory|rootfs|ostype"), "unable to delete required option '" + key + "'");
        ApiError.failIf(key.equals("unprivileged"), "unable to delete read-only option: '" + key + "'");
        if (key.matches("(mp|unused)\\d+")) {
            container.checkProtection("can't remove " + container.label() + " drive '" + key + "'");
        }
    }

    private String accepted(String key, String value) {
        switch (Text.family(key)) {
            case "rootfs", "mp" -> checkMount(Drive.parse(key, value));
            case "net" -> new ContainerNetwork(cluster, container.node()).checkSent(key, value);
            case "hookscript" -> checkHookScript(value);
            case "dev" ->
                ApiError.failIf(!ContainerKeys.DEVICE.parse(value).containsKey("path"), "Path has to be defined");
            case "unprivileged" -> throw ApiError.failure("unable to modify read-only option: '" + key + "'");
            default -> {}
        }
        return switch (key) {
            case "nameserver", "searchdomain" -> String.join(" ", Text.list(value));
            case "tags" -> cluster.options.normalizeTags(value);
            case "cpuunits" -> String.valueOf(Math.min(10_000, Integer.parseInt(value)));
            default -> value;
        };
    }

    private void checkMount(Drive mount) {
        container.checkProtection("can't update " + container.label() + " drive '" + mount.slot() + "'");
        if (Container.typeOf(mount).equals("volume")) {
            StorageSpec storage = cluster.storages.specOf(mount.file());
            ApiError.failIf(
                    !storage.holds("rootdir"),
                    "storage '" + storage.id() + "' does not allow content type 'rootdir' (Container)");
        }
    }

    private void checkHookScript(String volumeId) {
        var script = cluster.storages.locate(container.node(), volumeId);
        ApiError.failIf(
                !script.name().content().equals("snippets"), "'" + volumeId + "' is not in the snippets directory");
        ApiError.failIf(script.find().isEmpty(), "script '" + volumeId + "' does not exist");
    }

    private void attempt(String key, Map<String, String> errors, Runnable change) {
        try {
            change.run();
        } catch (ApiError e) {
            String failed = container.isRunning() ? "unable to hotplug %s: " : "unable to apply pending change %s : ";
            errors.put(key, failed.formatted(key) + e.describe() + "\n");
        }
    }

    /** An unused volume that something else in the container still names loses only its key. */
    private void delete(String key) {
        if (key.startsWith("mp")) {
            container.drive(key).ifPresent(mount -> container.detach(cluster.storages, mount));
        } else if (key.startsWith("unused")) {
            container
                    .drive(key)
                    .filter(unused -> !container.inSnapshot(unused.file())
                            && container.allDrives().stream()
                                    .noneMatch(mount ->
                                            !mount.isUnused() && mount.file().equals(unused.file())))
                    .ifPresent(unused -> ContainerVolumes.freeIfOwned(cluster.storages, container, unused));
        }
        container.config.remove(key);
        container.pendingDeletes.remove(key);
    }

    /** A new {@code rootfs} is stored as sent: nothing is allocated, and the old volume is forgotten. */
    private void set(String key) {
        String value = container.pending.getOrDefault(key, "");
        if (key.startsWith("net")) {
            value = ContainerNetwork.complete(value, false);
            if (container.isRunning()) {
                new ContainerNetwork(cluster, container.node()).checkBridge(key, value);
                ContainerNetwork.checkNameIsFree(container, key, value);
            }
        } else if (key.startsWith("mp")) {
            value = mounted(Drive.parse(key, value)).print();
            container.drive(key).ifPresent(old -> container.detach(cluster.storages, old));
        }
        container.config.put(key, value);
        container.pending.remove(key);
    }

    /** A stopped container takes a volume that does not exist, and fails at its start. */
    private Drive mounted(Drive mount) {
        if (mount.requestsNewDisk() || !mount.hasVolume()) {
            return new ContainerVolumes(cluster, TaskContext.REQUEST, container.node(), container.id())
                    .allocateIfRequested(mount, null);
        }
        var location = cluster.storages.locate(container.node(), mount.file());
        return container.isRunning() || location.find().isPresent()
                ? mount.withSize(location.volume().size())
                : mount;
    }
}
