package dev.pulumiproxmox.simulator.firewall;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The firewall files of the cluster, its nodes and its guests. Nothing enforces them. */
public final class Firewalls {
    public static final String CLUSTER = "cluster";

    private final Map<String, String> files = new HashMap<>();

    public static String ofNode(String node) {
        return "nodes/" + node;
    }

    public static String ofGuest(int vmId) {
        return "guests/" + vmId;
    }

    /** A copy of the file, which is empty if it was never written. */
    public FirewallFile read(String name) {
        return new FirewallFile(files.getOrDefault(name, ""), name.equals(CLUSTER) ? null : read(CLUSTER));
    }

    /** Stores the edit, unless it throws. */
    public void edit(String name, Consumer<FirewallFile> edit) {
        FirewallFile file = read(name);
        edit.accept(file);
        files.put(name, file.print());
    }

    public void cloneGuest(int source, int clone) {
        files.put(ofGuest(clone), files.getOrDefault(ofGuest(source), ""));
    }

    public void removeGuest(int vmId) {
        files.remove(ofGuest(vmId));
    }

    /** Rewrites the rules that use a security group. */
    public void renameGroupInRules(String from, String to) {
        for (String name : List.copyOf(files.keySet())) {
            edit(name, file -> file.rules.stream()
                    .filter(rule -> rule.get("type").equals("group")
                            && rule.get("action").equals(from))
                    .forEach(rule -> rule.values.put("action", to)));
        }
    }
}
