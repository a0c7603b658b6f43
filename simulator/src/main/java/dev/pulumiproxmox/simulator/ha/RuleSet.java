package dev.pulumiproxmox.simulator.ha;

import static java.util.stream.Collectors.toSet;

import dev.pulumiproxmox.simulator.ha.Rule.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The enabled rules together: which contradict each other, and what follows from them for one resource. */
record RuleSet(List<Rule> rules) {
    /** The manager drops every rule that has an error. */
    RuleSet feasible(int nodeCount) {
        Set<String> faulty = errors(nodeCount).keySet();
        return new RuleSet(
                rules.stream().filter(rule -> !faulty.contains(rule.id())).toList());
    }

    /** The resource and all that positive rules tie to it, directly or not. */
    Set<String> together(String sid) {
        var found = new HashSet<>(Set.of(sid));
        for (boolean grew = true; grew; ) {
            grew = found.addAll(resourcesOf(naming(Kind.POSITIVE, found)));
        }
        return found;
    }

    Set<String> apart(String sid) {
        Set<String> together = together(sid);
        return resourcesOf(naming(Kind.NEGATIVE, together)).stream()
                .filter(other -> !together.contains(other))
                .flatMap(other -> together(other).stream())
                .collect(toSet());
    }

    /** Resources that stay together share a node rule. */
    Optional<Rule> nodeRule(String sid) {
        return naming(Kind.NODE, together(sid)).stream().findFirst();
    }

    /** The errors by rule, in the words and the order of pve-ha-manager. */
    Map<String, List<String>> errors(int nodeCount) {
        var errors = new HashMap<String, List<String>>();
        for (Rule rule : rules) {
            List<String> found = rule.kind() == Kind.NODE ? errorsOfNodeRule(rule) : errorsOfAffinity(rule, nodeCount);
            if (!found.isEmpty()) {
                errors.put(rule.id(), found);
            }
        }
        return errors;
    }

    private List<String> errorsOfNodeRule(Rule rule) {
        var errors = new ArrayList<String>();
        rule.resources().stream()
                .filter(sid -> naming(Kind.NODE, Set.of(sid)).size() > 1)
                .forEach(sid -> errors.add("resource '" + sid + "' is already used in another node affinity rule"));
        rules.stream()
                .filter(other ->
                        other.kind() != Kind.NODE && other.namesAny(rule.resources()) && meetsPriorities(other))
                .forEach(other -> errors.add("resources are in a resource affinity rule and cannot be in"
                        + " a node affinity rule with multiple priorities"));
        tiedSets(rule).stream()
                .filter(tied -> naming(Kind.NODE, tied).size() > 1)
                .forEach(tied -> errors.add("at least one resource is in a positive resource affinity"
                        + " rule and there are other resources in at least one other node affinity rule already"));
        naming(Kind.NEGATIVE, rule.resources()).stream()
                .filter(this::lacksNodes)
                .forEach(other -> errors.add("at least one resource is in a negative resource affinity"
                        + " rule and this rule would restrict these to less nodes than available to the resources"));
        return errors;
    }

    private List<String> errorsOfAffinity(Rule rule, int nodeCount) {
        var errors = new ArrayList<String>();
        boolean negative = rule.kind() == Kind.NEGATIVE;
        if (rule.resources().size() < 2) {
            errors.add("rule is ineffective as there are less than two resources");
        }
        if (negative && rule.resources().size() > nodeCount) {
            errors.add("rule defines more resources than available nodes");
        }
        for (Set<String> tied : tiedSets(rule)) {
            (negative ? List.of(rule) : naming(Kind.NEGATIVE, tied))
                    .stream()
                            .filter(apart -> apart.resources().stream()
                                            .filter(tied::contains)
                                            .count()
                                    > 1)
                            .forEach(apart ->
                                    errors.add("rule shares two or more resources with a %s resource affinity rule"
                                            .formatted(negative ? "positive" : "negative")));
        }
        if (meetsPriorities(rule)) {
            errors.add("resources are in node affinity rules with multiple priorities");
        }
        if (!negative
                && tiedSets(rule).stream()
                        .anyMatch(tied -> naming(Kind.NODE, tied).size() > 1)) {
            errors.add("resources are in multiple node affinity rules");
        }
        if (negative && lacksNodes(rule)) {
            errors.add("two or more resources are restricted to less nodes than available to the resources");
        }
        return errors;
    }

    /** The sets that positive rules tie together, and that a rule has a resource of. */
    private Set<Set<String>> tiedSets(Rule rule) {
        return resourcesOf(naming(Kind.POSITIVE, rule.resources())).stream()
                .map(this::together)
                .collect(toSet());
    }

    private boolean meetsPriorities(Rule affinity) {
        return naming(Kind.NODE, affinity.resources()).stream().anyMatch(Rule::hasSeveralPriorities);
    }

    private boolean lacksNodes(Rule negative) {
        List<Rule> nodeRules = naming(Kind.NODE, negative.resources());
        long nodes = nodeRules.stream()
                .flatMap(rule -> rule.nodes().keySet().stream())
                .distinct()
                .count();
        return nodes
                < resourcesOf(nodeRules).stream()
                        .filter(negative.resources()::contains)
                        .count();
    }

    private List<Rule> naming(Kind kind, Collection<String> resources) {
        return rules.stream()
                .filter(rule -> rule.kind() == kind && rule.namesAny(resources))
                .toList();
    }

    private static Set<String> resourcesOf(List<Rule> rules) {
        return rules.stream().flatMap(rule -> rule.resources().stream()).collect(toSet());
    }
}
