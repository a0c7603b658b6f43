package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.vm.state.SeedMemory;
import org.jspecify.annotations.Nullable;

/** The seed's part in one plan. It is implemented in {@code vm.seed}, which builds on this package. */
public interface SeedRules {
    /** Takes a seed out of any slot that the program declares a device in, or lists for removal. */
    void yieldDeclaredSlots();

    /** Runs once the devices are settled. Returns what to remember of the seed, or null if the VM is to have none. */
    @Nullable
    SeedMemory plan();

    /** Whether the guest has something new to read in Proxmox's own drive, or in a {@code CloudInitDisk}. */
    boolean hasNewContent(@Nullable SeedMemory seed);
}
