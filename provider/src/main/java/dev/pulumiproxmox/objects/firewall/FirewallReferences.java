package dev.pulumiproxmox.objects.firewall;

import com.google.common.collect.Lists;
import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectChange;
import dev.pulumiproxmox.objects.firewall.FirewallAddresses.Reference;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Spelling;
import dev.pulumiproxmox.pve.ApiPath;
import java.util.List;
import java.util.Set;

/** Checks that the aliases, IP sets, security groups and macros which a resource names exist, or that this run makes them. */
final class FirewallReferences {
    private final ObjectCall<?> call;
    private final FirewallScope scope;
    private final FirewallReads reads;

    FirewallReferences(ObjectCall<?> call, FirewallScope scope) {
        this.call = call;
        this.scope = scope;
        reads = new FirewallReads(call);
    }

    /** Checks the declared rules that are not there yet. Proxmox itself takes a security group that does not exist. */
    void checkRules(ObjectChange change) {
        Set<String> present =
                Set.copyOf(Lists.transform(Rule.allOf(change.from().entries(RulesPart.KEY)), Rule::key));
        List<Rule> declared = RulesPart.rulesOf(call.intent().declared().at(RulesPart.PATH));
        for (int index = 0; index < declared.size(); index++) {
            Rule rule = declared.get(index);
            PropertyPath path = RulesPart.PATH.index(index);
            if (present.contains(rule.key())) continue;
            if (rule.isGroup()) {
                call.preflight()
                        .exists(
                                path.child("securityGroup"),
                                new ObjectName(SecurityGroupApi.KIND, rule.get("action")),
                                names("groups", "group"));
            }
            String macro = rule.get("macro");
            if (!macro.isEmpty() && names("macros", "macro").stream().noneMatch(macro::equalsIgnoreCase)) {
                call.preflight()
                        .problems()
                        .error(
                                path.child("macro"),
                                "Proxmox has no such macro",
                                Spelling.suggest(macro, names("macros", "macro"), "Use protocol and port instead"));
            }
            // The API does not say what a macro holds, and refuses the write of any other protocol or port.
            if (!macro.isEmpty() && !rule.get("proto").isEmpty()) {
                call.preflight()
                        .problems()
                        .error(
                                path.child("macro"),
                                "a macro brings its own protocols and ports",
                                "Keep either macro, or protocol with its ports");
            }
            checkAddress(path.child("source"), rule.get("source"));
            checkAddress(path.child("destination"), rule.get("dest"));
        }
    }

    void checkAddress(PropertyPath path, String address) {
        Reference wanted = FirewallAddresses.reference(address).orElse(null);
        if (wanted == null || wanted.scope().equals("sdn")) return;
        // A guest's list holds the cluster's names too.
        ApiPath list = (scope.vmId() == null
                        ? FirewallReads.CLUSTER
                        : scope.find(call).orElse(FirewallReads.CLUSTER))
                .resolve("refs");
        List<String> names = reads.findIfAllowed(list)
                .map(rows -> FirewallReads.column(
                        rows.stream()
                                .filter(row -> "ipset".equals(row.get("type")) == wanted.isIpSet())
                                .filter(row -> wanted.scope().isEmpty()
                                        || wanted.scope().equals(row.get("scope")))
                                .toList(),
                        "name"))
                .orElse(List.of(wanted.name()));
        String kind = wanted.isIpSet() ? IpSetApi.KIND : FirewallAliasApi.KIND;
        if (names.contains(wanted.name())) return;
        boolean mayBeOwn =
                call.inputs().has(FirewallScope.VM_ID) && !wanted.scope().equals("dc");
        ObjectName own = new ObjectName(kind, scope.idOf(wanted.name()));
        ObjectName shared = new ObjectName(kind, wanted.name());
        if (mayBeInherited(mayBeOwn, list)
                || call.preflight()
                        .willMake(mayBeOwn ? own : shared, wanted.scope().equals("guest") ? own : shared)) return;
        call.preflight()
                .problems()
                .error(
                        path,
                        "there is no %s \"%s\"".formatted(kind, wanted.name()),
                        Spelling.suggest(
                                wanted.name(),
                                names,
                                "Create it first. If the program declares it, refer to that resource or add it to dependsOn"));
    }

    /** A guest that is yet to be made may be a clone, with the aliases and IP sets of its source. */
    private static boolean mayBeInherited(boolean mayBeOwn, ApiPath list) {
        return mayBeOwn && list.equals(FirewallReads.CLUSTER.resolve("refs"));
    }

    private List<String> names(String list, String key) {
        return FirewallReads.column(
                reads.find(FirewallReads.CLUSTER.resolve(list)).orElse(List.of()), key);
    }
}
