package dev.pulumiproxmox.pve;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One run's view of a cluster. All resources share its reads, so that their number does not grow with the stack. A write
 * invalidates the reads that it affects: see {@link WriteEffects}.
 */
public final class Cluster {
    private record ReadKey(ApiPath path, Map<String, String> parameters) {}

    private final PveApi api;
    private final Credentials credentials;
    private final StorageFiles files;
    private final Holders holders = new Holders(this);
    private final Map<ReadKey, SharedRead<?>> reads = new ConcurrentHashMap<>();

    public Cluster(ClientSettings settings) {
        api = new PveApi(settings, this::invalidateAfter);
        credentials = settings.credentials();
        files = new StorageFiles(api, new UploadRoutes(this, settings.endpoints()));
    }

    public PveApi api() {
        return api;
    }

    public Credentials credentials() {
        return credentials;
    }

    public StorageFiles files() {
        return files;
    }

    public Holders holders() {
        return holders;
    }

    /**
     * The start of the fingerprint of the cluster's own certificate authority, which every node shares and any login
     * may read. It is empty if a proxy in front of the API blocks that path.
     */
    public String id(CallContext context) {
        ApiRequest request = ApiRequest.get("read the cluster's id", ApiPath.node("localhost", "certificates", "info"));
        return sharedBy(request, reader -> {
                    try {
                        return api.get(reader, request)
                                .valueStream()
                                .filter(entry -> entry.path("filename").asText().equals("pve-root-ca.pem"))
                                .map(entry -> entry.path("fingerprint")
                                        .asText()
                                        .replace(":", "")
                                        .toLowerCase(Locale.ROOT))
                                .findFirst()
                                .map(digits -> digits.substring(0, Math.min(16, digits.length())))
                                .orElse("");
                    } catch (PveException.Refused refused) {
                        if (List.of(403, 404, 501).contains(refused.status())) return "";
                        throw refused;
                    }
                })
                .get(context);
    }

    /** VMs and containers by id, except those that we may not audit. */
    public SharedRead<SortedMap<Integer, Listed.Vm>> vms() {
        return shared(
                ApiRequest.get("list the cluster's VMs", ApiPath.of("cluster", "resources"))
                        .with("type", "vm"),
                list -> index(list, Listed.Vm::of, Listed.Vm::id));
    }

    /** A node's guests of one kind by id, except those that we may not audit. */
    public SharedRead<SortedMap<Integer, Listed.NodeVm>> guestsOn(GuestKind kind, String node) {
        return shared(
                ApiRequest.get("list the " + kind.noun() + "s of node " + node, ApiPath.node(node, kind.segment())),
                list -> index(list, Listed.NodeVm::of, Listed.NodeVm::id));
    }

    public SharedRead<SortedMap<Integer, Listed.NodeVm>> vmsOn(String node) {
        return guestsOn(GuestKind.VM, node);
    }

    public SharedRead<SortedMap<String, Listed.Node>> nodes() {
        return shared(
                ApiRequest.get("list the nodes", ApiPath.of("nodes")),
                list -> index(list, Listed.Node::of, Listed.Node::name));
    }

    public List<String> onlineNodes(CallContext context) {
        return nodes().get(context).values().stream()
                .filter(Listed.Node::online)
                .map(Listed.Node::name)
                .toList();
    }

    /** The storages that are enabled on a node, except those that we may not see. */
    public SharedRead<SortedMap<String, Listed.Storage>> storages(String node) {
        return shared(
                ApiRequest.get("list the storages of node " + node, ApiPath.node(node, "storage"))
                        .with("enabled", true)
                        .with("format", true),
                // The parameter leaves out only the disabled ones, not those that are limited to other nodes.
                list -> index(
                        list.valueStream().filter(entry -> entry.path("enabled").asInt(1) != 0),
                        entry -> Listed.Storage.of(node, entry),
                        Listed.Storage::name));
    }

    /** A node's appliance list by file name. Each node updates its own, once a day. */
    public SharedRead<SortedMap<String, Appliance>> appliances(String node) {
        return shared(
                ApiRequest.get("read the appliance list of node " + node, ApiPath.node(node, "aplinfo")),
                list -> index(list, Appliance::of, Appliance::file));
    }

    /** A node's bridges and SDN vnets, except those that we may not see. */
    public SharedRead<SortedMap<String, Listed.Bridge>> bridges(String node) {
        return shared(
                ApiRequest.get("list the bridges of node " + node, ApiPath.node(node, "network"))
                        .with("type", "any_bridge"),
                list -> index(list, Listed.Bridge::of, Listed.Bridge::name));
    }

    /** The ids of the pools that we may audit. */
    public SharedRead<List<String>> pools() {
        return shared(ApiRequest.get("list the pools", ApiPath.of("pools")), list -> list.valueStream()
                .map(entry -> entry.path("poolid").asText())
                .toList());
    }

    /** Forbidden without Sys.Audit on the node. */
    public SharedRead<Listed.Dns> dns(String node) {
        return shared(
                ApiRequest.get("read the DNS settings of node " + node, ApiPath.node(node, "dns")), Listed.Dns::of);
    }

    public SharedRead<Listed.Version> version() {
        return api.version();
    }

    public SharedRead<Permissions> permissions() {
        return shared(
                ApiRequest.get("read our own permissions", ApiPath.of("access", "permissions")),
                json -> Permissions.of(credentials, json));
    }

    /** The lowest free VMID that the cluster's settings allow. It reserves nothing. */
    public SharedRead<Integer> nextId() {
        return shared(ApiRequest.get("find a free VMID", ApiPath.of("cluster", "nextid")), JsonNode::asInt);
    }

    /**
     * Always sends a request. The answer does not depend on our permissions, so it tells a deleted VM from a forbidden
     * one.
     */
    public boolean isIdFree(CallContext context, int vmId) {
        try {
            api.get(
                    context,
                    ApiRequest.get("ask whether VMID " + vmId + " is free", ApiPath.of("cluster", "nextid"))
                            .with("vmid", vmId));
            return true;
        } catch (PveException.Refused refused) {
            if (refused.says("already exists")) return false;
            throw refused;
        }
    }

    /** Shares any other read. The same request must always come with the same parser. */
    public <T> SharedRead<T> shared(ApiRequest request, Function<JsonNode, T> parser) {
        return sharedBy(request, context -> parser.apply(api.get(context, request)));
    }

    private void invalidateAfter(ApiPath written) {
        reads.forEach((key, read) -> {
            if (WriteEffects.changes(written, key.path())) read.invalidate();
        });
    }

    @SuppressWarnings("unchecked")
    private <T> SharedRead<T> sharedBy(ApiRequest request, Function<CallContext, T> read) {
        return (SharedRead<T>) reads.computeIfAbsent(
                new ReadKey(request.path(), request.parameters()),
                key -> new SharedRead<>("Proxmox to " + request.purpose(), read));
    }

    private static <K extends Comparable<K>, V> SortedMap<K, V> index(
            JsonNode list, Function<JsonNode, V> parser, Function<V, K> key) {
        return index(list.valueStream(), parser, key);
    }

    private static <K extends Comparable<K>, V> SortedMap<K, V> index(
            Stream<JsonNode> entries, Function<JsonNode, V> parser, Function<V, K> key) {
        SortedMap<K, V> index = new TreeMap<>();
        entries.map(parser).forEach(entry -> index.put(key.apply(entry), entry));
        return Collections.unmodifiableSortedMap(index);
    }
}
