package dev.pulumiproxmox.protocol.rpc;

import java.util.function.LongSupplier;

/**
 * Asks for a full garbage collection whenever the used heap has doubled. Java 25 starts one only when the heap has
 * reached its limit, so a long run would fill all 2 GiB with garbage.
 */
final class HeapGrowth {
    /** Most runs stay below this, and never pay for a full collection. */
    private static final long SMALL_HEAP = 80L << 20;

    private final LongSupplier usedBytes;
    private final Runnable collect;
    private long allowed = SMALL_HEAP;

    HeapGrowth(LongSupplier usedBytes, Runnable collect) {
        this.usedBytes = usedBytes;
        this.collect = collect;
    }

    void collectIfDoubled() {
        if (usedBytes.getAsLong() <= allowed) return;
        collect.run();
        allowed = Math.max(SMALL_HEAP, 2 * usedBytes.getAsLong());
    }
}
