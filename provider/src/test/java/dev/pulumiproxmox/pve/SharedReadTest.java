package dev.pulumiproxmox.pve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SharedReadTest {
    private final AtomicInteger reads = new AtomicInteger();

    @Test
    void manyCallersCauseOneRead() {
        var read = new SharedRead<>("it", context -> {
            context.pause(Duration.ofMillis(50), "it");
            return reads.incrementAndGet();
        });
        List<CompletableFuture<Integer>> answers = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> read.get(CallContext.NONE), work -> new Thread(work).start()))
                .limit(8)
                .toList();
        assertThat(answers.stream().map(CompletableFuture::join)).containsOnly(1);
    }

    @Test
    void readingAheadSendsEachReadOnceAndLeavesAFailureToItsCaller() {
        SharedRead<Integer> good = new SharedRead<>("it", context -> reads.incrementAndGet());
        AtomicInteger attempts = new AtomicInteger();
        SharedRead<Integer> failsOnce = new SharedRead<>("it", context -> {
            if (attempts.incrementAndGet() == 1) throw new PveException.Unreachable("read it", "no answer");
            return attempts.get();
        });

        SharedRead.readAhead(Stream.of(good, failsOnce), CallContext.NONE);
        SharedRead.readAhead(Stream.of(good, failsOnce), CallContext.NONE);

        assertThat(List.of(reads.get(), attempts.get())).containsOnly(1);
        assertThat(good.get(CallContext.NONE)).isEqualTo(1);
        assertThat(failsOnce.get(CallContext.NONE)).isEqualTo(2);
    }

    @Test
    void aFreshReadNeverTakesAnAnswerThatWasAlreadyUnderWay() {
        var begun = new CompletableFuture<Void>();
        var read = new SharedRead<>("it", context -> {
            int number = reads.incrementAndGet();
            begun.complete(null);
            context.pause(Duration.ofMillis(50), "it");
            return number;
        });
        new Thread(() -> read.get(CallContext.NONE)).start();
        begun.join();
        assertThat(read.fresh(CallContext.NONE)).isEqualTo(2);
        assertThat(read.get(CallContext.NONE)).isEqualTo(2);
    }

    @Test
    void anInvalidatedAnswerIsReadAgainOnce() {
        var read = new SharedRead<>("it", context -> reads.incrementAndGet());
        read.get(CallContext.NONE);
        read.invalidate();
        assertThat(read.known()).isEmpty();
        assertThat(List.of(read.get(CallContext.NONE), read.get(CallContext.NONE)))
                .containsOnly(2);
    }

    @Test
    void anAnswerThatWasUnderWayDuringAnInvalidationIsNotKept() {
        var self = new CompletableFuture<SharedRead<Integer>>();
        var read = new SharedRead<>("it", context -> {
            if (reads.get() == 0) self.join().invalidate();
            return reads.incrementAndGet();
        });
        self.complete(read);
        assertThat(read.get(CallContext.NONE)).isEqualTo(1);
        assertThat(read.get(CallContext.NONE)).isEqualTo(2);
    }

    @Test
    void aPassingFailureIsForgotten() {
        var read = new SharedRead<>("it", context -> {
            if (reads.incrementAndGet() == 1) throw new PveException.Unreachable("read", "down");
            return "answer";
        });
        assertThatThrownBy(() -> read.ifAllowed(CallContext.NONE)).hasMessage("Could not read: down.");
        assertThat(read.get(CallContext.NONE)).isEqualTo("answer");
    }

    @Test
    void aForbiddenReadIsAskedOnce() {
        var read = new SharedRead<String>("it", context -> {
            reads.incrementAndGet();
            throw new PveException.Refused("read", 403, "no");
        });
        assertThat(read.ifAllowed(CallContext.NONE)).isEmpty();
        assertThat(read.ifAllowed(CallContext.NONE)).isEmpty();
        assertThat(reads).hasValue(1);
    }
}
