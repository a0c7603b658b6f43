package dev.pulumiproxmox.e2e.lives;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random lives of two stacks on one cluster, judged by rules that share no code with the provider. Lives are numbered:
 * the system properties {@code lives.first} and {@code lives.count} choose them. Every second life has containers beside its VMs, and with {@code lives.containers} every one.
 */
@Tag("long")
class ClusterLivesTest {
    /** A life spends much of its time waiting for replies. */
    private static final int LIVES_AT_ONCE = 4;

    private static final int DEFAULT_COUNT = 40;
    private static final int PROGRESS_EVERY = 50;
    private static final Path STORIES = Path.of("target", "lives");

    private record Failed(long number, List<Move> moves, String rule, String story) {}

    private final Map<String, Integer> ups = new ConcurrentSkipListMap<>();

    @Test
    void everyLifeKeepsTheRules(@TempDir Path folder) throws IOException {
        long first = Long.getLong("lives.first", 1);
        int count = Integer.getInteger("lives.count", DEFAULT_COUNT);
        ExecutorService threads = Executors.newFixedThreadPool(LIVES_AT_ONCE);
        try (var sources = new Sources(folder)) {
            List<CompletableFuture<Optional<Failed>>> lives = LongStream.range(first, first + count)
                    .mapToObj(number -> CompletableFuture.supplyAsync(
                            () -> play(
                                    sources,
                                    number,
                                    Move.ofLife(number),
                                    outcome -> ups.merge(outcome, 1, Integer::sum)),
                            threads))
                    .toList();
            Map<String, List<Failed>> failures = IntStream.range(0, count)
                    .boxed()
                    .flatMap(index -> await(lives.get(index), first, index).stream())
                    .map(life -> report(count == 1 ? shrunk(sources, life) : life))
                    .collect(Collectors.groupingBy(Failed::rule, TreeMap::new, Collectors.toList()));
            System.out.printf("lives: %d, their ups: %s%n", count, ups);
            assertThat(failures.keySet())
                    .as("broken rules; see %s, where a life that is played alone is shortened too", STORIES)
                    .isEmpty();
        } finally {
            threads.shutdownNow();
        }
        if (count >= DEFAULT_COUNT) {
            // Lives in which little gets through would prove little.
            int all = ups.values().stream().mapToInt(Integer::intValue).sum();
            assertThat(ups.get("succeeded")).as("%s", ups).isGreaterThan(all * 6 / 10);
            assertThat(ups).containsKeys("killed", "failed", "refused");
        }
    }

    /** A long run says how far it has come. */
    private static Optional<Failed> await(CompletableFuture<Optional<Failed>> life, long first, int index) {
        Optional<Failed> result = life.join();
        if ((index + 1) % PROGRESS_EVERY == 0) {
            System.out.printf("played lives %d to %d%n", first, first + index);
        }
        return result;
    }

    /** Tells of a failure while the later lives still play. */
    private static Failed report(Failed life) {
        System.out.printf(
                "life %d: %s%n", life.number(), life.story().lines().findFirst().orElseThrow());
        try {
            Files.writeString(Files.createDirectories(STORIES).resolve(life.number() + ".txt"), life.story());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return life;
    }

    private static Optional<Failed> play(Sources sources, long number, List<Move> moves, Consumer<String> tally) {
        try (var life = new Life(sources, Boolean.getBoolean("lives.containers") || number % 2 == 0, tally)) {
            try {
                life.play(moves);
                return Optional.empty();
            } catch (AssertionError | RuntimeException fault) {
                String rule = fault instanceof BrokenRule broken
                        ? broken.rule
                        : fault.getClass().getName();
                String cause =
                        fault instanceof BrokenRule ? fault.getMessage() : Throwables.getStackTraceAsString(fault);
                return Optional.of(new Failed(number, moves, rule, cause + "\n" + String.join("\n", life.transcript)));
            }
        }
    }

    /** Drops each move, from the last to the first, without which the same rule is still broken. */
    private static Failed shrunk(Sources sources, Failed failed) {
        Failed shortest = failed;
        for (int i = failed.moves().size() - 1; i >= 0; i--) {
            List<Move> fewer = new ArrayList<>(shortest.moves());
            fewer.remove(i);
            shortest = play(sources, failed.number(), fewer, outcome -> {})
                    .filter(again -> again.rule().equals(failed.rule()))
                    .orElse(shortest);
        }
        return shortest;
    }
}
