package dev.pulumiproxmox.benchmark;

import static dev.pulumiproxmox.benchmark.Operation.CREATE;
import static dev.pulumiproxmox.benchmark.Operation.CREATE_WITHOUT_PREVIEW;
import static dev.pulumiproxmox.benchmark.Operation.DESTROY;
import static dev.pulumiproxmox.benchmark.Operation.PREVIEW;
import static dev.pulumiproxmox.benchmark.Operation.REFRESH;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Everything that the benchmark measures.
 *
 * @param fleet the number of VMs in {@code medium} and {@code comparisons}; {@code large} has ten times as many
 */
record Results(
        int fleet,
        StartUp startUp,
        BenchmarkRun.Result single,
        BenchmarkRun.Result medium,
        BenchmarkRun.Result large,
        Step slowTasks,
        List<Comparison> comparisons) {
    static final int SLOW_VMS = 20;
    static final Duration SLOW_TASK = Duration.ofSeconds(2);
    static final Duration LATENCY = Duration.ofMillis(20);
    private static final int PARALLELISM = 10;

    /** One operation by both tools. Each step is the round with the median wall time. */
    record Comparison(Operation operation, Step ours, Step withoutCheckpoints, Optional<Step> peer) {}

    static Results measure(Path launcher, Optional<OpenTofu> peer, int fleet, int rounds, Path scratch)
            throws IOException, InterruptedException {
        StartUp startUp = StartUp.measure(launcher, scratch, 7 * rounds);
        // These come first and so warm the simulator up, since none of them is judged by its wall time.
        BenchmarkRun.Result single = scale(1, scratch);
        BenchmarkRun.Result medium = scale(fleet, scratch);
        BenchmarkRun.Result large = scale(10 * fleet, scratch);

        List<Step> slow = new ArrayList<>();
        List<BenchmarkRun.Result> ours = new ArrayList<>();
        List<BenchmarkRun.Result> theirs = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            slow.add(new BenchmarkRun(new Pulumi(true), new Job(SLOW_VMS, SLOW_VMS, false), Duration.ZERO, SLOW_TASK)
                    .run(scratch, CREATE_WITHOUT_PREVIEW)
                    .of(CREATE_WITHOUT_PREVIEW));
            ours.add(contend(new Pulumi(true), fleet, scratch));
            if (peer.isPresent()) {
                theirs.add(contend(peer.get(), fleet, scratch));
            }
        }
        BenchmarkRun.Result lean = contend(new Pulumi(false), fleet, scratch);
        List<Comparison> comparisons = List.of(CREATE, REFRESH, DESTROY).stream()
                .map(it -> new Comparison(it, median(ours, it), lean.of(it), peer.map(present -> median(theirs, it))))
                .toList();
        return new Results(fleet, startUp, single, medium, large, Median.of(slow, Step::apiSeconds), comparisons);
    }

    /** Checkpoints are off: their cost is the engine's alone, and grows with the square of the stack's size. */
    private static BenchmarkRun.Result scale(int vms, Path scratch) throws IOException, InterruptedException {
        return new BenchmarkRun(new Pulumi(false), new Job(vms, PARALLELISM, false), Duration.ZERO, Duration.ZERO)
                .run(scratch, CREATE, PREVIEW, REFRESH);
    }

    private static BenchmarkRun.Result contend(Tool tool, int vms, Path scratch)
            throws IOException, InterruptedException {
        return new BenchmarkRun(tool, new Job(vms, PARALLELISM, true), LATENCY, Duration.ZERO)
                .run(scratch, CREATE, REFRESH, DESTROY);
    }

    private static Step median(List<BenchmarkRun.Result> rounds, Operation operation) {
        return Median.of(rounds.stream().map(round -> round.of(operation)).toList(), step -> step.usage()
                .seconds());
    }
}
