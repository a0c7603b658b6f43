package dev.pulumiproxmox.simulator.cluster;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * A container, as far as a client for VMs must know it: it takes an id, and its configuration names volumes. It never
 * runs, and its values are not checked. Safe to use from many threads.
 */
public final class Container {
    private final int id;
    private final String node;
    private final Map<String, String> config = new TreeMap<>();
    private final Map<String, String> pending = new TreeMap<>();
    private final Map<String, Map<String, String>> snapshots = new LinkedHashMap<>();

    public Container(int id, String node) {
        this.id = id;
        this.node = node;
        config.put("hostname", "CT" + id);
    }

    public int id() {
        return id;
    }

    public String node() {
        return node;
    }

    /** Sets a key, such as {@code mp0} to {@code local-lvm:vm-100-disk-1,mp=/srv}. */
    public synchronized Container set(String key, String value) {
        config.put(key, value);
        return this;
    }

    public synchronized Container unset(String key) {
        config.remove(key);
        return this;
    }

    public synchronized Container setPending(String key, String value) {
        pending.put(key, value);
        return this;
    }

    /** Keeps the configuration as it is now under this name. */
    public synchronized Container snapshot(String name) {
        var kept = new TreeMap<>(config);
        kept.keySet().removeIf(key -> key.startsWith("unused"));
        snapshots.put(name, kept);
        config.put("parent", name);
        return this;
    }

    public synchronized Map<String, String> config() {
        return new TreeMap<>(config);
    }

    public synchronized Map<String, String> pending() {
        return new TreeMap<>(pending);
    }

    public synchronized Map<String, Map<String, String>> snapshots() {
        return new LinkedHashMap<>(snapshots);
    }
}
