package dev.pulumiproxmox.simulator.export;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.core.Text;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/**
 * Describes a real cluster as a cluster file. It copies named fields only, so a field that a later Proxmox adds cannot
 * bring a secret in. All is sorted, so the file changes only when the cluster does.
 */
public final class ClusterExport {
    private static final String HEADER = "# A Proxmox VE cluster for the simulator: proxmox-simulator --cluster FILE\n";

    /** Without one of these privileges on a path, Proxmox silently leaves things out of its lists. */
    private static final List<Audit> AUDITS = List.of(
            new Audit("/nodes", "Sys.Audit", "the nodes' CPUs and memory"),
            new Audit("/sdn", "SDN.Audit SDN.Use", "bridges"),
            new Audit("/storage", "Datastore.Audit Datastore.AllocateSpace", "storages"),
            new Audit("/pool", "Pool.Audit", "pools"),
            new Audit("/vms", "VM.Audit", "templates"));

    private final RemoteApi api;
    private final Consumer<String> warnings;
    private final StorageExport storages;

    private record Audit(String path, String privileges, String shows) {}

    /** @param warnings is told of what the file lacks, other than what no file has */
    public ClusterExport(RemoteApi api, Consumer<String> warnings) {
        this.api = api;
        this.warnings = warnings;
        this.storages = new StorageExport(api, warnings);
    }

    public String yaml() throws IOException {
        int release = release();
        warnOfMissingPrivileges();
        var nodes = new TreeMap<String, Row>();
        for (JsonNode node : sorted(api.get("/nodes"), "node")) {
            String name = node.path("node").asText();
            if (node.path("status").asText().equals("online")) {
                nodes.put(name, node(name, node));
            } else {
                warnings.accept("node " + name + " is not online, so it and its templates are left out");
            }
        }
        if (nodes.isEmpty()) {
            throw new IOException("the cluster lists no node that is online");
        }
        return HEADER
                + dump(Row.of("release", release)
                        .with("nodes", nodes)
                        .with("storages", storages.describe(nodes.keySet()))
                        .with("pools", pools())
                        .with("templates", templates(List.copyOf(nodes.keySet()), release)));
    }

    private int release() throws IOException {
        String version = api.get("/version").path("version").asText();
        int release = version.matches("[1-8]\\..*") ? 8 : 9;
        if (!version.startsWith(release + ".")) {
            warnings.accept("the cluster runs Proxmox VE " + version + "; the simulator will imitate " + release);
        }
        return release;
    }

    private void warnOfMissingPrivileges() throws IOException {
        JsonNode granted = api.get("/access/permissions");
        for (Audit audit : AUDITS) {
            List<String> privileges = Text.list(audit.privileges());
            // The value is 1 if the privilege reaches the paths below.
            if (privileges.stream()
                    .noneMatch(name -> granted.path(audit.path()).path(name).asInt() == 1)) {
                warnings.accept("the token lacks %s on %s, so the file may lack %s"
                        .formatted(privileges.get(0), audit.path(), audit.shows()));
            }
        }
    }

    private Row node(String name, JsonNode listed) throws IOException {
        List<String> bridges = sorted(api.get("/nodes/" + name + "/network?type=any_bridge"), "iface").stream()
                .map(bridge -> bridge.path("iface").asText())
                .toList();
        List<String> files = storages.readNode(name);
        return Row.of("cpus", positive(listed.path("maxcpu").asLong()))
                .with("memoryMb", positive(listed.path("maxmem").asLong() / Sizes.MIB))
                .with("bridges", bridges)
                .with("files", files.isEmpty() ? null : files);
    }

    /** With the parents of nested pools, which the token may not see. */
    private List<String> pools() throws IOException {
        return api.get("/pools").findValuesAsText("poolid").stream()
                .<String>mapMulti((id, pools) -> {
                    for (int end = id.length(); end > 0; end = id.lastIndexOf('/', end - 1)) {
                        pools.accept(id.substring(0, end));
                    }
                })
                .distinct()
                .sorted()
                .toList();
    }

    private Map<Integer, Row> templates(List<String> nodes, int release) throws IOException {
        var pools = new HashMap<Integer, String>();
        api.get("/cluster/resources?type=vm")
                .forEach(
                        vm -> pools.put(vm.path("vmid").asInt(), vm.path("pool").textValue()));
        var templates = new TreeMap<Integer, Row>();
        for (String node : nodes) {
            // Unlike /cluster/resources, a node's own list does not lag.
            for (GuestKind kind : GuestKind.values()) {
                String path = "/nodes/" + node + "/" + kind.apiName();
                for (JsonNode guest : sorted(api.get(path), "vmid")) {
                    int id = guest.path("vmid").asInt();
                    if (guest.path("template").asInt() == 1) {
                        Consumer<String> warn = warning -> warnings.accept("template " + id + ": " + warning);
                        JsonNode real = api.get(path + "/" + id + "/config");
                        boolean isVm = kind == GuestKind.VM;
                        Map<String, Object> config = isVm
                                ? new TemplateExport(storages, node, release, warn).config(real)
                                : new ContainerExport(storages, node, warn).config(real);
                        if (isVm || config.containsKey("rootfs")) {
                            templates.put(
                                    id,
                                    Row.of("type", isVm ? null : kind.apiName())
                                            .with("node", node)
                                            .with("pool", pools.get(id))
                                            .with("config", config));
                        } else {
                            warn.accept("it is left out with its rootfs");
                        }
                    }
                }
            }
        }
        return templates;
    }

    static List<JsonNode> sorted(JsonNode list, String field) {
        return list.valueStream()
                .sorted(Comparator.comparing(row -> row.path(field).asText()))
                .toList();
    }

    static @Nullable Long positive(long number) {
        return number > 0 ? number : null;
    }

    private static String dump(Row cluster) {
        var options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        options.setIndicatorIndent(2);
        options.setIndentWithIndicator(true);
        options.setSplitLines(false);
        options.setDereferenceAliases(true);
        return new Yaml(options).dump(cluster);
    }
}
