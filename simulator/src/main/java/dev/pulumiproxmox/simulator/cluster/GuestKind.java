package dev.pulumiproxmox.simulator.cluster;

import dev.pulumiproxmox.simulator.core.ApiError;

/** The two kinds of guest, with what Proxmox calls each in its messages, paths and tasks. */
public enum GuestKind {
    VM("VM", "qemu", "vm", "qm"),
    CONTAINER("CT", "lxc", "ct", "vz");

    private final String label;
    private final String apiName;
    private final String haType;
    private final String taskPrefix;

    GuestKind(String label, String apiName, String haType, String taskPrefix) {
        this.label = label;
        this.apiName = apiName;
        this.haType = haType;
        this.taskPrefix = taskPrefix;
    }

    /** As messages call it: {@code VM} or {@code CT}. */
    public String label() {
        return label;
    }

    /** As paths and lists call it: {@code qemu} or {@code lxc}. */
    public String apiName() {
        return apiName;
    }

    /** As the id of an HA resource calls it: {@code vm} or {@code ct}. */
    public String haType() {
        return haType;
    }

    /** The type of a task, such as {@code vzstart} for {@code start}. */
    public String task(String verb) {
        return this == VM && verb.equals("migrate") ? "qmigrate" : taskPrefix + verb;
    }

    /** The error for a guest that is missing, of the other kind, or on another node. */
    public ApiError missing(String node, int id) {
        return ApiError.failure("Configuration file 'nodes/%s/%s/%d.conf' does not exist"
                .formatted(node, this == VM ? "qemu-server" : "lxc", id));
    }

    public String lockFile(int id) {
        return this == VM ? "/var/lock/qemu-server/lock-" + id + ".conf" : "/run/lock/lxc/pve-config-" + id + ".lock";
    }
}
