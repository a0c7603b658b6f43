package dev.pulumiproxmox.simulator.api;

/** The five calls that Proxmox offers for a kind of configuration object. */
enum Operation {
    LIST("GET", false),
    READ("GET", true),
    CREATE("POST", false),
    UPDATE("PUT", true),
    DELETE("DELETE", true);

    final String method;
    final boolean hasIdInPath;

    Operation(String method, boolean hasIdInPath) {
        this.method = method;
        this.hasIdInPath = hasIdInPath;
    }
}
