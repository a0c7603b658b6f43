package dev.pulumiproxmox.simulator.storage;

import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.core.Text;
import java.util.List;

/** How each kind of storage names, rounds and clones its volumes. */
public enum StorageType {
    DIR("directory", 512),
    LVMTHIN("lvm", 4 * Sizes.MIB),
    LVM("lvm", 4 * Sizes.MIB),
    ZFSPOOL("zfs", Sizes.MIB),
    RBD("rbd", Sizes.MIB);

    private final String noun;
    private final long allocationUnit;

    StorageType(String noun, long allocationUnit) {
        this.noun = noun;
        this.allocationUnit = allocationUnit;
    }

    public String apiName() {
        return Text.lower(name());
    }

    public List<String> formats() {
        return this == DIR ? List.of("raw", "qcow2", "vmdk") : List.of("raw");
    }

    public long roundUp(long bytes) {
        return Sizes.roundUp(bytes, allocationUnit);
    }

    /** Thick LVM has no base images, and so no linked clones. */
    public boolean hasBases() {
        return this != LVM;
    }

    /** A thin snapshot outlives its origin, so on LVM-thin a linked clone does not name or pin its base. */
    boolean clonesPinBase() {
        return hasBases() && this != LVMTHIN;
    }

    String noun() {
        return noun;
    }
}
