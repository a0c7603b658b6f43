package dev.pulumiproxmox.guest.args;

/** What a create or an update waits for once it has started the guest. */
public enum WaitFor {
    NONE,
    RUNNING,
    IP,
    IPV6,
    CLOUD_INIT
}
