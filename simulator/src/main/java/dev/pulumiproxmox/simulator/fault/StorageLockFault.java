package dev.pulumiproxmox.simulator.fault;

/** Copies of a disk, and removals of a destroyed VM's disks, that time out on their storage's lock. */
public final class StorageLockFault extends Trigger<StorageLockFault> {
    private final String storage;
    private volatile int tolerated;

    StorageLockFault(String storage) {
        this.storage = storage;
    }

    /** Strikes only, but always, when {@code copies} others are under way. Copies must take time for that. */
    public StorageLockFault whenBusyWith(int copies) {
        tolerated = copies;
        return always();
    }

    @Override
    StorageLockFault self() {
        return this;
    }

    boolean strikesOn(String target, int copiesUnderWay) {
        return storage.equals(target) && copiesUnderWay >= tolerated && strikes();
    }
}
