package dev.pulumiproxmox.benchmark;

/** Whose figures are compared. */
enum Contender {
    OURS("this provider, Pulumi"),
    EARLIER("the earlier release, Pulumi"),
    BRIDGED("bpg, Pulumi"),
    OPENTOFU("bpg, OpenTofu");

    final String label;

    Contender(String label) {
        this.label = label;
    }
}
