package dev.pulumiproxmox.vm.args;

/** How a seed reaches the guest. */
public enum Delivery {
    CDROM,
    DISK,
    BUILTIN
}
