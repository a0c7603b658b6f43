package dev.pulumiproxmox.config;

/**
 * Names one object of the cluster, for other resources and in messages.
 *
 * @param kind a noun, such as {@code pool}
 * @param id the id by which it is imported
 */
public record ObjectName(String kind, String id) {
    public static ObjectName pool(String name) {
        return new ObjectName("pool", name);
    }

    public static ObjectName user(String name) {
        return new ObjectName("user", name);
    }

    public static ObjectName group(String name) {
        return new ObjectName("group", name);
    }

    public static ObjectName role(String name) {
        return new ObjectName("role", name);
    }

    public static ObjectName token(String id) {
        return new ObjectName("API token", id);
    }

    public static ObjectName bridge(String node, String name) {
        return new ObjectName("bridge", node + "/" + name);
    }

    /** A VM or a container. */
    public static ObjectName guest(int vmId) {
        return new ObjectName("guest", Integer.toString(vmId));
    }

    @Override
    public String toString() {
        return kind + " " + id;
    }
}
