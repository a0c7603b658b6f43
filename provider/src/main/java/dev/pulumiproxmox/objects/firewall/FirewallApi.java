package dev.pulumiproxmox.objects.firewall;

import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.objects.Intent;
import dev.pulumiproxmox.objects.ObjectApi;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectChange;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.objects.Part;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.settings.Setting;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The options and rules of one firewall. */
final class FirewallApi implements ObjectApi<FirewallArgs> {
    private static final String RATE_LIMIT = "log_ratelimit";
    private static final String OF_ALL = "node|vmId|rules|enabled|allowLockout|__.*";
    private static final String OF_THE_CLUSTER = "(input|output|forward)Policy|ebtables|logRateLimit";
    private static final String OF_A_GUEST =
            "(input|output)(Policy|LogLevel)|ndp|dhcp|routerAdvertisements|macFilter|ipFilter";
    private static final String OF_A_NODE = "\\w+LogLevel|ndp|nftables|(smurf|tcpFlags|synFlood|conntrack)\\w+";

    @Override
    public Class<FirewallArgs> type() {
        return FirewallArgs.class;
    }

    @Override
    public String kind() {
        return "firewall";
    }

    @Override
    public String id(FirewallArgs args) {
        return args.vmId() != null ? "guest/" + args.vmId() : args.node() != null ? "node/" + args.node() : "cluster";
    }

    @Override
    public Map<String, String> parseId(String id) {
        String bare = id.replaceFirst("/+$", "");
        if (bare.equalsIgnoreCase("cluster")) return Map.of();
        return Map.of(bare.matches("(?i)guest/.*|\\d+") ? "vmId" : "node", bare.replaceFirst("(?i)^(guest|node)/", ""));
    }

    @Override
    public List<Part> parts() {
        return List.of(new RulesPart());
    }

    @Override
    public boolean alwaysExists() {
        return true;
    }

    @Override
    public Optional<ObjectName> owner(FirewallArgs args) {
        return scope(args).guest();
    }

    @Override
    public String lock(FirewallArgs args) {
        return scope(args).lock();
    }

    @Override
    public void check(Props<FirewallArgs> inputs, Problems problems) {
        PropertyPath node = PropertyPath.of("node");
        boolean isGuest = inputs.has(FirewallScope.VM_ID);
        if (isGuest && inputs.has(node)) {
            problems.error(
                    node,
                    "a guest's firewall is found by vmId alone",
                    "Remove node, or declare a second Firewall for the node");
        }
        String allowed = OF_ALL + "|" + (isGuest ? OF_A_GUEST : inputs.has(node) ? OF_A_NODE : OF_THE_CLUSTER);
        String owner = isGuest ? "a guest" : inputs.has(node) ? "a node" : "the cluster";
        inputs.tree().fields().keySet().stream()
                .filter(name -> !name.matches(allowed))
                .forEach(name -> problems.error(
                        PropertyPath.of(name),
                        "the firewall of " + owner + " has no such option",
                        "Remove it, or move it to " + ownersOf(name)));
        PropertyPath forward = PropertyPath.of("forwardPolicy");
        if (new Value.Text("REJECT").equals(inputs.at(forward)))
            problems.error(forward, "Proxmox cannot reject forwarded traffic", "Use DROP");
        RuleChecks.check(inputs, isGuest ? RuleChecks.Holder.GUEST : RuleChecks.Holder.HOST, problems);
    }

    private static String ownersOf(String option) {
        if (option.matches(OF_THE_CLUSTER)) return "the cluster's Firewall, which has neither node nor vmId";
        return "a Firewall with " + (option.matches(OF_A_NODE) ? "node" : "vmId");
    }

    @Override
    public Optional<ObjectConfig> read(ObjectCall<FirewallArgs> call) {
        return scope(call.args()).find(call).map(path -> options(call, path)
                .withEntries(RulesPart.KEY, rules(call, path).read().ours()));
    }

    @Override
    public Optional<ObjectConfig> readToImport(ObjectCall<FirewallArgs> call) {
        return scope(call.args()).find(call).map(path -> options(call, path)
                .withEntries(RulesPart.KEY, rules(call, path).readToImport().ours()));
    }

    /** No rule is ours before the create. If one was killed, its mark has the options that it found. */
    @Override
    public ObjectConfig baseline(ObjectCall<FirewallArgs> call, ObjectConfig live) {
        Optional<Map<String, String>> marked = RuleList.hasMarks(call)
                ? rules(call, scope(call.args()).require(call)).markedBaseline()
                : Optional.empty();
        return ObjectConfig.of(marked.orElse(live.values()));
    }

    @Override
    public ObjectConfig earliestBaseline(ObjectCall<FirewallArgs> call) {
        return new PassedBaselines(call, scope(call.args())).earliest();
    }

    @Override
    public boolean isClaimed(ObjectCall<FirewallArgs> call, Setting setting) {
        return new OptionClaims(call, scope(call.args())).isClaimed(setting);
    }

    @Override
    public ObjectConfig adjust(FirewallArgs args, Intent intent, ObjectConfig target) {
        return withoutDefaultLimit(target);
    }

    /** A limit that says only what Proxmox assumes anyway is none. */
    private static ObjectConfig withoutDefaultLimit(ObjectConfig options) {
        return "enable=1".equals(options.get(RATE_LIMIT)) ? options.with(RATE_LIMIT, null) : options;
    }

    @Override
    public void preflight(ObjectCall<FirewallArgs> call, ObjectChange change) {
        FirewallScope scope = scope(call.args());
        scope.preflight(call, change);
        if (call.preflight().obstacles() > 0) return;
        new FirewallReferences(call, scope).checkRules(change);
        if (scope.vmId() == null) LockoutGuard.preflight(call, changeOf(call, scope.require(call), change));
    }

    @Override
    public void preflightUnnamed(ObjectCall<FirewallArgs> call) {
        new FirewallReferences(call, FirewallScope.CLUSTER).checkRules(new ObjectChange(null, null));
    }

    /** This is reached only while the guest is missing. */
    @Override
    public void create(ObjectCall<FirewallArgs> call, ObjectConfig target) {
        throw new UserError("Guest " + call.args().vmId()
                + " does not exist yet. Refer to its vmId, so that Pulumi creates it first.");
    }

    /** A firewall is turned on once its rules are final. Any other option changes while both the old and the new rules are in force. */
    @Override
    public void update(ObjectCall<FirewallArgs> call, ObjectConfig live, ObjectConfig target) {
        ApiPath path = scope(call.args()).require(call);
        LockoutGuard.require(call, changeOf(call, path, new ObjectChange(live, target)));
        List<String> changed = live.changedKeys(target);
        Runnable writeOptions = () -> {
            if (changed.isEmpty()) return;
            ApiRequest request = ApiRequest.put("set the options of the " + call.name(), path.resolve("options"))
                    .with("digest", live.get("digest"));
            call.send(new ObjectChange(live, target).addTo(request));
        };
        boolean turnsOn = !isOn(call.args(), live) && isOn(call.args(), target);
        boolean isCreate = call.intent().earlier().isEmpty();
        new RuleWriter(rules(call, path))
                .write(
                        target.entries(RulesPart.KEY),
                        isCreate && !changed.isEmpty(),
                        turnsOn ? () -> {} : writeOptions);
        if (turnsOn) writeOptions.run();
    }

    @Override
    public void finish(ObjectCall<FirewallArgs> call) {
        new PassedBaselines(call, scope(call.args())).finish();
        new OptionClaims(call, scope(call.args())).finish();
        if (RuleList.hasMarks(call))
            scope(call.args()).find(call).ifPresent(path -> new RuleWriter(rules(call, path))
                    .finish(lock(call.args())));
    }

    @Override
    public void delete(ObjectCall<FirewallArgs> call, ObjectConfig live) {
        throw new IllegalStateException("a firewall always exists");
    }

    private static LockoutGuard.Change changeOf(ObjectCall<FirewallArgs> call, ApiPath path, ObjectChange change) {
        return before -> {
            ObjectConfig options =
                    before.apply(path.resolve("options")).stream().findFirst().orElse(ObjectConfig.EMPTY);
            for (String key : change.from().changedKeys(change.to())) {
                options = options.with(key, change.to().get(key));
            }
            RuleList rules = rules(call, path);
            return Map.of(
                    path.resolve("options"), List.of(options),
                    rules.path(),
                            rules.after(before.apply(rules.path()), change.to().entries(RulesPart.KEY)));
        };
    }

    private static boolean isOn(FirewallArgs args, ObjectConfig options) {
        return !options.values()
                .getOrDefault("enable", args.node() == null ? "0" : "1")
                .equals("0");
    }

    private static ObjectConfig options(ObjectCall<FirewallArgs> call, ApiPath path) {
        ObjectConfig options = ObjectConfig.of(
                call.get(ApiRequest.get("read the options of the " + call.name(), path.resolve("options"))));
        String limit = options.get(RATE_LIMIT);
        // Its option "enable" may be stored without its name.
        return withoutDefaultLimit(options.with(
                RATE_LIMIT, limit == null ? null : limit.replaceFirst("(^|,)(\\w+)(?=,|$)", "$1enable=$2")));
    }

    private static RuleList rules(ObjectCall<?> call, ApiPath firewall) {
        return new RuleList(call, firewall.resolve("rules"));
    }

    private static FirewallScope scope(FirewallArgs args) {
        return new FirewallScope(args.node(), args.vmId());
    }
}
