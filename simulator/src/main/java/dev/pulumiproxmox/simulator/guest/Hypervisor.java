package dev.pulumiproxmox.simulator.guest;

import java.io.IOException;

/** Whatever runs the guests of a simulated cluster. Called from many threads. */
public interface Hypervisor extends AutoCloseable {
    /**
     * Powers a VM on, and returns without waiting for its operating system.
     *
     * @throws IOException when it cannot start; the message becomes the start task's error
     */
    Guest boot(Machine machine) throws IOException;

    /** Called when a volume is destroyed, so that what guests wrote to it can go too. */
    default void discard(String dataId) {}

    /** Ends every guest that still runs. */
    @Override
    default void close() {}
}
