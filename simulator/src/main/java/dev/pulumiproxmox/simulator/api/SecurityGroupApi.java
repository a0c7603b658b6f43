package dev.pulumiproxmox.simulator.api;

import dev.pulumiproxmox.simulator.firewall.FirewallSchemas;

/** Named lists of rules, which other lists can include. */
final class SecurityGroupApi {
    private static final FirewallOwner OWNER = FirewallOwner.CLUSTER;
    private static final FirewallSections GROUPS =
            new FirewallSections("group", "Security group", FirewallSchemas.GROUP_NAME);

    private SecurityGroupApi() {}

    static void register(Router router) {
        router.on("GET", "/cluster/firewall/groups")
                .returns(call -> FirewallDigests.added(GROUPS.rows(OWNER.read(call).groups)));
        OWNER.on(router, "POST", "/groups")
                .takes(GROUPS.parameters())
                .runs(OWNER.editing((call, file) -> GROUPS.save(call, file.groups))
                        .andThen(call -> call.find("rename")
                                .ifPresent(
                                        old -> call.cluster().firewalls.renameGroupInRules(old, call.get("group")))));
        OWNER.on(router, "DELETE", "/groups/{group}")
                .runs(OWNER.editing((call, file) -> GROUPS.delete(call, file.groups)));
        new FirewallRuleApi(OWNER, "group", (call, file) -> GROUPS.items(call, file.groups))
                .register(router, "/groups/{group}");
    }
}
