package dev.pulumiproxmox.objects.firewall;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import dev.pulumiproxmox.objects.Intent;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.settings.Setting;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Several stacks may declare one option of the cluster's or a node's firewall, most often {@code enabled}. A resource that
 * finds an option set or claimed already claims it in an alias, so that no other stack takes it away.
 */
record OptionClaims(ObjectCall<FirewallArgs> call, FirewallScope scope) {
    /** The alias's name is kept in state, because a resource's hash does not outlast an upgrade. */
    private static final String NOTE = "claim";

    /** Whether another resource has claimed the setting. If so, the user is told that it stays. */
    boolean isClaimed(Setting setting) {
        Optional<String> other =
                Optional.ofNullable(claimsOfOthers().get(setting.address().key()));
        other.ifPresent(name -> call.engine()
                .info("%s stays set, since the alias %s shows that another Firewall declares it."
                        .formatted(setting.path(), name)));
        return other.isPresent();
    }

    /** For each option that another resource has claimed, the name of one such alias. */
    private Map<String, String> claimsOfOthers() {
        Map<String, String> claims = new TreeMap<>();
        if (scope.vmId() != null || !call.preflight().permissions().has("/", "Sys.Audit")) return claims;
        String anyClaim = Pattern.quote(OptionsAlias.nameFor(call)) + "-[0-9a-f]{16}";
        for (JsonNode alias : call.get(ApiRequest.get("list the aliases", FirewallReads.CLUSTER.resolve("aliases")))) {
            String name = alias.path("name").asText();
            if (name.matches(anyClaim) && !name.equals(own().name())) {
                OptionsAlias.optionsIn(alias.path("comment").asText()).keySet().forEach(key -> claims.put(key, name));
            }
        }
        return claims;
    }

    /** Claims the declared options that were set before this resource came or that it shares, and no others. */
    void finish() {
        if (scope.vmId() != null || hasSuccessor()) return;
        Intent intent = call.intent();
        Map<String, String> claimed = new TreeMap<>();
        for (Setting setting : PassedBaselines.OPTIONS.get().settings()) {
            Value declared = intent.declared().at(setting.path());
            if (declared != null) claimed.put(setting.address().key(), "set");
        }
        if (!claimed.isEmpty()) {
            claimed.keySet()
                    .retainAll(Sets.union(
                            intent.baseline().values().keySet(),
                            claimsOfOthers().keySet()));
        }
        if (claimed.isEmpty() && !call.notes().containsKey(NOTE)) return;
        OptionsAlias own = own();
        call.notes().put(NOTE, own.name());
        own.edit(options -> {
            options.clear();
            options.putAll(claimed);
        });
    }

    /** After {@code --replace}, the new resource has the alias of the one that is being deleted. */
    private boolean hasSuccessor() {
        return call.intent().declared().children().isEmpty()
                && call.engine()
                        .keepersOf(call.name().toString())
                        .contains(call.engine().urn())
                && own().name().equals(newName());
    }

    private OptionsAlias own() {
        return new OptionsAlias(
                call, scope, call.notes().getOrDefault(NOTE, newName()), "A Pulumi stack declares these options: ");
    }

    private String newName() {
        return OptionsAlias.nameFor(call) + "-" + call.resourceHash();
    }
}
