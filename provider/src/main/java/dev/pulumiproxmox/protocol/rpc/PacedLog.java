package dev.pulumiproxmox.protocol.rpc;

import dev.pulumiproxmox.protocol.EngineLog;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;

/**
 * Holds each progress line back for a moment, then sends the resource's latest. So no step waits for the engine to take
 * a line, and a call that ends within that moment sends none.
 */
final class PacedLog implements EngineLog {
    private final EngineLog engine;
    private final Executor inAMoment;
    private final Map<String, String> unsent = new ConcurrentHashMap<>();

    PacedLog(EngineLog engine, Executor inAMoment) {
        this.engine = engine;
        this.inAMoment = inAMoment;
    }

    @Override
    public void log(Severity severity, String urn, String message, boolean ephemeral) {
        if (!ephemeral) {
            engine.log(severity, urn, message, false);
        } else if (unsent.put(urn, message) == null) {
            inAMoment.execute(() -> {
                String latest = unsent.remove(urn);
                if (latest != null) {
                    engine.log(severity, urn, latest, true);
                }
            });
        }
    }

    @Override
    public void callEnded(String urn) {
        unsent.remove(urn);
    }
}
