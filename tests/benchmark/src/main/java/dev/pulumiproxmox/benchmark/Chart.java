package dev.pulumiproxmox.benchmark;

import static dev.pulumiproxmox.benchmark.Report.format;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;

/** The tools side by side as an SVG. Each job with many guests has a panel for requests and one for wall time. */
final class Chart {
    private record Series(Contender contender, String colour) {}

    private static final List<Series> SERIES = List.of(
            new Series(Contender.OURS, "#6b4fbb"),
            new Series(Contender.BRIDGED, "#5f6368"),
            new Series(Contender.OPENTOFU, "#bdc1c6"));
    private static final int LONGEST_BAR = 230;
    private static final int HEADER_HEIGHT = 56;
    private static final int PANEL_HEIGHT = 250;

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    static String of(Results results) {
        List<Comparison> fleets = results.comparisons().stream()
                .filter(it -> it.job().count() > 1)
                .toList();
        Chart chart = new Chart();
        String title = format("%d ms a request. Shorter is better.", Parts.LATENCY.toMillis());
        chart.svg.append(format(
                """
                <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 %1$d" width="760" role="img" font-family="sans-serif" font-size="13" fill="#202124">
                <title>%2$s</title>
                <rect width="760" height="%1$d" rx="6" fill="#fff"/>
                """,
                HEADER_HEIGHT + PANEL_HEIGHT * fleets.size(), title));
        chart.label(20, 28, title);
        for (int i = 0; i < SERIES.size(); i++) {
            chart.bar(
                    280 + 170 * i, 16, 14, SERIES.get(i).colour(), SERIES.get(i).contender().label);
        }
        for (int i = 0; i < fleets.size(); i++) {
            int y = HEADER_HEIGHT + PANEL_HEIGHT * i;
            chart.panel(fleets.get(i), 20, y, "requests", Step::requests, value -> format("%,.0f", value));
            chart.panel(fleets.get(i), 400, y, "wall time", Step::seconds, value -> format("%.1f s", value));
        }
        return chart.svg + "</svg>\n";
    }

    private void panel(
            Comparison comparison,
            int x,
            int top,
            String heading,
            ToDoubleFunction<Step> figure,
            DoubleFunction<String> text) {
        double scale = LONGEST_BAR
                / Comparison.OPERATIONS.stream()
                        .flatMap(operation -> SERIES.stream()
                                .flatMap(series -> comparison.step(series.contender(), operation).stream()))
                        .mapToDouble(figure)
                        .max()
                        .orElseThrow();
        svg.append(format(
                "<text x=\"%d\" y=\"%d\" font-weight=\"bold\">%s: %s</text>%n",
                x, top + 12, comparison.job().name(), heading));
        for (int i = 0; i < Comparison.OPERATIONS.size(); i++) {
            Operation operation = Comparison.OPERATIONS.get(i);
            int y = top + 26 + 72 * i;
            label(x, y + 31, Report.name(operation));
            for (Series series : SERIES) {
                int row = y + 19 * SERIES.indexOf(series);
                comparison
                        .step(series.contender(), operation)
                        .map(figure::applyAsDouble)
                        .ifPresent(value -> bar(x + 65, row, scale * value, series.colour(), text.apply(value)));
            }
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
