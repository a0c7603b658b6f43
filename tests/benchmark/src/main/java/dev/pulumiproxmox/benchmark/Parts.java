package dev.pulumiproxmox.benchmark;

import static dev.pulumiproxmox.benchmark.Contender.BRIDGED;
import static dev.pulumiproxmox.benchmark.Contender.EARLIER;
import static dev.pulumiproxmox.benchmark.Contender.OPENTOFU;
import static dev.pulumiproxmox.benchmark.Contender.OURS;
import static dev.pulumiproxmox.benchmark.Job.Guest.CONTAINER;
import static dev.pulumiproxmox.benchmark.Job.Guest.VM;
import static dev.pulumiproxmox.benchmark.Job.Guest.VM_WITH_SEED;
import static dev.pulumiproxmox.benchmark.Operation.CREATE;
import static dev.pulumiproxmox.benchmark.Operation.CREATE_WITHOUT_PREVIEW;
import static dev.pulumiproxmox.benchmark.Operation.DESTROY;
import static dev.pulumiproxmox.benchmark.Operation.PREVIEW;
import static dev.pulumiproxmox.benchmark.Operation.REFRESH;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The parts of the benchmark: which jobs run, by whom and how often.
 *
 * @param tools the contenders that were given
 * @param fleet how many guests the jobs with many have
 */
record Parts(ThisProvider ours, Map<Contender, Tool> tools, int fleet, int rounds, Path scratch) {
    static final Duration LATENCY = Duration.ofMillis(20);
    private static final int PARALLELISM = 10;
    private static final Job SLOW_JOB = new Job(VM_WITH_SEED, 20, 20);
    private static final Duration SLOW_TASK = Duration.ofSeconds(2);

    /** Measures the named parts. The folder is where the platform archive is installed. */
    Results measure(Set<String> parts, Path archive, Path installed) throws IOException, InterruptedException {
        Job one = new Job(VM, 1, PARALLELISM);
        System.err.println("Warming up: a plugin's first run fills caches that later runs use.");
        compare(one, 1, Set.of(Contender.values()));
        System.err.println("Measuring.");

        List<Target> others = new ArrayList<>();
        if (parts.contains("start")) {
            others.addAll(Targets.start(StartUp.measure(installed, scratch, 7 * rounds), Files.size(archive)));
        }
        // These come early and so warm the simulator up, since none of them is judged by its wall time.
        if (parts.contains("requests") || parts.contains("scale")) {
            BenchmarkRun.Result medium = withoutCheckpoints(fleet);
            if (parts.contains("requests")) others.addAll(Targets.requests(withoutCheckpoints(1), medium, fleet));
            if (parts.contains("scale")) others.addAll(Targets.scale(medium, withoutCheckpoints(10 * fleet), fleet));
        }
        if (parts.contains("tasks")) others.add(Targets.criticalPath(SLOW_JOB, SLOW_TASK, withSlowTasks()));

        List<Comparison> comparisons = new ArrayList<>();
        if (parts.contains("vms")) {
            comparisons.add(compare(new Job(VM, fleet, PARALLELISM), rounds, Set.of(Contender.values())));
        }
        if (parts.contains("one")) comparisons.add(compare(one, rounds, Set.of(OURS, EARLIER, BRIDGED)));
        if (parts.contains("containers")) {
            comparisons.add(compare(new Job(CONTAINER, fleet, PARALLELISM), 1, Set.of(OURS, BRIDGED, OPENTOFU)));
        }
        List<Target> targets = new ArrayList<>();
        comparisons.forEach(comparison -> targets.addAll(Targets.of(comparison)));
        targets.addAll(others);
        return new Results(targets, comparisons);
    }

    /** The cost of checkpoints is the engine's alone, and grows with the square of the stack's size. */
    private BenchmarkRun.Result withoutCheckpoints(int vms) throws IOException, InterruptedException {
        return new BenchmarkRun(
                        OURS,
                        new Pulumi(ours, false),
                        new Job(VM_WITH_SEED, vms, PARALLELISM),
                        Duration.ZERO,
                        Duration.ZERO)
                .run(scratch, CREATE, PREVIEW, REFRESH);
    }

    private Step withSlowTasks() throws IOException, InterruptedException {
        List<Step> steps = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            steps.add(new BenchmarkRun(OURS, new Pulumi(ours, true), SLOW_JOB, Duration.ZERO, SLOW_TASK)
                    .run(scratch, CREATE_WITHOUT_PREVIEW)
                    .of(CREATE_WITHOUT_PREVIEW));
        }
        return Median.of(steps, Step::apiSeconds);
    }

    /** The contenders take turns, so that a change in the machine's load meets them all. */
    private Comparison compare(Job job, int times, Set<Contender> contenders) throws IOException, InterruptedException {
        Map<Contender, List<BenchmarkRun.Result>> results = new EnumMap<>(Contender.class);
        for (int round = 0; round < times; round++) {
            for (Map.Entry<Contender, Tool> entry : tools.entrySet()) {
                Contender contender = entry.getKey();
                if (!contenders.contains(contender)) continue;
                BenchmarkRun run = new BenchmarkRun(contender, entry.getValue(), job, LATENCY, Duration.ZERO);
                results.computeIfAbsent(contender, first -> new ArrayList<>())
                        .add(
                                contender == EARLIER
                                        ? run.run(scratch, CREATE)
                                        : run.run(scratch, CREATE, REFRESH, DESTROY));
            }
        }
        return new Comparison(job, results);
    }
}
