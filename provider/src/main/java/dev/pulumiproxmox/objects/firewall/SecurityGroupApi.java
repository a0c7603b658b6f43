package dev.pulumiproxmox.objects.firewall;

import com.google.common.base.Strings;
import dev.pulumiproxmox.objects.ObjectApi;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectChange;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.objects.Part;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Security groups. A group's comment is in the list of groups, and its rules are at its own path. */
final class SecurityGroupApi implements ObjectApi<SecurityGroupArgs> {
    static final String KIND = "security group";

    private static final ApiPath GROUPS = FirewallReads.CLUSTER.resolve("groups");

    @Override
    public Class<SecurityGroupArgs> type() {
        return SecurityGroupArgs.class;
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public String id(SecurityGroupArgs args) {
        return FirewallScope.CLUSTER.idOf(args.name());
    }

    @Override
    public List<Part> parts() {
        return List.of(new RulesPart());
    }

    @Override
    public String lock(SecurityGroupArgs args) {
        return FirewallScope.CLUSTER.lock();
    }

    @Override
    public void check(Props<SecurityGroupArgs> inputs, Problems problems) {
        RuleChecks.check(inputs, RuleChecks.Holder.GROUP, problems);
    }

    @Override
    public Optional<ObjectConfig> read(ObjectCall<SecurityGroupArgs> call) {
        return find(call)
                .map(group ->
                        group.withEntries(RulesPart.KEY, rules(call).read().ours()));
    }

    @Override
    public Optional<ObjectConfig> readToImport(ObjectCall<SecurityGroupArgs> call) {
        return find(call)
                .map(group -> group.withEntries(
                        RulesPart.KEY, rules(call).readToImport().ours()));
    }

    @Override
    public void preflight(ObjectCall<SecurityGroupArgs> call, ObjectChange change) {
        FirewallScope.CLUSTER.preflight(call, change);
        if (change.deletes() || call.preflight().obstacles() > 0) return;
        new FirewallReferences(call, FirewallScope.CLUSTER).checkRules(change);
        LockoutGuard.preflight(call, changeTo(call, change.to()));
    }

    @Override
    public void create(ObjectCall<SecurityGroupArgs> call, ObjectConfig target) {
        call.send(ApiRequest.post("create the " + call.name(), GROUPS)
                .with("group", call.id())
                .with("comment", target.get("comment")));
    }

    @Override
    public void update(ObjectCall<SecurityGroupArgs> call, ObjectConfig live, ObjectConfig target) {
        if (!live.entries().equals(target.entries())) {
            LockoutGuard.require(call, changeTo(call, target));
            new RuleWriter(rules(call)).write(target.entries(RulesPart.KEY), false, () -> {});
        }
        if (!live.changedKeys(target).isEmpty()) {
            // Proxmox edits a comment by renaming the group to its own name.
            call.send(ApiRequest.post("update the " + call.name(), GROUPS)
                    .with(Map.of(
                            "group",
                            call.id(),
                            "rename",
                            call.id(),
                            "comment",
                            Strings.nullToEmpty(target.get("comment")))));
        }
    }

    @Override
    public void finish(ObjectCall<SecurityGroupArgs> call) {
        if (RuleList.hasMarks(call)) new RuleWriter(rules(call)).finish(lock(call.args()));
    }

    @Override
    public List<String> users(ObjectCall<SecurityGroupArgs> call) {
        RuleList.Reading now = rules(call).read();
        Stream<String> strangers = IntStream.range(0, now.rules().size())
                .filter(at -> !now.slots().get(at).isOurs()
                        && RuleMark.in(now.rules().get(at)).isEmpty())
                .mapToObj(at -> "its rule " + at + ", which the program does not declare");
        return Stream.concat(new FirewallUsers(call, FirewallScope.CLUSTER).ofGroup(call.id()).stream(), strangers)
                .toList();
    }

    /** Proxmox deletes only an empty group. */
    @Override
    public void delete(ObjectCall<SecurityGroupArgs> call, ObjectConfig live) {
        new RuleWriter(rules(call)).write(List.of(), false, () -> {});
        if (RuleList.hasMarks(call)) new RuleWriter(rules(call)).removeMarks();
        call.remove(ApiRequest.delete("delete the " + call.name(), GROUPS.resolve(call.id())));
    }

    private static LockoutGuard.Change changeTo(ObjectCall<SecurityGroupArgs> call, ObjectConfig target) {
        RuleList rules = rules(call);
        return before -> Map.of(rules.path(), rules.after(before.apply(rules.path()), target.entries(RulesPart.KEY)));
    }

    private static Optional<ObjectConfig> find(ObjectCall<SecurityGroupArgs> call) {
        return FirewallReads.rows(call.get(ApiRequest.get("list the security groups", GROUPS))).stream()
                .filter(group -> call.id().equals(group.get("group")))
                .findFirst()
                .map(group -> ObjectConfig.EMPTY.with("comment", group.get("comment")));
    }

    private static RuleList rules(ObjectCall<SecurityGroupArgs> call) {
        return new RuleList(call, GROUPS.resolve(call.id()));
    }
}
