package dev.pulumiproxmox.protocol.rpc;

import dev.pulumiproxmox.protocol.EngineLog;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;

/**
 * Delays each progress line briefly, and then sends only the latest line of the resource. No step has to wait for the
 * engine to accept a line, and a call that ends within the delay sends none.
 */
final class PacedLog implements EngineLog {
    private final EngineLog engine;
    private final Executor inAMoment;
    private final Map<String, String> unsent = new ConcurrentHashMap<>();
    private final Map<String, Line> lines = new ConcurrentHashMap<>();

    /** The progress line of one resource. Its lock keeps a late line from being sent after the line was cleared. */
    private final class Line {
        private boolean shown;

        synchronized void sendLatest(String urn) {
            String latest = unsent.remove(urn);
            if (latest != null) {
                shown = true;
                engine.log(Severity.INFO, urn, latest, true);
            }
        }

        /** Pulumi keeps the last line beside a finished resource until the whole run ends. */
        synchronized void clear(String urn) {
            unsent.remove(urn);
            if (shown) {
                shown = false;
                engine.log(Severity.INFO, urn, "", true);
            }
        }
    }

    PacedLog(EngineLog engine, Executor inAMoment) {
        this.engine = engine;
        this.inAMoment = inAMoment;
    }

    @Override
    public void log(Severity severity, String urn, String message, boolean ephemeral) {
        if (!ephemeral) {
            engine.log(severity, urn, message, false);
        } else if (unsent.put(urn, message) == null) {
            inAMoment.execute(() -> lineOf(urn).sendLatest(urn));
        }
    }

    @Override
    public void callEnded(String urn) {
        lineOf(urn).clear(urn);
    }

    private Line lineOf(String urn) {
        return lines.computeIfAbsent(urn, first -> new Line());
    }
}
