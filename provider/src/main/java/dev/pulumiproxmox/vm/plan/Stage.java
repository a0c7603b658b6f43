package dev.pulumiproxmox.vm.plan;

/** How far a VM has come. */
public enum Stage {
    /** It does not exist: the plan is made against its clone source, or against the defaults. */
    UNBORN,
    /** It exists, and its create has not finished. */
    NEWBORN,
    /** An update of it failed. */
    UNFINISHED,
    SETTLED;

    public boolean isBirth() {
        return this == UNBORN || this == NEWBORN;
    }
}
