package dev.pulumiproxmox.objects;

import dev.pulumiproxmox.config.RunMemory;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.FairLimiter;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Lets the calls of one run take turns at objects that Proxmox keeps in one file, so that they do not overwrite each other. */
final class ObjectLocks {
    private final Map<String, FairLimiter> byName = new ConcurrentHashMap<>();

    static ObjectLocks of(RunMemory memory) {
        return memory.shared(ObjectLocks.class, ObjectLocks::new);
    }

    <T> T inTurn(String lock, CallContext context, Supplier<T> work) {
        return byName.computeIfAbsent(lock, name -> new FairLimiter(1))
                .take(context, "this run's other writes (" + lock + ")", () -> {}, work);
    }
}
