package dev.pulumiproxmox.objects.ha;

import dev.pulumiproxmox.objects.NamedGuests;
import dev.pulumiproxmox.objects.NotYet;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The guests of a rule, which its configuration holds by their bare ids. */
final class RuleMembers {
    static final String KEY = "resources";
    static final PropertyPath PATH = PropertyPath.of("vmIds");

    /** How long another rule of this run may take to give up a guest. */
    static final Duration OTHER_RULE = Duration.ofSeconds(3);

    /** How long an HaResource that the rule does not refer to may take to arrive. */
    private static final Duration HA_RESOURCE = Duration.ofSeconds(30);

    private RuleMembers() {}

    /** The HA resources of a rule, once all that the program declares are in HA. Others that have left HA are dropped. */
    static List<HaMember> resolve(ObjectCall<HaRuleArgs> call, ObjectConfig target) {
        Map<String, HaMember> inHa = HaMember.all(call.cluster()).fresh(call.context());
        for (String id : new NamedGuests(call, PATH).declared()) {
            if (!inHa.containsKey(id) && target.words(KEY).contains(id)) {
                throw new NotYet(
                        "guest " + id + " to be put in HA",
                        HA_RESOURCE,
                        new UserError(
                                PATH,
                                "guest " + id + " is not in HA",
                                "Declare an HaResource for it. If there is one, take the id from its vmId output"));
            }
        }
        return target.words(KEY).stream()
                .flatMap(id -> Stream.ofNullable(inHa.get(id)))
                .toList();
    }
}
