package dev.pulumiproxmox.simulator.export;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import dev.pulumiproxmox.simulator.storage.StorageType;
import dev.pulumiproxmox.simulator.storage.VolumeName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * The storages of a real cluster, and the names of their files. It asks each node for their state and never reads their
 * definitions, which hold servers, users and paths.
 */
final class StorageExport {
    private static final List<String> FILE_CONTENT = List.of("iso", "import", "snippets", "vztmpl");

    /** The provider's own files belong to a stack, and their names hold a hash of what may be a secret. */
    private static final Pattern MADE_BY_A_STACK =
            Pattern.compile(".+-(image|cidata|seed-vm\\d+)-\\p{XDigit}{8,12}-\\p{XDigit}{12}\\.\\w+");

    private final RemoteApi api;
    private final Consumer<String> warnings;
    private final Map<String, StorageSpec> specs = new TreeMap<>();
    private final Map<String, Set<String>> filesByStore = new HashMap<>();

    StorageExport(RemoteApi api, Consumer<String> warnings) {
        this.api = api;
        this.warnings = warnings;
    }

    /** Notes a node's storages, and returns its files. Those on a shared storage are returned for one node only. */
    List<String> readNode(String node) throws IOException {
        var files = new ArrayList<String>();
        for (JsonNode row : ClusterExport.sorted(api.get("/nodes/" + node + "/storage"), "storage")) {
            // A backup server holds nothing that a program can use.
            if (row.path("enabled").asInt(1) == 1 && !row.path("type").asText().equals("pbs")) {
                StorageSpec spec = add(node, row);
                if (row.path("active").asInt(1) == 0) {
                    warnings.accept("storage " + spec.id() + " is not active on " + node + ", but will be in the copy");
                } else if (!filesByStore.containsKey(store(spec, node))) {
                    Set<String> found = files(node, spec);
                    filesByStore.put(store(spec, node), found);
                    files.addAll(found);
                }
            }
        }
        return files;
    }

    Optional<StorageSpec> find(String node, String id) {
        return Optional.ofNullable(specs.get(id)).filter(spec -> spec.isOn(node));
    }

    boolean hasFile(StorageSpec spec, String node, String volumeId) {
        return filesByStore.getOrDefault(store(spec, node), Set.of()).contains(volumeId);
    }

    Map<String, Object> describe(Set<String> allNodes) {
        var described = new TreeMap<String, Object>();
        specs.forEach((id, spec) -> {
            var storage = new LinkedHashMap<String, Object>();
            storage.put("type", spec.type().apiName());
            storage.put("content", spec.content());
            storage.put("shared", spec.isShared());
            if (!spec.nodes().equals(allNodes)) {
                storage.put("nodes", spec.nodes().stream().sorted().toList());
            }
            if (spec.capacityGib() > 0) {
                storage.put("capacityGib", spec.capacityGib());
            }
            described.put(id, storage);
        });
        return described;
    }

    /** A local storage may have another size on each node. The copy gets the largest. */
    private StorageSpec add(String node, JsonNode row) {
        String id = row.path("storage").asText();
        StorageSpec known = specs.computeIfAbsent(id, absent -> definition(id, row));
        var nodes = new HashSet<>(known.nodes());
        nodes.add(node);
        long capacity = Sizes.roundUp(row.path("total").asLong(), Sizes.GIB) / Sizes.GIB;
        StorageSpec spec =
                known.onlyOn(nodes.toArray(String[]::new)).withCapacityGib(Math.max(known.capacityGib(), capacity));
        specs.put(id, spec);
        return spec;
    }

    private StorageSpec definition(String id, JsonNode row) {
        List<String> content = Text.list(row.path("content").asText()).stream()
                .filter(StorageSpec.CONTENT_TYPES::contains)
                .sorted()
                .toList();
        String name = row.path("type").asText();
        StorageType type = Arrays.stream(StorageType.values())
                .filter(candidate -> candidate.apiName().equals(name))
                .findFirst()
                .orElseGet(() -> {
                    StorageType nearest = nearest(name, content);
                    warnings.accept("storage %s has the type %s, which the simulator lacks; it will be %s"
                            .formatted(id, name, nearest.apiName()));
                    return nearest;
                });
        return new StorageSpec(id, type, content, row.path("shared").asInt() == 1, Set.of(), 0);
    }

    private static StorageType nearest(String type, List<String> content) {
        return switch (type) {
            case "zfs" -> StorageType.ZFSPOOL;
            case "iscsidirect" -> StorageType.ISCSI;
            case "cephfs", "glusterfs" -> StorageType.NFS;
            default -> List.of("images", "rootdir").containsAll(content) ? StorageType.LVMTHIN : StorageType.DIR;
        };
    }

    private Set<String> files(String node, StorageSpec spec) throws IOException {
        var files = new TreeSet<String>();
        for (String content : FILE_CONTENT) {
            if (spec.type().isDirectory() && spec.holds(content)) {
                api
                        .get("/nodes/" + node + "/storage/" + spec.id() + "/content?content=" + content)
                        .findValuesAsText("volid")
                        .stream()
                        .filter(id -> !MADE_BY_A_STACK.matcher(id).matches() && canBeStored(spec, id))
                        .forEach(files::add);
            }
        }
        return files;
    }

    private boolean canBeStored(StorageSpec spec, String volumeId) {
        try {
            VolumeName.parse(spec.type(), volumeId.substring(volumeId.indexOf(':') + 1));
            return true;
        } catch (ApiError refused) {
            warnings.accept("the file " + volumeId + " is left out, because the simulator does not take its name");
            return false;
        }
    }

    private static String store(StorageSpec spec, String node) {
        return spec.isShared() ? spec.id() : spec.id() + "@" + node;
    }
}
