package dev.pulumiproxmox.objects.firewall;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.net.Cidr;
import dev.pulumiproxmox.objects.ObjectApi;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectChange;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** IP sets. A set's comment is in the list of sets, and each entry is written by a request of its own. */
final class IpSetApi implements ObjectApi<IpSetArgs> {
    static final String KIND = "IP set";
    static final String ENTRIES = "entries";

    private static final PropertyPath PATH = PropertyPath.of(ENTRIES);
    private static final PropertyPath CIDR = PropertyPath.of("cidr");

    @Override
    public Class<IpSetArgs> type() {
        return IpSetArgs.class;
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public String id(IpSetArgs args) {
        return scope(args).idOf(args.name());
    }

    @Override
    public Map<String, String> parseId(String id) {
        return FirewallScope.parseNamedId(id);
    }

    @Override
    public Optional<ObjectName> owner(IpSetArgs args) {
        return scope(args).guest();
    }

    @Override
    public String lock(IpSetArgs args) {
        return scope(args).lock();
    }

    @Override
    public void check(Props<IpSetArgs> inputs, Problems problems) {
        members(inputs.tree()).forEach((path, text) -> {
            Optional<Cidr> network = FirewallAddresses.network(text);
            String scopes = inputs.has(FirewallScope.VM_ID) ? "|dc|guest" : "|dc";
            if (network.isEmpty()
                    && FirewallAddresses.reference(text)
                            .filter(alias -> !alias.isIpSet() && alias.scope().matches(scopes))
                            .isEmpty()) {
                problems.error(
                        path,
                        "it is not an address, a network or an alias that this set can see",
                        "Give a value such as 192.0.2.0/24 or dc/office");
            } else if (network.filter(cidr -> cidr.prefix() == 0).isPresent()) {
                problems.error(
                        path,
                        "Proxmox takes no prefix of 0 in an IP set",
                        "Give two halves, such as 0.0.0.0/1 and 128.0.0.0/1");
            }
        });
    }

    @Override
    public Optional<ObjectConfig> read(ObjectCall<IpSetArgs> call) {
        return scope(call.args())
                .find(call)
                .map(firewall -> firewall.resolve("ipset"))
                .flatMap(sets -> FirewallReads.rows(call.get(ApiRequest.get("list the IP sets", sets))).stream()
                        .filter(set -> name(call).equals(set.get("name")))
                        .findFirst()
                        .map(set -> ObjectConfig.EMPTY
                                .with("comment", set.get("comment"))
                                .withEntries(
                                        ENTRIES,
                                        FirewallReads.rows(call.get(ApiRequest.get(
                                                        "read the " + call.name(), sets.resolve(name(call)))))
                                                .stream()
                                                .map(entry -> entry.with("digest", null)
                                                        .with("errors", null))
                                                .toList())));
    }

    @Override
    public void preflight(ObjectCall<IpSetArgs> call, ObjectChange change) {
        FirewallScope scope = scope(call.args());
        scope.preflight(call, change);
        if (call.preflight().obstacles() > 0) return;
        FirewallReferences references = new FirewallReferences(call, scope);
        members(call.intent().declared()).forEach((path, text) -> {
            if (!byAddress(change.from()).containsKey(FirewallAddresses.canonical(text)))
                references.checkAddress(path, text);
        });
        LockoutGuard.preflight(call, changeTo(call, change.to()));
    }

    @Override
    public void create(ObjectCall<IpSetArgs> call, ObjectConfig target) {
        call.send(ApiRequest.post("create the " + call.name(), sets(call))
                .with("name", name(call))
                .with("comment", target.get("comment")));
    }

    /**
     * The smallest network that holds an address decides. So new entries come from the smallest up and old ones go from
     * the largest down, and at each step an address is in the set as it was before or as it will be after.
     */
    @Override
    public void update(ObjectCall<IpSetArgs> call, ObjectConfig live, ObjectConfig target) {
        if (!live.entries().equals(target.entries())) LockoutGuard.require(call, changeTo(call, target));
        ApiPath sets = sets(call);
        ApiPath set = sets.resolve(name(call));
        String purpose = "update the " + call.name();
        Map<String, ObjectConfig> present = byAddress(live);
        byAddress(target).forEach((address, entry) -> {
            ObjectConfig old = present.remove(address);
            if (old == null) {
                call.send(ApiRequest.post(purpose, set).with(entry.values()));
            } else if (!old.equals(entry)) {
                call.send(ApiRequest.put(purpose, set.resolve(cidr(old)))
                        .with(entry.with("cidr", null).values()));
            }
        });
        Lists.reverse(List.copyOf(present.values()))
                .forEach(old -> call.remove(ApiRequest.delete(purpose, set.resolve(cidr(old)))));
        if (!live.changedKeys(target).isEmpty()) {
            // Proxmox edits a comment by renaming the set to its own name.
            call.send(ApiRequest.post(purpose, sets)
                    .with(Map.of(
                            "name",
                            name(call),
                            "rename",
                            name(call),
                            "comment",
                            Strings.nullToEmpty(target.get("comment")))));
        }
    }

    @Override
    public List<String> users(ObjectCall<IpSetArgs> call) {
        Set<String> strangers =
                new TreeSet<>(byAddress(read(call).orElse(ObjectConfig.EMPTY)).keySet());
        Stream.concat(Stream.of(call.inputs().tree()), call.intent().earlier().stream())
                .forEach(inputs ->
                        members(inputs).values().forEach(text -> strangers.remove(FirewallAddresses.canonical(text))));
        return Stream.concat(
                        new FirewallUsers(call, scope(call.args())).ofAddress(true, name(call)).stream(),
                        strangers.stream()
                                .map(address -> "its entry " + address + ", which the program does not declare"))
                .toList();
    }

    @Override
    public void delete(ObjectCall<IpSetArgs> call, ObjectConfig live) {
        call.remove(ApiRequest.delete("delete the " + call.name(), sets(call).resolve(name(call)))
                .with("force", true));
    }

    private static LockoutGuard.Change changeTo(ObjectCall<IpSetArgs> call, ObjectConfig target) {
        return before -> Map.of(FirewallReads.CLUSTER.resolve("ipset", name(call)), target.entries(ENTRIES));
    }

    /** The entries, the smallest network first. */
    private static Map<String, ObjectConfig> byAddress(ObjectConfig set) {
        Map<String, ObjectConfig> entries = new LinkedHashMap<>();
        set.entries(ENTRIES).stream()
                .sorted(Comparator.comparing(entry -> -FirewallAddresses.network(cidr(entry))
                        .map(Cidr::prefix)
                        .orElse(128)))
                .forEach(entry -> entries.put(FirewallAddresses.canonical(cidr(entry)), entry));
        return entries;
    }

    /** The {@code cidr} of each entry that these inputs declare, where it is known. */
    private static Map<PropertyPath, String> members(Value inputs) {
        Map<PropertyPath, String> members = new LinkedHashMap<>();
        Objects.requireNonNullElse(inputs.at(PATH), Value.Fields.EMPTY)
                .children()
                .forEach((index, entry) -> {
                    if (entry.at(CIDR) instanceof Value.Text text)
                        members.put(PATH.child(index).child("cidr"), text.value());
                });
        return members;
    }

    private static String cidr(ObjectConfig entry) {
        return Strings.nullToEmpty(entry.get("cidr"));
    }

    private static ApiPath sets(ObjectCall<IpSetArgs> call) {
        return scope(call.args()).require(call).resolve("ipset");
    }

    private static String name(ObjectCall<IpSetArgs> call) {
        return FirewallScope.CLUSTER.idOf(call.args().name());
    }

    private static FirewallScope scope(IpSetArgs args) {
        return FirewallScope.ofGuestOrCluster(args.vmId());
    }
}
