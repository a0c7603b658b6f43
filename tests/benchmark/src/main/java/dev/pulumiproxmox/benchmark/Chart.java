package dev.pulumiproxmox.benchmark;

import static dev.pulumiproxmox.benchmark.Report.format;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Both tools side by side as an SVG: one panel of bars for requests, one for wall time. */
final class Chart {
    private static final String OURS = "#6b4fbb";
    private static final String PEER = "#9aa0a6";
    private static final int LONGEST_BAR = 230;

    private final StringBuilder svg = new StringBuilder();
    private final List<Results.Comparison> comparisons;

    private Chart(List<Results.Comparison> comparisons) {
        this.comparisons = comparisons;
    }

    static String of(Results results) {
        Chart chart = new Chart(results.comparisons());
        String title =
                format("%,d VMs at %d ms a request. Shorter is better.", results.fleet(), Results.LATENCY.toMillis());
        chart.svg.append(format(
                """
                <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 270" width="760" role="img" font-family="sans-serif" font-size="13" fill="#202124">
                <title>%s</title>
                <rect width="760" height="270" rx="6" fill="#fff"/>
                """,
                title));
        chart.label(20, 28, title);
        chart.bar(400, 16, 14, OURS, "this provider, Pulumi");
        chart.bar(590, 16, 14, PEER, "bpg, OpenTofu");
        chart.panel(20, "Requests", Step::requests, value -> format("%,.0f", value));
        chart.panel(400, "Wall time", step -> step.usage().seconds(), value -> format("%.1f s", value));
        return chart.svg + "</svg>\n";
    }

    private void panel(int x, String heading, ToDoubleFunction<Step> figure, DoubleFunction<String> text) {
        double scale = LONGEST_BAR
                / comparisons.stream()
                        .flatMap(comparison -> Stream.concat(Stream.of(comparison.ours()), comparison.peer().stream()))
                        .mapToDouble(figure)
                        .max()
                        .orElseThrow();
        svg.append(format("<text x=\"%d\" y=\"70\" font-weight=\"bold\">%s</text>%n", x, heading));
        for (int i = 0; i < comparisons.size(); i++) {
            Results.Comparison comparison = comparisons.get(i);
            int y = 88 + 58 * i;
            label(x, y + 22, Report.name(comparison.operation()));
            double ours = figure.applyAsDouble(comparison.ours());
            bar(x + 65, y, scale * ours, OURS, text.apply(ours));
            comparison
                    .peer()
                    .map(figure::applyAsDouble)
                    .ifPresent(peer -> bar(x + 65, y + 20, scale * peer, PEER, text.apply(peer)));
        }
    }

    private void bar(int x, int y, double length, String colour, String text) {
        svg.append(
                format("<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"16\" fill=\"%s\"/>%n", x, y, length, colour));
        label(x + length + 6, y + 12, text);
    }

    private void label(double x, int y, String text) {
        svg.append(format("<text x=\"%.0f\" y=\"%d\">%s</text>%n", x, y, text));
    }
}
