package dev.pulumiproxmox.simulator.cluster;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The VMs that are configured for high availability, each with its settings. */
public final class HaResources {
    private final Map<Integer, Map<String, String>> settings = new TreeMap<>();

    public Map<Integer, Map<String, String>> all() {
        return settings;
    }

    public boolean isConfigured(int vmId) {
        return settings.containsKey(vmId);
    }

    /** The requested state; null unless HA manages the VM. */
    public @Nullable String state(int vmId) {
        var resource = settings.get(vmId);
        String state = resource == null ? "ignored" : resource.getOrDefault("state", "started");
        return state.equals("ignored") ? null : state.replace("enabled", "started");
    }

    public boolean manages(int vmId) {
        return state(vmId) != null;
    }

    public void set(int vmId, Map<String, String> values) {
        settings.computeIfAbsent(vmId, id -> new TreeMap<>()).putAll(values);
    }
}
