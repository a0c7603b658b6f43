package dev.pulumiproxmox.simulator.ha;

import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files under {@code /etc/pve/ha}: resources, rules and groups, and the manager's status and commands. */
public final class HaConfig {
    public final Map<String, Row> resources = new TreeMap<>();
    public final Map<String, Row> rules = new LinkedHashMap<>();
    public final Map<String, Row> groups = new TreeMap<>();

    final Map<String, Service> services = new TreeMap<>();
    final List<Runnable> commands = new ArrayList<>();
    /** The nodes whose local manager has had work. */
    final Set<String> activeNodes = new HashSet<>();
    /** Empty until the manager has run. */
    List<String> knownNodes = List.of();

    boolean daemonsRun = true;
    boolean cycleIsDue;

    public Optional<String> sid(int vmId) {
        return Stream.of("vm:" + vmId, "ct:" + vmId)
                .filter(resources::containsKey)
                .findFirst();
    }

    public boolean isConfigured(int vmId) {
        return sid(vmId).isPresent();
    }

    public boolean manages(int vmId) {
        return sid(vmId).filter(sid -> !requested(sid).equals("ignored")).isPresent();
    }

    /** The state that the configuration asks for. */
    String requested(String sid) {
        Row resource = resources.get(sid);
        return resource == null ? "ignored" : resource.text("state").replaceFirst("^(enabled)?$", "started");
    }

    /** The state as {@code /cluster/resources} shows it: the manager's, or else the one that is written down. */
    public @Nullable Object listedState(int vmId) {
        return sid(vmId)
                .map(sid -> managerState(sid)
                        .map(Object.class::cast)
                        .orElse(resource(sid).get("state")))
                .orElse(null);
    }

    /** The {@code ha} of a guest's status. */
    public Row status(int vmId) {
        Row status = Row.of("managed", manages(vmId));
        if (manages(vmId)) {
            status.put("state", sid(vmId).flatMap(this::managerState).orElse(null));
        }
        return status;
    }

    public boolean isInError(String sid) {
        return !requested(sid).equals("ignored") && managerState(sid).equals(Optional.of("error"));
    }

    /** With {@code purge} it leaves its rules too, and a rule goes with its last resource. */
    public void remove(String sid, boolean purge) {
        resources.remove(sid);
        if (purge) {
            rules.values().forEach(rule -> {
                var rest = new TreeSet<>(Text.list(rule.text("resources")));
                rest.remove(sid);
                rule.with("resources", String.join(",", rest));
            });
            rules.values().removeIf(rule -> rule.text("resources").isEmpty());
        }
    }

    /** The rules, and one for each group that has a resource. */
    public Map<String, Row> rulesWithGroups() {
        var all = new LinkedHashMap<>(rules);
        groups.forEach((name, group) -> {
            if (!membersOf(name).isEmpty()) {
                all.put(
                        "ha-group-" + name,
                        Row.of("type", "node-affinity")
                                .with("resources", String.join(",", membersOf(name)))
                                .with("nodes", Rule.respellNodes(group.text("nodes")))
                                .with("strict", group.get("restricted"))
                                .with(
                                        "comment",
                                        group.getOrDefault("comment", "Generated from HA group '" + name + "'.")));
            }
        });
        return all;
    }

    public List<String> membersOf(String group) {
        return resources.keySet().stream()
                .filter(sid -> resource(sid).text("group").equals(group))
                .toList();
    }

    /** What is wrong with one of these rules. */
    public List<String> errorsOf(String id, Map<String, Row> among) {
        return enabled(among).errors(knownNodes.size()).getOrDefault(id, List.of());
    }

    RuleSet effectiveRules() {
        return enabled(rulesWithGroups()).feasible(knownNodes.size());
    }

    boolean failsBack(String sid) {
        Row group = groups.get(resource(sid).text("group"));
        return group == null ? !resource(sid).text("failback").equals("0") : !group.isOn("nofailback");
    }

    void migrateGroups() {
        rules.putAll(rulesWithGroups());
        resources.forEach((sid, resource) -> {
            resource.with("failback", failsBack(sid) ? null : 0L);
            resource.remove("group");
        });
        groups.clear();
    }

    /** Empty once it has been deleted. */
    Row resource(String sid) {
        return resources.getOrDefault(sid, new Row());
    }

    private Optional<String> managerState(String sid) {
        return Optional.ofNullable(services.get(sid)).map(service -> service.state.label());
    }

    private static RuleSet enabled(Map<String, Row> rules) {
        return new RuleSet(rules.entrySet().stream()
                .filter(rule -> !rule.getValue().containsKey("disable"))
                .map(rule -> Rule.of(rule.getKey(), rule.getValue()))
                .toList());
    }
}
