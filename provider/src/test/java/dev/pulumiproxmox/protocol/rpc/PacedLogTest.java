package dev.pulumiproxmox.protocol.rpc;

import static dev.pulumiproxmox.protocol.EngineLog.Severity.INFO;
import static dev.pulumiproxmox.protocol.EngineLog.Severity.WARNING;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PacedLogTest {
    private final List<String> sent = new ArrayList<>();
    private final List<Runnable> timers = new ArrayList<>();
    private final PacedLog log =
            new PacedLog((severity, urn, text, ephemeral) -> sent.add(urn + ": " + text), timers::add);

    @Test
    void sendsTheLatestProgressOfEachResource() {
        log.log(INFO, "a", "cloning", true);
        log.log(INFO, "b", "cloning", true);
        log.log(INFO, "a", "starting", true);
        letAMomentPass();
        log.log(INFO, "a", "waiting", true);
        letAMomentPass();

        assertThat(sent).containsExactly("a: starting", "b: cloning", "a: waiting");
    }

    @Test
    void aQuickCallSendsOnlyItsWarnings() {
        log.log(INFO, "a", "cloning", true);
        log.log(WARNING, "a", "careful", false);
        log.callEnded("a");
        letAMomentPass();

        assertThat(sent).containsExactly("a: careful");
    }

    @Test
    void aFinishedCallClearsItsLastProgress() {
        log.log(INFO, "a", "57% of 4 MiB", true);
        letAMomentPass();
        log.log(INFO, "a", "98% of 4 MiB", true);
        log.callEnded("a");
        letAMomentPass();
        log.callEnded("a");

        assertThat(sent).containsExactly("a: 57% of 4 MiB", "a: ");
    }

    private void letAMomentPass() {
        timers.forEach(Runnable::run);
        timers.clear();
    }
}
