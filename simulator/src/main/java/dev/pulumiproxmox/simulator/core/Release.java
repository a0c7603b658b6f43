package dev.pulumiproxmox.simulator.core;

/** The Proxmox VE release that the simulator imitates. */
public enum Release {
    PVE_9("9.2", "9.2.11", "14a22df3"),
    PVE_8("8.4", "8.4.21", "2606ac85");

    private final String series;
    private final String version;
    private final String commit;

    Release(String series, String version, String commit) {
        this.series = series;
        this.version = version;
        this.commit = commit;
    }

    public Row describe() {
        return Row.of("release", series).with("version", version).with("repoid", commit);
    }
}
