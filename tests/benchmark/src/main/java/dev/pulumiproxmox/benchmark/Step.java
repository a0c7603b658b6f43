package dev.pulumiproxmox.benchmark;

import java.util.Map;

/**
 * One command, as the machine and the cluster saw it.
 *
 * @param byEndpoint the number of requests for each method and path
 * @param tasks how many tasks it started
 * @param apiSeconds from the first request to the last answer
 */
record Step(Usage usage, Map<String, Integer> byEndpoint, int tasks, double apiSeconds) {
    double seconds() {
        return usage.seconds();
    }

    int requests() {
        return byEndpoint.values().stream().mapToInt(Integer::intValue).sum();
    }

    int polls() {
        return byEndpoint.entrySet().stream()
                .filter(entry -> entry.getKey().contains("/tasks/UPID/"))
                .mapToInt(Map.Entry::getValue)
                .sum();
    }
}
