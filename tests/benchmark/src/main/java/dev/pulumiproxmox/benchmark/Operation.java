package dev.pulumiproxmox.benchmark;

/** What a user asks of a tool. */
enum Operation {
    /** With the preview or plan that comes first. */
    CREATE,
    CREATE_WITHOUT_PREVIEW,
    /** Fails if it finds a change. */
    PREVIEW,
    /** Reads each VM once. */
    REFRESH,
    /** Without a refresh before it. */
    DESTROY
}
