package dev.pulumiproxmox.guest.plan;

/** How far a guest has come. */
public enum Stage {
    /** It does not exist: the plan is made against its clone source, or against the defaults. */
    NOT_CREATED,
    /** It exists, and its create has not finished. */
    JUST_CREATED,
    /** A killed run began its create, so others have had time to use it. */
    RESUMED,
    /** An update of it failed. */
    UNFINISHED,
    COMPLETE;

    public boolean isCreate() {
        return this == NOT_CREATED || this == JUST_CREATED || this == RESUMED;
    }
}
