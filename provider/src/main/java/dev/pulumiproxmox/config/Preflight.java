package dev.pulumiproxmox.config;

import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Spelling;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.Permissions;
import dev.pulumiproxmox.pve.SharedRead;
import dev.pulumiproxmox.pve.StorageTraits;
import dev.pulumiproxmox.pve.VolumeId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Gathers what one resource's plan needs and the cluster lacks, to report it all at once. What the token may not see is
 * never called missing.
 */
public final class Preflight {
    private final Cluster cluster;
    private final CallContext context;
    private final RunMemory memory;
    private final Problems problems = new Problems();
    private final Map<String, Set<String>> missingPrivileges = new TreeMap<>();

    public Preflight(Cluster cluster, CallContext context, RunMemory memory) {
        this.cluster = cluster;
        this.context = context;
        this.memory = memory;
    }

    public Cluster cluster() {
        return cluster;
    }

    public RunMemory memory() {
        return memory;
    }

    public CallContext context() {
        return context;
    }

    /** The problems found so far, to which the caller may add its own. */
    public Problems problems() {
        return problems;
    }

    public Permissions permissions() {
        return cluster.permissions().get(context);
    }

    /** Checks that the login has each of these privileges. */
    public void need(String aclPath, String... privileges) {
        for (String privilege : privileges) needAny(aclPath, privilege);
    }

    /** Checks that the login has one of these privileges. If it has none, the report suggests the first. */
    public void needAny(String aclPath, String... privileges) {
        if (!permissions().hasAny(aclPath, privileges)) {
            missingPrivileges.computeIfAbsent(aclPath, path -> new TreeSet<>()).add(privileges[0]);
        }
    }

    public void needRoot(PropertyPath path, String fix) {
        if (!permissions().isRoot()) {
            problems.error(path, "Proxmox lets only the root@pam login set this, not even root's API tokens", fix);
        }
    }

    /** Whether this run makes any of these objects, which the cluster lacks. See {@link PlannedObjects#willMake}. */
    public boolean willMake(ObjectName... objects) {
        return memory.objects().willMake(List.of(objects), context);
    }

    /** Waits for an object if the program has a new resource for it. Otherwise it returns at once. */
    public void awaitIfDeclared(ObjectName object) {
        memory.objects().awaitIfDeclared(object, context);
    }

    /** Checks that the cluster has the pool, or that this run makes it. */
    public void pool(PropertyPath path, String name) {
        if (permissions().has("/pool/" + name, "Pool.Audit")
                && cluster.pools().ifAllowed(context).isPresent()) {
            exists(path, ObjectName.pool(name), cluster.pools(), pools -> pools);
        }
    }

    /** Checks that an object exists or will, against a shared list, which is read again before anything is called missing from it. */
    public <T> void exists(
            PropertyPath path, ObjectName object, SharedRead<T> list, Function<T, Collection<String>> ids) {
        if (!ids.apply(list.get(context)).contains(object.id())) exists(path, object, ids.apply(list.fresh(context)));
    }

    /**
     * Checks that an object exists, or that this run makes it.
     *
     * @param existing the ids of all the objects of its kind
     */
    public void exists(PropertyPath path, ObjectName object, Collection<String> existing) {
        if (!existing.contains(object.id()) && !willMake(object)) {
            problems.error(
                    path,
                    "the cluster has no " + object.kind() + " \"" + object.id() + "\"",
                    Spelling.suggest(
                            object.id(),
                            existing,
                            "Create it first. If the program declares it, refer to that resource or add it to dependsOn"));
        }
    }

    /** Whether the node exists and is online. */
    public boolean node(PropertyPath path, String name) {
        Map<String, Listed.Node> nodes = cluster.nodes().get(context);
        Listed.Node node = nodes.get(name);
        if (node == null) {
            problems.error(path, "the cluster has no node \"" + name + "\"", hint(name, nodes.keySet()));
        } else if (!node.online()) {
            problems.error(path, "node " + name + " is offline", "Bring it back, or choose another");
        }
        return node != null && node.online();
    }

    /**
     * The storage, if the node has it, it can store this content and it is active. It is also empty if we may not see
     * it, or if it is only planned.
     */
    public Optional<Listed.Storage> storage(PropertyPath path, String node, String name, String content) {
        Map<String, Listed.Storage> storages = cluster.storages(node).get(context);
        Listed.Storage storage = storages.get(name);
        List<String> suitable = storages.values().stream()
                .filter(other -> other.canWrite(content))
                .map(Listed.Storage::name)
                .toList();
        if (storage == null) {
            if (permissions().maySeeStorage(name)) {
                problems.error(path, "node " + node + " has no storage \"" + name + "\"", hint(name, suitable));
            }
        } else if (!storage.takes(content)) {
            problems.error(
                    path,
                    "storage " + name + " does not take " + content + " content",
                    contentFix(storage, content, suitable));
        } else if (!storage.canWrite(content)) {
            problems.error(
                    path,
                    "storage %s is of type %s, where Proxmox cannot %s"
                            .formatted(
                                    name,
                                    storage.type(),
                                    GuestKind.isDiskContent(content) ? "make a disk" : "store a file"),
                    suitable.isEmpty() ? "Add a storage of another type" : "Use " + String.join(" or ", suitable));
        } else if (!storage.active()) {
            problems.error(path, "storage " + name + " is not active on node " + node, "Check it with `pvesm status`");
        } else {
            return Optional.of(storage);
        }
        return Optional.empty();
    }

    /** Checks that the node has the bridge, and that we may attach a NIC to it. */
    public void bridge(PropertyPath path, String node, String name) {
        Map<String, Listed.Bridge> bridges =
                cluster.bridges(node).ifAllowed(context).orElse(null);
        if (bridges == null) return;
        if (!bridges.containsKey(name)
                && permissions().maySeeBridge(name)
                && !willMake(ObjectName.bridge(node, name))) {
            problems.error(path, "node " + node + " has no bridge \"" + name + "\"", hint(name, bridges.keySet()));
        } else {
            // The list also has the bridges that are only staged, such as one that this run is just making.
            if (bridges.containsKey(name) && !bridges.get(name).active() && !willMake(ObjectName.bridge(node, name))) {
                problems.warning(
                        path,
                        "bridge " + name + " is not up on node " + node + ", so no guest can start on it",
                        "Turn on its autostart, and apply the node's network changes");
            }
            needBridge(node, name);
        }
    }

    /**
     * Checks that we may attach a NIC to the bridge. A vnet is not checked, because its privileges are under its zone,
     * which we do not know.
     */
    public void needBridge(String node, String name) {
        String aclPath = "/sdn/zones/localnetwork/" + name;
        // The privilege for single VLANs is granted below the bridge's path, and may be enough.
        if (!permissions().has(aclPath, "SDN.Use")
                && !permissions().hasBelow(aclPath, "SDN.Use")
                && cluster.bridges(node)
                        .ifAllowed(context)
                        .filter(all -> !all.containsKey(name) || !all.get(name).vnet())
                        .isPresent()) {
            need(aclPath, "SDN.Use");
        }
    }

    /** Checks that the node has this ISO, image or snippet, or that this run will put it there. */
    public void file(PropertyPath path, String node, VolumeId file) {
        if (memory.willHaveFile(file, node)
                || storage(path, node, file.storage(), file.content()).isEmpty()) return;
        cluster.files()
                .listAround(node, file)
                .ifAllowed(context)
                .filter(files -> !files.containsKey(file))
                .ifPresent(
                        files -> problems.error(
                                path,
                                "node " + node + " has no " + file,
                                Spelling.suggest(
                                        file.toString(),
                                        files.keySet().stream()
                                                .map(VolumeId::toString)
                                                .toList(),
                                        "Put it there with an Image resource, or run `pulumi up --refresh` if one should have")));
    }

    /** How many errors and missing privileges were found so far. */
    public int obstacles() {
        return problems.errors().size()
                + missingPrivileges.values().stream().mapToInt(Set::size).sum();
    }

    /** Shows the warnings, and fails if anything is missing. */
    public void report(Call call) {
        if (!missingPrivileges.isEmpty()) {
            String lacking = missingPrivileges.entrySet().stream()
                    .map(entry -> String.join(", ", entry.getValue()) + " on " + entry.getKey())
                    .collect(Collectors.joining("; "));
            problems.error(
                    PropertyPath.ROOT,
                    "The " + permissions().holder() + " lacks " + lacking,
                    "To grant just that, run on a node:\n  "
                            + String.join("\n  ", permissions().commandsToGrant(missingPrivileges)));
        }
        call.report(problems);
    }

    /** The fix to offer for an unknown name. */
    public static String hint(String typed, Collection<String> names) {
        return Spelling.suggest(
                typed, names, names.isEmpty() ? "Add it first" : "Use one of " + String.join(", ", names));
    }

    private static String contentFix(Listed.Storage storage, String content, List<String> suitable) {
        StorageTraits traits = storage.traits();
        boolean couldTake =
                GuestKind.isDiskContent(content) ? traits.allocates() : traits.takesUploads() && traits.isKnown();
        Set<String> all = new TreeSet<>(storage.content());
        all.add(content);
        String enable = "`pvesm set " + storage.name() + " --content " + String.join(",", all) + "`";
        if (suitable.isEmpty()) return couldTake ? "Allow it with " + enable : "Use a storage that does";
        return "Use " + String.join(" or ", suitable) + (couldTake ? ", or allow it with " + enable : "");
    }
}
