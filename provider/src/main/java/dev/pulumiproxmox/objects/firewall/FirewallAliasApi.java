package dev.pulumiproxmox.objects.firewall;

import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.objects.ObjectApi;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectChange;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.settings.Spellings;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Aliases. An update replaces the whole alias, and the letter case of its name with it. */
final class FirewallAliasApi implements ObjectApi<FirewallAliasArgs> {
    static final String KIND = "firewall alias";

    @Override
    public Class<FirewallAliasArgs> type() {
        return FirewallAliasArgs.class;
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public String id(FirewallAliasArgs args) {
        return scope(args).idOf(args.name());
    }

    @Override
    public Map<String, String> parseId(String id) {
        return FirewallScope.parseNamedId(id);
    }

    @Override
    public Optional<ObjectName> owner(FirewallAliasArgs args) {
        return scope(args).guest();
    }

    @Override
    public String lock(FirewallAliasArgs args) {
        return scope(args).lock();
    }

    @Override
    public void check(Props<FirewallAliasArgs> inputs, Problems problems) {
        String cidr = inputs.value().cidr();
        if (cidr != null && FirewallAddresses.network(cidr).isEmpty()) {
            problems.error(
                    PropertyPath.of("cidr"),
                    "it is not an address or a network",
                    "Give a value such as 192.0.2.7 or 192.0.2.0/24");
        }
    }

    @Override
    public Optional<ObjectConfig> read(ObjectCall<FirewallAliasArgs> call) {
        return scope(call.args())
                .find(call)
                .flatMap(firewall ->
                        call.find(ApiRequest.get("read the " + call.name(), firewall.resolve("aliases", name(call)))))
                .map(alias -> ObjectConfig.of(alias).with("ipversion", null));
    }

    @Override
    public void preflight(ObjectCall<FirewallAliasArgs> call, ObjectChange change) {
        scope(call.args()).preflight(call, change);
        LockoutGuard.preflight(call, changeTo(call, change.to()));
    }

    @Override
    public void create(ObjectCall<FirewallAliasArgs> call, ObjectConfig target) {
        call.send(ApiRequest.post("create the " + call.name(), aliases(call))
                .with(target.values())
                .with("name", name(call)));
    }

    @Override
    public void update(ObjectCall<FirewallAliasArgs> call, ObjectConfig live, ObjectConfig target) {
        if (!Objects.equals(live.get("cidr"), target.get("cidr"))) LockoutGuard.require(call, changeTo(call, target));
        call.send(ApiRequest.put(
                        "update the " + call.name(),
                        aliases(call).resolve(Objects.requireNonNullElse(live.get("name"), name(call))))
                .with(target.with("name", null).values()));
    }

    @Override
    public List<String> users(ObjectCall<FirewallAliasArgs> call) {
        return new FirewallUsers(call, scope(call.args())).ofAddress(false, name(call));
    }

    @Override
    public void delete(ObjectCall<FirewallAliasArgs> call, ObjectConfig live) {
        call.remove(ApiRequest.delete("delete the " + call.name(), aliases(call).resolve(name(call))));
    }

    private static LockoutGuard.Change changeTo(ObjectCall<FirewallAliasArgs> call, ObjectConfig target) {
        return before ->
                Map.of(FirewallReads.CLUSTER.resolve("aliases", Spellings.lowerCase(name(call))), List.of(target));
    }

    private static ApiPath aliases(ObjectCall<FirewallAliasArgs> call) {
        return scope(call.args()).require(call).resolve("aliases");
    }

    private static String name(ObjectCall<FirewallAliasArgs> call) {
        return Objects.requireNonNull(call.args().name());
    }

    private static FirewallScope scope(FirewallAliasArgs args) {
        return FirewallScope.ofGuestOrCluster(args.vmId());
    }
}
