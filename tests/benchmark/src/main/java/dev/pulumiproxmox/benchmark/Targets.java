package dev.pulumiproxmox.benchmark;

import static dev.pulumiproxmox.benchmark.Operation.CREATE;
import static dev.pulumiproxmox.benchmark.Operation.PREVIEW;
import static dev.pulumiproxmox.benchmark.Operation.REFRESH;
import static dev.pulumiproxmox.benchmark.Report.format;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Judges each part's figures. A contender that did not run gets no row. */
final class Targets {
    private Targets() {}

    static List<Target> start(StartUp start, long archiveBytes) {
        double times = start.plugin() / start.bareJvm();
        double megabytes = archiveBytes / 1e6;
        return List.of(
                new Target(
                        "Start to first answer, against a bare JVM",
                        format("%.1f× (%.0f ms, %.0f ms)", times, 1000 * start.plugin(), 1000 * start.bareJvm()),
                        "at most 3×",
                        times <= 3),
                new Target(
                        "Size of the platform archive",
                        format("%.1f MB", megabytes),
                        "at most 80 MB",
                        megabytes <= 80));
    }

    static List<Target> requests(BenchmarkRun.Result single, BenchmarkRun.Result many, int fleet) {
        int one = single.of(CREATE).requests() - single.of(CREATE).polls();
        double each = (double) (many.of(CREATE).requests() - many.of(CREATE).polls()) / fleet;
        int preview = many.of(PREVIEW).requests();
        int refresh = many.of(REFRESH).requests();
        return List.of(
                new Target(
                        "Requests to create a clone with the default seed, preview included, task polls aside",
                        format("%.1f for each of %,d (%d for one alone)", each, fleet, one),
                        "at most 14 each",
                        each <= 14),
                new Target("Requests for a preview with no change", format("%d", preview), "0", preview == 0),
                new Target(
                        format("Requests to refresh %,d VMs", fleet),
                        format("%,d", refresh),
                        "at most " + (fleet + 30),
                        refresh <= fleet + 30),
                memory("1 VM", single, 150));
    }

    /** Compares a fleet with one that is ten times as large. */
    static List<Target> scale(BenchmarkRun.Result medium, BenchmarkRun.Result large, int fleet) {
        String sizes = format("%,d VMs against %,d", 10 * fleet, fleet);
        double cpu = large.providerCpu() / medium.providerCpu();
        double requests = (double) large.requests() / medium.requests();
        return List.of(
                memory(format("%,d VMs", 10 * fleet), large, 300),
                new Target(
                        "Provider's CPU time, " + sizes,
                        format("%.1f× (%.1f s, %.1f s)", cpu, large.providerCpu(), medium.providerCpu()),
                        "at most 11×",
                        cpu <= 11),
                new Target(
                        "Requests, " + sizes,
                        format("%.1f× (%,d, %,d)", requests, large.requests(), medium.requests()),
                        "at most 11×",
                        requests <= 11));
    }

    private static Target memory(String guests, BenchmarkRun.Result run, int limit) {
        return new Target(
                "Peak resident memory, " + guests,
                format("%.0f MiB", run.providerMib()),
                format("at most %d MiB", limit),
                run.providerMib() <= limit);
    }

    static Target criticalPath(Job job, Duration taskTime, Step create) {
        // A VM's tasks follow one another, and all VMs are made at once.
        double path = (double) create.tasks() / job.count() * taskTime.toSeconds();
        double over = 100 * (create.apiSeconds() / path - 1);
        return new Target(
                format("Create %s with %d s tasks, against their critical path", job.name(), taskTime.toSeconds()),
                format("%+.1f%% (%.2f s, %.2f s)", over, create.apiSeconds(), path),
                "at most +5%",
                over <= 5);
    }

    static List<Target> of(Comparison comparison) {
        List<Target> targets = new ArrayList<>();
        double limit = comparison.job().count() == 1 ? 1 : 0.4;
        for (Operation operation : Comparison.OPERATIONS) {
            Step ours = comparison.ours(operation);
            String what = Report.name(operation) + " " + comparison.job().name();
            comparison
                    .step(Contender.BRIDGED, operation)
                    .ifPresent(peer -> targets.add(atMost(
                            what + ": wall time, against bpg under Pulumi", ours.seconds(), peer.seconds(), limit)));
            comparison.step(Contender.OPENTOFU, operation).ifPresent(peer -> {
                targets.add(new Target(
                        what + ": wall time, against bpg under OpenTofu",
                        times(ours.seconds(), peer.seconds()),
                        "under 1×",
                        ours.seconds() < peer.seconds()));
                targets.add(new Target(
                        what + ": requests, against bpg under OpenTofu",
                        format(
                                "%.2f× (%,d, %,d)",
                                (double) ours.requests() / peer.requests(), ours.requests(), peer.requests()),
                        "under 1×",
                        ours.requests() < peer.requests()));
            });
            comparison
                    .step(Contender.EARLIER, operation)
                    .ifPresent(earlier -> targets.add(atMost(
                            what + ": provider's CPU time, against the earlier release",
                            ours.usage().providerCpu(),
                            earlier.usage().providerCpu(),
                            0.5)));
        }
        return targets;
    }

    private static Target atMost(String measure, double ours, double theirs, double limit) {
        return new Target(measure, times(ours, theirs), format("at most %.1f×", limit), ours <= limit * theirs);
    }

    private static String times(double ours, double theirs) {
        return format("%.2f× (%.2f s, %.2f s)", ours / theirs, ours, theirs);
    }
}
