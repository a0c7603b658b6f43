package dev.pulumiproxmox.benchmark;

import static dev.pulumiproxmox.benchmark.Operation.CREATE;
import static dev.pulumiproxmox.benchmark.Operation.PREVIEW;
import static dev.pulumiproxmox.benchmark.Operation.REFRESH;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ReportTest {
    @Test
    void judgesEachFigureByItsTarget() {
        assertThat(Report.of(results(Optional.of(step(500, 0, 2)))))
                .contains(
                        "| Requests to refresh 100 VMs | 131 | at most 130 | **no** |",
                        "task polls aside | 12.0 | at most 12 | yes |",
                        "| +5% (8.4 s, 8.0 s) | at most +10% | yes |",
                        "| 9.0× (360 ms, 40 ms) | at most 8× | **no** |",
                        "| Refresh: requests, against bpg | 0.20× | under 1× | yes |",
                        "| Refresh: wall time, against bpg | 1.50× | under 1× | **no** |");
    }

    @Test
    void makesNoClaimAboutAPeerThatDidNotRun() {
        assertThat(Report.of(results(Optional.empty()))).doesNotContain("bpg");
    }

    @Test
    void barsAreInProportion() {
        assertThat(Chart.of(results(Optional.of(step(500, 0, 2))))).contains("width=\"46.0\"", "width=\"230.0\"");
    }

    @Test
    void rewritesOnlyTheMarkedPartOfThePage() throws IOException {
        String page = Files.readString(Path.of(System.getProperty("project.root"), "docs/performance.md"));

        String twice = Benchmark.withReport(Benchmark.withReport(page, "old figures\n"), "new figures\n");

        assertThat(twice)
                .startsWith(page.substring(0, page.indexOf(Benchmark.BEGIN)))
                .endsWith(page.substring(page.indexOf(Benchmark.END)))
                .contains("new figures")
                .doesNotContain("old figures");
    }

    private static Results results(Optional<Step> peer) {
        var scale = new BenchmarkRun.Result(
                Map.of(CREATE, step(1200, 400, 1), PREVIEW, step(0, 0, 1), REFRESH, step(131, 0, 1)));
        var slow = new Step(new Usage(11, 1, 1, 100), Map.of(), 4 * Results.SLOW_VMS, 8.4);
        return new Results(
                100,
                new StartUp(0.04, 0.36),
                scale,
                scale,
                scale,
                slow,
                List.of(new Results.Comparison(REFRESH, step(100, 0, 3), step(100, 0, 1), peer)));
    }

    private static Step step(int requests, int polls, double seconds) {
        return new Step(
                new Usage(seconds, 1, 1, 100),
                Map.of("GET /version", requests, "GET /nodes/pve1/tasks/UPID/status", polls),
                0,
                0);
    }
}
