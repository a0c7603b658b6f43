package dev.pulumiproxmox.vm.args;

/** What a create or an update waits for once it has started the VM. */
public enum WaitFor {
    NONE,
    RUNNING,
    IP,
    IPV6,
    CLOUD_INIT
}
