package dev.pulumiproxmox.benchmark;

/**
 * Full clones of one template, each with other CPUs, a grown disk and a login from cloud-init, all started.
 *
 * @param builtinSeed whether the login goes on Proxmox's own drive, which both tools can do, or on an uploaded ISO
 */
record Job(int vms, int parallelism, boolean builtinSeed) {
    static final int TEMPLATE = 9000;
    static final String SSH_KEY =
            "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJ3vB0dQm7xk1TzY8uWc5HfLr2NaEo6GiSp4VbXy9KjD bench";
}
