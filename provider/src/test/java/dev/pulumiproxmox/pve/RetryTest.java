package dev.pulumiproxmox.pve;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RetryTest {
    private final List<Long> pauses = new ArrayList<>();
    private final CallContext context = new CallContext() {
        @Override
        public void progress(String text) {}

        @Override
        public void warn(String text) {}

        @Override
        public void check(String waitingFor) {}

        @Override
        public void pause(Duration duration, String waitingFor) {
            pauses.add(duration.toMillis());
        }
    };

    @Test
    void pausesBetweenAttemptsButNotAfterTheLast() {
        assertThat(Retry.upTo(3, Backoff.linear(100), context).await("it", () -> false))
                .isFalse();

        assertThat(pauses).containsExactly(100L, 200L);
    }

    @Test
    void endsAsSoonAsTheConditionHolds() {
        Retry retry = Retry.within(Duration.ofDays(1), Backoff.linear(100), context);

        assertThat(retry.await("it", () -> retry.attempt() == 2)).isTrue();

        assertThat(pauses).containsExactly(100L);
    }

    @Test
    void looksOnceEvenWhenItsTimeIsUp() {
        Retry retry = Retry.within(Duration.ofSeconds(-1), Backoff.POLLING, context);

        assertThat(retry.await("it", () -> true)).isTrue();
        assertThat(retry.await("it", () -> false)).isFalse();
        assertThat(pauses).isEmpty();
    }
}
