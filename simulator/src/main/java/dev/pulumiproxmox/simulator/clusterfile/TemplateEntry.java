package dev.pulumiproxmox.simulator.clusterfile;

import dev.pulumiproxmox.simulator.ApiClient;
import dev.pulumiproxmox.simulator.access.Accounts;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.container.ContainerCreation;
import dev.pulumiproxmox.simulator.container.ContainerTemplating;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.schema.ContainerKeys;
import dev.pulumiproxmox.simulator.schema.DriveSchemas;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.VmKeys;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import dev.pulumiproxmox.simulator.storage.Storages;
import dev.pulumiproxmox.simulator.task.Task;
import dev.pulumiproxmox.simulator.vm.Drive;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One template of a cluster file. */
record TemplateEntry(Entry template, Cluster cluster) {
    void create(ApiClient api) {
        template.withKeys("type", "node", "pool", "config");
        var params = new HashMap<>(Map.of("vmid", template.key(Formats.VMID)));
        List<String> nodes = cluster.nodes.names();
        String node = template.find("node").map(entry -> entry.oneOf(nodes)).orElse(nodes.get(0));
        template.find("pool").ifPresent(pool -> {
            pool.attempt(() -> api.get("/pools", "poolid", pool.text(Formats.POOL_ID)));
            params.put("pool", pool.text());
        });
        Map<String, Entry> config = template.find("config").map(Entry::map).orElse(Map.of());
        config.forEach((key, entry) -> params.put(key, value(entry, node)));
        try {
            if (isContainer()) {
                cluster.timeline.run(() -> createContainer(node, params));
            } else {
                params.put("template", "1");
                api.post("/nodes/" + node + "/qemu", params);
            }
        } catch (ApiError refused) {
            throw refused.errors().entrySet().stream()
                    .findFirst()
                    .map(error -> config.getOrDefault(error.getKey(), template).error(error.getValue()))
                    .orElseGet(() -> template.error(refused.reason()));
        }
    }

    /** Not through the API, which would ask for an OS template. */
    private void createContainer(String node, Map<String, String> params) {
        int id = Integer.parseInt(template.key());
        Consumer<Task> creation =
                new ContainerCreation(cluster, cluster.access.caller(Accounts.ROOT), node, id, params).prepare();
        Task task = cluster.tasks.fork(
                node, "vzcreate", id, Accounts.ROOT, creation.andThen(new ContainerTemplating(cluster, node, id)::run));
        ApiError.failIf(!task.awaitEnd(Duration.ofHours(1)) || task.failed(), String.valueOf(task.exitStatus()));
    }

    private boolean isContainer() {
        return template.find("type")
                .map(type -> type.oneOf(List.of("qemu", "lxc")))
                .orElse("qemu")
                .equals("lxc");
    }

    private String value(Entry setting, String node) {
        Field field = (isContainer() ? ContainerKeys.ALL : VmKeys.ALL).field(setting.key());
        if (field == null) {
            throw setting.error(
                    isContainer()
                            ? "a container has no such setting. Use the keys that `pct set` takes"
                            : "a VM has no such setting. Use the keys that `qm create` takes");
        }
        if (field.type() == Field.Type.BOOLEAN) {
            return setting.flag() ? "1" : "0";
        }
        String value = setting.text(field);
        if (DriveSchemas.isDrive(setting.key())) {
            checkVolume(setting, Drive.parse(setting.key(), value), node);
        }
        return value;
    }

    /** The API refuses these too, but without naming the drive. */
    private void checkVolume(Entry setting, Drive drive, String node) {
        if (!drive.hasVolume()) {
            return;
        }
        String id = Storages.storageOf(drive.file());
        StorageSpec storage = cluster.settings.storages.get(id);
        if (storage == null || !storage.isOn(node)) {
            throw setting.error("node " + node + " has no storage '" + id + "'");
        }
        if (drive.file().startsWith(id + ":iso/")) {
            return;
        }
        if (!drive.file().matches("[^:]+:(\\d+(\\.\\d+)?|cloudinit)")) {
            throw setting.error(
                    "give a disk's size in GiB, as in %1$s:8, or %1$s:cloudinit, in place of a volume".formatted(id));
        }
        setting.attempt(storage::requireImages);
    }
}
