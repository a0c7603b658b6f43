package dev.pulumiproxmox.pve;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class HandshakeGateTest {
    private static final Duration A_WHILE = Duration.ofMillis(100);

    @Test
    void letsOneInAtATimeHoweverOftenTheLastOneLeft() {
        var handshakes = new HandshakeGate(Duration.ofHours(1));
        Runnable first = handshakes.enter();
        first.run();
        first.run();
        Runnable second = handshakes.enter();

        CompletableFuture<Runnable> third = enterElsewhere(handshakes);

        assertThat(third).failsWithin(A_WHILE);
        second.run();
        assertThat(third.join()).isNotNull();
    }

    @Test
    void nobodyWaitsForEverBehindOneWhoIsStuck() {
        var handshakes = new HandshakeGate(A_WHILE);
        Runnable stuck = handshakes.enter();

        assertThat(enterElsewhere(handshakes).join()).isNotSameAs(stuck);
    }

    private static CompletableFuture<Runnable> enterElsewhere(HandshakeGate handshakes) {
        return CompletableFuture.supplyAsync(handshakes::enter, work -> new Thread(work).start());
    }
}
