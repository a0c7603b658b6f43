package dev.pulumiproxmox.pve;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class DoorwayTest {
    private static final Duration A_WHILE = Duration.ofMillis(100);

    @Test
    void letsOneInAtATimeHoweverOftenTheLastOneLeft() {
        var doorway = new Doorway(Duration.ofHours(1));
        Runnable first = doorway.enter();
        first.run();
        first.run();
        Runnable second = doorway.enter();

        CompletableFuture<Runnable> third = enterElsewhere(doorway);

        assertThat(third).failsWithin(A_WHILE);
        second.run();
        assertThat(third.join()).isNotNull();
    }

    @Test
    void nobodyWaitsForEverBehindOneWhoIsStuck() {
        var doorway = new Doorway(A_WHILE);
        Runnable stuck = doorway.enter();

        assertThat(enterElsewhere(doorway).join()).isNotSameAs(stuck);
    }

    private static CompletableFuture<Runnable> enterElsewhere(Doorway doorway) {
        return CompletableFuture.supplyAsync(doorway::enter, work -> new Thread(work).start());
    }
}
