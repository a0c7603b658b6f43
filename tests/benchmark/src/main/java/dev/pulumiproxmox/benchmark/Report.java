package dev.pulumiproxmox.benchmark;

import static dev.pulumiproxmox.benchmark.Operation.CREATE;
import static dev.pulumiproxmox.benchmark.Operation.DESTROY;
import static dev.pulumiproxmox.benchmark.Operation.PREVIEW;
import static dev.pulumiproxmox.benchmark.Operation.REFRESH;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;

/** The results as Markdown tables. */
final class Report {
    private final StringBuilder text = new StringBuilder();
    private final Results results;

    private Report(Results results) {
        this.results = results;
    }

    static String of(Results results) {
        Report report = new Report(results);
        report.text.append("| Measure | Result | Target | Met |\n| --- | --- | --- | --- |\n");
        report.requests();
        report.speed();
        report.scale();
        results.comparisons()
                .forEach(comparison -> comparison.peer().ifPresent(peer -> report.comparisonRows(comparison, peer)));
        report.text.append(format(
                "%n| %,d VMs, %d ms a request | Tool | Requests | Wall time | Provider's CPU | Engine's CPU | Provider's memory |%n",
                results.fleet(), Results.LATENCY.toMillis()));
        report.text.append("| --- | --- | ---: | ---: | ---: | ---: | ---: |\n");
        for (Results.Comparison comparison : results.comparisons()) {
            report.detail(name(comparison.operation()), "this provider, Pulumi", comparison.ours());
            report.detail("", "the same, no checkpoints", comparison.withoutCheckpoints());
            comparison.peer().ifPresent(peer -> report.detail("", "bpg, OpenTofu", peer));
        }
        return report.text.toString();
    }

    private void requests() {
        int fleet = results.fleet();
        int preview = results.medium().of(PREVIEW).requests();
        row("Requests for a preview with no change", format("%d", preview), "0", preview == 0);
        int refresh = results.medium().of(REFRESH).requests();
        row(
                format("Requests to refresh %,d VMs", fleet),
                format("%,d", refresh),
                "at most " + (fleet + 30),
                refresh <= fleet + 30);
        Step create = results.medium().of(CREATE);
        double each = (double) (create.requests() - create.polls()) / fleet;
        row(
                "Requests to create a VM, preview included, task polls aside",
                format("%.1f", each),
                "at most 12",
                each <= 12);
    }

    private void speed() {
        Step slow = results.slowTasks();
        // A VM's tasks follow one another, and all VMs are made at once.
        double path = (double) slow.tasks() / Results.SLOW_VMS * Results.SLOW_TASK.toSeconds();
        double over = 100 * (slow.apiSeconds() / path - 1);
        row(
                format(
                        "Creating %d VMs with %d s tasks, against their critical path",
                        Results.SLOW_VMS, Results.SLOW_TASK.toSeconds()),
                format("%+.0f%% (%.1f s, %.1f s)", over, slow.apiSeconds(), path),
                "at most +10%",
                over <= 10);
        StartUp start = results.startUp();
        double times = start.plugin() / start.bareJvm();
        row(
                "Start to first answer, against a bare JVM",
                format("%.1f× (%.0f ms, %.0f ms)", times, 1000 * start.plugin(), 1000 * start.bareJvm()),
                "at most 8×",
                times <= 8);
    }

    private void scale() {
        BenchmarkRun.Result medium = results.medium();
        BenchmarkRun.Result large = results.large();
        double one = results.single().providerMib();
        row("Peak resident memory, 1 VM", format("%.0f MiB", one), "at most 150 MiB", one <= 150);
        row(
                format("Peak resident memory, %,d VMs", 10 * results.fleet()),
                format("%.0f MiB", large.providerMib()),
                "at most 300 MiB",
                large.providerMib() <= 300);
        String sizes = format("%,d VMs against %,d", 10 * results.fleet(), results.fleet());
        double cpu = large.providerCpu() / medium.providerCpu();
        row(
                "Provider's CPU time, " + sizes,
                format("%.1f× (%.1f s, %.1f s)", cpu, large.providerCpu(), medium.providerCpu()),
                "at most 11×",
                cpu <= 11);
        double requests = (double) large.requests() / medium.requests();
        row(
                "Requests, " + sizes,
                format("%.1f× (%,d, %,d)", requests, large.requests(), medium.requests()),
                "at most 11×",
                requests <= 11);
    }

    private void comparisonRows(Results.Comparison comparison, Step peer) {
        double requests = (double) comparison.ours().requests() / peer.requests();
        row(
                name(comparison.operation()) + ": requests, against bpg",
                format("%.2f×", requests),
                "under 1×",
                requests < 1);
        if (comparison.operation() != DESTROY) {
            double time = comparison.ours().usage().seconds() / peer.usage().seconds();
            row(name(comparison.operation()) + ": wall time, against bpg", format("%.2f×", time), "under 1×", time < 1);
        }
    }

    private void detail(String operation, String tool, Step step) {
        Usage usage = step.usage();
        text.append(format(
                "| %s | %s | %,d | %.1f s | %.1f s | %.1f s | %.0f MiB |%n",
                operation,
                tool,
                step.requests(),
                usage.seconds(),
                usage.providerCpu(),
                usage.engineCpu(),
                usage.providerMib()));
    }

    private void row(String measure, String result, String target, boolean met) {
        text.append(format("| %s | %s | %s | %s |%n", measure, result, target, met ? "yes" : "**no**"));
    }

    static String name(Operation operation) {
        return operation.name().charAt(0) + operation.name().substring(1).toLowerCase(Locale.ROOT);
    }

    @FormatMethod
    static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
