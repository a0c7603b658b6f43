package dev.pulumiproxmox.simulator.clusterfile;

import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.NodeSpec;
import dev.pulumiproxmox.simulator.cluster.Settings;
import dev.pulumiproxmox.simulator.core.Release;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import dev.pulumiproxmox.simulator.storage.StorageType;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A YAML file that describes a cluster. A bad one is refused with an {@link IllegalArgumentException} that names its
 * line and the cause.
 */
public final class ClusterFile {
    /** One sector of an ISO. Proxmox cannot import a file that is empty. */
    private static final int FILE_SIZE = 2048;

    private final Entry root;

    private ClusterFile(Entry root) {
        this.root = root;
    }

    public static ClusterFile read(Path file) {
        return new ClusterFile(
                Entry.root(file).withKeys("release", "rootPassword", "nodes", "storages", "pools", "templates"));
    }

    /** Sets what a simulator needs before it starts. What the file leaves out stays as it is. */
    public void configure(Settings settings) {
        root.find("release").ifPresent(release -> settings.release = release(release));
        root.find("rootPassword").ifPresent(password -> settings.password = password.text());
        root.find("nodes").ifPresent(nodes -> {
            if (nodes.map().isEmpty()) {
                throw nodes.error("a cluster needs at least one node");
            }
            settings.nodes.clear();
            nodes.map().forEach((name, node) -> settings.nodes.put(name, node(node)));
        });
        root.find("storages").ifPresent(storages -> {
            settings.storages.clear();
            storages.map().forEach((id, storage) -> settings.storages.put(id, storage(storage, settings)));
        });
    }

    /** Creates the files, pools and templates. They go through the API, so its rules apply to them. */
    public void populate(Simulator simulator, Cluster cluster) {
        for (Entry node : section("nodes")) {
            for (Entry file : node.find("files").map(Entry::items).orElse(List.of())) {
                requireContent(file, cluster.settings.storages);
                file.attempt(() -> simulator.putFile(node.key(), file.text(), new byte[FILE_SIZE]));
            }
        }
        // Sorted, a nested pool comes after its parent.
        List<Entry> pools = root.find("pools").map(Entry::items).orElse(List.of()).stream()
                .sorted(Comparator.comparing(Entry::text))
                .toList();
        for (Entry pool : pools) {
            pool.attempt(() -> simulator.root().post("/pools", "poolid", pool.text(Formats.POOL_ID)));
        }
        for (Entry template : section("templates")) {
            new TemplateEntry(template, cluster).create(simulator.root());
        }
        simulator.refreshResources();
    }

    private Collection<Entry> section(String name) {
        return root.find(name).map(Entry::map).orElse(Map.of()).values();
    }

    private static Release release(Entry release) {
        if (!release.text().matches("[89](\\.\\d+)*")) {
            throw release.error("the simulator imitates Proxmox VE 8 and 9, not '" + release.text() + "'");
        }
        return release.text().startsWith("8") ? Release.PVE_8 : Release.PVE_9;
    }

    private static NodeSpec node(Entry node) {
        node.withKeys("cpus", "memoryMb", "bridges", "files");
        NodeSpec usual = NodeSpec.named(node.key(Formats.NODE));
        return new NodeSpec(
                usual.name(),
                node.find("cpus").map(Entry::count).orElse(usual.cpus()),
                node.find("memoryMb").map(size -> (long) size.count()).orElse(usual.memoryMb()),
                node.find("bridges")
                        .map(bridges -> bridges.items().stream()
                                .map(bridge -> bridge.text(Formats.BRIDGE))
                                .distinct()
                                .toList())
                        .orElse(usual.bridges()),
                usual.hasKvm());
    }

    private static StorageSpec storage(Entry storage, Settings settings) {
        storage.withKeys("type", "content", "shared", "nodes", "capacityGib");
        List<String> types =
                Arrays.stream(StorageType.values()).map(StorageType::apiName).toList();
        String type = storage.find("type")
                .orElseThrow(() -> storage.error("it needs a type, one of " + String.join(", ", types)))
                .oneOf(types);
        StorageSpec usual =
                StorageSpec.of(storage.key(Formats.STORAGE_ID), StorageType.valueOf(type.toUpperCase(Locale.ROOT)));
        List<String> nodes = storage.find("nodes")
                .map(list -> choices(list, settings.nodes.keySet()))
                .orElse(List.of());
        return new StorageSpec(
                        usual.id(),
                        usual.type(),
                        storage.find("content")
                                .map(list -> choices(list, StorageSpec.CONTENT_TYPES))
                                .orElse(usual.content()),
                        storage.find("shared").map(Entry::flag).orElse(usual.isShared()),
                        usual.nodes(),
                        storage.find("capacityGib")
                                .map(size -> (long) size.count())
                                .orElse(usual.capacityGib()))
                .onlyOn(nodes.toArray(String[]::new));
    }

    private static List<String> choices(Entry list, Collection<String> names) {
        return list.items().stream().map(item -> item.oneOf(names)).distinct().toList();
    }

    private static void requireContent(Entry file, Map<String, StorageSpec> storages) {
        if (!file.text().matches("[^:/]+:(iso|import|snippets|vztmpl)/.+")) {
            throw file.error("'" + file.text() + "' is not a file's id, such as local:iso/debian.iso");
        }
        List<String> parts = List.of(file.text().split("[:/]", 3));
        StorageSpec storage = storages.get(parts.get(0));
        if (storage != null && !storage.holds(parts.get(1))) {
            throw file.error("storage '" + storage.id() + "' lacks the content type " + parts.get(1));
        }
    }
}
