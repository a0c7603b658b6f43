package dev.pulumiproxmox.benchmark;

import com.google.errorprone.annotations.FormatMethod;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The results as Markdown. */
final class Report {
    static final String HEADLINE_START = "- Against bpg's provider";

    private record Ratio(double value, String job) {}

    private Report() {}

    static String tables(Results results) {
        StringBuilder text = new StringBuilder("| Measure | Result | Target | Met |\n| --- | --- | --- | --- |\n");
        for (Target row : results.targets()) {
            text.append(format(
                    "| %s | %s | %s | %s |%n",
                    row.measure(), row.result(), row.target(), row.met() ? "yes" : "**no**"));
        }
        results.comparisons().forEach(comparison -> details(comparison, text));
        return text.toString();
    }

    private static void details(Comparison comparison, StringBuilder text) {
        text.append(format(
                "%n| %s, %d ms a request | Tool | Requests | Wall time | Provider's CPU | Engine's CPU | Provider's memory |%n",
                comparison.job().name(), Parts.LATENCY.toMillis()));
        text.append("| --- | --- | ---: | ---: | ---: | ---: | ---: |\n");
        for (Operation operation : Comparison.OPERATIONS) {
            for (Contender contender : Contender.values()) {
                comparison
                        .step(contender, operation)
                        .ifPresent(step -> text.append(format(
                                "| %s | %s | %,d | %.1f s | %.1f s | %.1f s | %.0f MiB |%n",
                                contender == Contender.OURS ? name(operation) : "",
                                contender.label,
                                step.requests(),
                                step.seconds(),
                                step.usage().providerCpu(),
                                step.usage().engineCpu(),
                                step.usage().providerMib())));
            }
        }
    }

    /** The README's item, with the best and the worst ratio of wall time under each engine. Both must have run. */
    static String headline(Results results) {
        return format(
                "%s on the simulator, a run takes%n  %s of its time under Pulumi, and%n  %s of its time under OpenTofu ([performance](docs/performance.md)).%n",
                HEADLINE_START, range(results, Contender.BRIDGED), range(results, Contender.OPENTOFU));
    }

    private static String range(Results results, Contender peer) {
        List<Ratio> ratios = new ArrayList<>();
        for (Comparison comparison : results.comparisons()) {
            for (Operation operation : Comparison.OPERATIONS) {
                comparison
                        .step(peer, operation)
                        .ifPresent(theirs -> ratios.add(new Ratio(
                                comparison.ours(operation).seconds() / theirs.seconds(),
                                operation.name().toLowerCase(Locale.ROOT) + " "
                                        + comparison.job().name())));
            }
        }
        Ratio best = Collections.min(ratios, Comparator.comparingDouble(Ratio::value));
        Ratio worst = Collections.max(ratios, Comparator.comparingDouble(Ratio::value));
        return format("from %.2f (%s) to %.2f (%s)", best.value(), best.job(), worst.value(), worst.job());
    }

    static String name(Operation operation) {
        return operation.name().charAt(0) + operation.name().substring(1).toLowerCase(Locale.ROOT);
    }

    @FormatMethod
    static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
