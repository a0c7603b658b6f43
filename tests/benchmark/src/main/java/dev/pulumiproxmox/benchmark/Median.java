package dev.pulumiproxmox.benchmark;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

final class Median {
    private Median() {}

    /** The middle sample by one of its figures; of two, the higher. */
    static <T> T of(List<T> samples, ToDoubleFunction<T> figure) {
        return samples.stream()
                .sorted(Comparator.comparingDouble(figure))
                .toList()
                .get(samples.size() / 2);
    }
}
