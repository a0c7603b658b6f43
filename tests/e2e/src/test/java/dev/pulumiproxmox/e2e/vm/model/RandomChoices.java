package dev.pulumiproxmox.e2e.vm.model;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** The choices of one move. They follow from its number alone, so that shrinking can drop other moves around it. */
public final class RandomChoices {
    private final SplittableRandom random;

    public RandomChoices(long move) {
        random = new SplittableRandom(move);
    }

    public boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }

    public <T> T of(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    public String of(String... items) {
        return of(List.of(items));
    }

    public <T> Optional<T> any(Stream<T> items) {
        List<T> all = items.toList();
        return all.isEmpty() ? Optional.empty() : Optional.of(of(all));
    }
}
