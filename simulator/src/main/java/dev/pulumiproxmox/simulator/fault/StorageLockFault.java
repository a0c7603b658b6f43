package dev.pulumiproxmox.simulator.fault;

/** Copies of a disk, and removals of a destroyed VM's disks, that time out on their storage's lock. */
public final class StorageLockFault extends Trigger<StorageLockFault> {
    private final String storage;
    private volatile int tolerated;

    StorageLockFault(String storage) {
        this.storage = storage;
    }

    /** Fires whenever at least {@code copies} other copies are under way, which needs tasks that take time. */
    public StorageLockFault whenBusyWith(int copies) {
        tolerated = copies;
        return always();
    }

    @Override
    StorageLockFault self() {
        return this;
    }

    boolean firesOn(String target, int copiesUnderWay) {
        return storage.equals(target) && copiesUnderWay >= tolerated && fires();
    }
}
