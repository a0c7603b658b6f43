package dev.pulumiproxmox.benchmark;

import static dev.pulumiproxmox.benchmark.Operation.CREATE;
import static dev.pulumiproxmox.benchmark.Operation.DESTROY;
import static dev.pulumiproxmox.benchmark.Operation.REFRESH;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One job, as each contender did it in one or more rounds. */
record Comparison(Job job, Map<Contender, List<BenchmarkRun.Result>> rounds) {
    static final List<Operation> OPERATIONS = List.of(CREATE, REFRESH, DESTROY);

    /** The round with the median wall time, if the contender did that operation. */
    Optional<Step> step(Contender contender, Operation operation) {
        List<Step> steps = rounds.getOrDefault(contender, List.of()).stream()
                .filter(round -> round.steps().containsKey(operation))
                .map(round -> round.of(operation))
                .toList();
        return steps.isEmpty() ? Optional.empty() : Optional.of(Median.of(steps, Step::seconds));
    }

    Step ours(Operation operation) {
        return step(Contender.OURS, operation).orElseThrow();
    }
}
