package dev.pulumiproxmox.simulator.qemu;

/** How QEMU runs a guest's instructions. */
public enum Accelerator {
    /** Works everywhere. A guest gets one CPU and at most 2 GiB, since more of either only slows its boot. */
    SOFTWARE,
    /** Needs a working {@code /dev/kvm}. A guest gets the CPUs and memory that it is configured with. */
    KVM
}
