package dev.pulumiproxmox.benchmark;

/** A number of like guests, each with two cores, a 20 GiB disk, an SSH key and DHCP, all started. */
record Job(Guest guest, int count, int parallelism) {
    static final int TEMPLATE = 9000;
    static final String OS_TEMPLATE = "local:vztmpl/debian-13.tar.zst";
    static final String SSH_KEY =
            "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJ3vB0dQm7xk1TzY8uWc5HfLr2NaEo6GiSp4VbXy9KjD bench";

    enum Guest {
        /** A full clone whose login is on Proxmox's own cloud-init drive, which every tool can do. */
        VM,
        /** A full clone whose login is on an uploaded seed, which is this provider's default. */
        VM_WITH_SEED,
        /** An unprivileged container, unpacked from an OS template. */
        CONTAINER
    }

    /** Such as "1 VM" or "100 containers". */
    String name() {
        return Report.format("%,d %s%s", count, guest == Guest.CONTAINER ? "container" : "VM", count == 1 ? "" : "s");
    }
}
