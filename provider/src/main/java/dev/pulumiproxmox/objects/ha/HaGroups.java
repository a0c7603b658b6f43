package dev.pulumiproxmox.objects.ha;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.objects.NotYet;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectChange;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.settings.Spellings;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A node rule as an HA group. Its members are the HA resources that name it, so each takes a write of its own. */
record HaGroups(ObjectCall<HaRuleArgs> call, JsonNode all) {
    private static final ApiPath PATH = ApiPath.of("cluster", "ha", "groups");
    private static final String GROUP = "group";
    private static final Map<String, String> KEYS =
            Map.of("nodes", "nodes", "strict", "restricted", "comment", "comment");

    /** Empty once the cluster has rules. Proxmox 9 keeps groups until every node runs it, so its version does not tell. */
    static Optional<HaGroups> of(ObjectCall<HaRuleArgs> call) {
        try {
            return Optional.of(new HaGroups(call, call.get(ApiRequest.get("list the HA groups", PATH))));
        } catch (PveException.Refused refused) {
            if (refused.says("migrated to rules") || refused.status() == 501) return Optional.empty();
            throw refused;
        }
    }

    Optional<ObjectConfig> read() {
        return all.valueStream()
                .filter(group -> group.path(GROUP).asText().equals(call.id()))
                .findFirst()
                .map(group -> {
                    ObjectConfig config = ObjectConfig.EMPTY.with(
                            "digest", group.path("digest").asText());
                    for (var key : KEYS.entrySet()) {
                        config = config.with(
                                key.getKey(), group.path(key.getValue()).asText());
                    }
                    // The order of the nodes changes from one read to the next.
                    return config.with(NodesPart.KEY, Spellings.sorted(config.words(NodesPart.KEY)))
                            .with(
                                    RuleMembers.KEY,
                                    Spellings.sorted(membersIn(
                                            call, HaMember.all(call.cluster()).fresh(call.context()))));
                });
    }

    static List<String> membersIn(ObjectCall<HaRuleArgs> call, Map<String, HaMember> inHa) {
        return inHa.entrySet().stream()
                .filter(member -> member.getValue().group().equals(call.id()))
                .map(Map.Entry::getKey)
                .toList();
    }

    void create(ObjectConfig target) {
        freeMembers(target);
        call.send(withChanges(
                ApiRequest.post("create the HA group " + call.id(), PATH).with(GROUP, call.id()),
                new ObjectChange(null, target)));
    }

    void update(ObjectConfig live, ObjectConfig target) {
        ObjectChange change = new ObjectChange(live, target);
        List<HaMember> members = change.changes(RuleMembers.KEY) ? freeMembers(target) : List.of();
        if (KEYS.keySet().stream().anyMatch(change::changes)) {
            call.send(withChanges(ApiRequest.put("update the HA group " + call.id(), PATH.resolve(call.id())), change)
                    .with("digest", live.get("digest")));
        }
        members.stream()
                .filter(member -> member.group().isEmpty())
                .forEach(member -> call.send(edit(member.sid()).with(GROUP, call.id())));
        change.removed(RuleMembers.KEY).forEach(this::leave);
    }

    void delete(ObjectConfig live) {
        live.words(RuleMembers.KEY).forEach(this::leave);
        call.remove(ApiRequest.delete("delete the HA group " + call.id(), PATH.resolve(call.id())));
    }

    /** Proxmox would take a guest out of its other group without a word. */
    private List<HaMember> freeMembers(ObjectConfig target) {
        List<HaMember> members = RuleMembers.resolve(call, target);
        for (HaMember member : members) {
            if (!member.group().isEmpty() && !member.group().equals(call.id())) {
                throw new NotYet(
                        member.sid() + " to leave the HA group " + member.group(),
                        RuleMembers.OTHER_RULE,
                        new UserError(
                                RuleMembers.PATH,
                                "guest %s is in the HA group %s, and can be in only one"
                                        .formatted(HaMember.idsIn(member.sid()), member.group()),
                                "Take it out of that group first"));
            }
        }
        return members;
    }

    /** The same run may be taking the guest out of HA. */
    private void leave(String id) {
        try {
            call.send(edit(id).with("delete", GROUP));
        } catch (PveException.Refused refused) {
            if (refused.says("in error state")) addAgainWithoutGroup(id);
            else if (!refused.says("no such resource")) throw refused;
        }
    }

    /** The only update that the error state allows is one that disables the resource, which may cut the guest off. */
    private void addAgainWithoutGroup(String id) {
        ApiPath path = HaMember.PATH.resolve(id);
        call.find(ApiRequest.get("read the HA resource " + id, path))
                .map(ObjectConfig::of)
                .ifPresent(resource -> {
                    call.remove(ApiRequest.delete("delete the HA resource " + id, path));
                    call.send(ApiRequest.post("create the HA resource " + id + " again", HaMember.PATH)
                            .with(resource.with(GROUP, null)
                                    .with("digest", null)
                                    .values()));
                });
    }

    private static ApiRequest edit(String sid) {
        return ApiRequest.put("set the HA group of " + sid, HaMember.PATH.resolve(sid));
    }

    private static ApiRequest withChanges(ApiRequest start, ObjectChange change) {
        ApiRequest request = start;
        for (var key : KEYS.entrySet()) {
            if (change.changes(key.getKey()))
                request = request.with(key.getValue(), change.to().get(key.getKey()));
        }
        List<String> deleted = KEYS.entrySet().stream()
                .filter(key -> change.changes(key.getKey()) && !change.to().has(key.getKey()))
                .map(Map.Entry::getValue)
                .toList();
        return request.with("delete", deleted.isEmpty() ? null : String.join(",", deleted));
    }
}
