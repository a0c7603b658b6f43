package dev.pulumiproxmox.benchmark;

import static dev.pulumiproxmox.benchmark.Contender.BRIDGED;
import static dev.pulumiproxmox.benchmark.Contender.EARLIER;
import static dev.pulumiproxmox.benchmark.Contender.OPENTOFU;
import static dev.pulumiproxmox.benchmark.Contender.OURS;
import static dev.pulumiproxmox.benchmark.Operation.CREATE;
import static dev.pulumiproxmox.benchmark.Operation.DESTROY;
import static dev.pulumiproxmox.benchmark.Operation.PREVIEW;
import static dev.pulumiproxmox.benchmark.Operation.REFRESH;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    private static final Job FLEET = new Job(Job.Guest.VM, 100, 10);
    private static final Comparison MANY = new Comparison(
            FLEET,
            Map.of(
                    OURS, List.of(run(100, 9, 9, 9), run(100, 4, 2, 6), run(100, 1, 1, 1)),
                    EARLIER, List.of(new BenchmarkRun.Result(Map.of(CREATE, step(100, 0, 5)))),
                    BRIDGED, List.of(run(500, 10, 10, 10)),
                    OPENTOFU, List.of(run(500, 8, 2, 4))));
    private static final Comparison ONE = new Comparison(
            new Job(Job.Guest.CONTAINER, 1, 10),
            Map.of(OURS, List.of(run(9, 1, 3, 1)), BRIDGED, List.of(run(9, 1, 2, 1))));

    @Test
    void judgesTheMedianRoundAgainstEachContender() {
        assertThat(table(Targets.of(MANY)) + table(Targets.of(ONE)))
                .contains(
                        "| Create 100 VMs: wall time, against bpg under Pulumi | 0.40× (4.00 s, 10.00 s) | at most 0.4× | yes |",
                        "| Destroy 100 VMs: wall time, against bpg under Pulumi | 0.60× (6.00 s, 10.00 s) | at most 0.4× | **no** |",
                        "| Refresh 100 VMs: wall time, against bpg under OpenTofu | 1.00× (2.00 s, 2.00 s) | under 1× | **no** |",
                        "| Destroy 100 VMs: requests, against bpg under OpenTofu | 0.20× (100, 500) | under 1× | yes |",
                        "| Create 100 VMs: provider's CPU time, against the earlier release | 0.80× (2.00 s, 2.50 s) | at most 0.5× | **no** |",
                        "| Create 1 container: wall time, against bpg under Pulumi | 1.00× (1.00 s, 1.00 s) | at most 1.0× | yes |",
                        "| Refresh 1 container: wall time, against bpg under Pulumi | 1.50× (3.00 s, 2.00 s) | at most 1.0× | **no** |");
    }

    @Test
    void judgesEachOtherFigureByItsTarget() {
        var single = new BenchmarkRun.Result(Map.of(CREATE, step(15, 4, 1)));
        var many = new BenchmarkRun.Result(
                Map.of(CREATE, step(1200, 400, 1), PREVIEW, step(0, 0, 1), REFRESH, step(131, 0, 1)));
        List<Target> targets = new ArrayList<>(Targets.requests(single, many, 100));
        targets.addAll(Targets.scale(many, many, 100));
        targets.addAll(Targets.start(new StartUp(0.04, 0.16), 79_000_000));
        targets.add(Targets.criticalPath(
                FLEET, Duration.ofSeconds(2), new Step(new Usage(11, 1, 1, 100, 1), Map.of(), 400, 8.2)));

        assertThat(table(targets))
                .contains(
                        "task polls aside | 12.0 for each of 100 (15 for one alone) | at most 14 each | yes |",
                        "| Requests to refresh 100 VMs | 131 | at most 130 | **no** |",
                        "| Peak resident memory, 1 VM | 200 MiB | at most 150 MiB | **no** |",
                        "| Peak resident memory, 1,000 VMs | 200 MiB | at most 300 MiB | yes |",
                        "| 4.0× (160 ms, 40 ms) | at most 3× | **no** |",
                        "| 79.0 MB | at most 80 MB | yes |",
                        "| +2.5% (8.20 s, 8.00 s) | at most +5% | yes |");
    }

    @Test
    void makesNoClaimAboutAContenderThatDidNotRun() {
        var alone = new Comparison(FLEET, Map.of(OURS, List.of(run(100, 1, 2, 3))));

        assertThat(Report.tables(new Results(Targets.of(alone), List.of(alone))))
                .contains("| Destroy | this provider, Pulumi | 100 | 3.0 s |")
                .doesNotContain("bpg", "earlier");
    }

    @Test
    void barsAreInProportion() {
        assertThat(Chart.of(new Results(List.of(), List.of(MANY)))).contains("width=\"46.0\"", "width=\"230.0\"");
    }

    @Test
    void rewritesOnlyTheFiguresOfTheDocs(@TempDir Path checkout) throws IOException {
        Path root = Path.of(System.getProperty("project.root"));
        String page = Files.readString(root.resolve("docs/performance.md"));
        String readme = Files.readString(root.resolve("README.md"));
        Files.createDirectory(checkout.resolve("docs"));
        Files.writeString(checkout.resolve("docs/performance.md"), page);
        Files.writeString(checkout.resolve("README.md"), readme);

        Docs.update(checkout, new Results(List.of(), List.of(MANY)), "old figures\n");
        Docs.update(checkout, new Results(List.of(), List.of(MANY, ONE)), "new figures\n");

        assertThat(Files.readString(checkout.resolve("docs/performance.md")))
                .startsWith(page.substring(0, page.indexOf(Docs.BEGIN)))
                .endsWith(page.substring(page.indexOf(Docs.END)))
                .contains("new figures")
                .doesNotContain("old figures");
        int headline = readme.indexOf(Report.HEADLINE_START);
        assertThat(Files.readString(checkout.resolve("README.md")))
                .startsWith(readme.substring(0, headline))
                .endsWith(readme.substring(readme.indexOf("\n- ", headline)))
                .containsOnlyOnce("of its time under Pulumi")
                .contains(
                        "from 0.20 (refresh 100 VMs) to 1.50 (refresh 1 container) of its time under Pulumi",
                        "from 0.50 (create 100 VMs) to 1.50 (destroy 100 VMs) of its time under OpenTofu");
    }

    private static String table(List<Target> targets) {
        return Report.tables(new Results(targets, List.of()));
    }

    private static BenchmarkRun.Result run(int requests, double create, double refresh, double destroy) {
        return new BenchmarkRun.Result(Map.of(
                CREATE,
                step(requests, 0, create),
                REFRESH,
                step(requests, 0, refresh),
                DESTROY,
                step(requests, 0, destroy)));
    }

    private static Step step(int requests, int polls, double seconds) {
        return new Step(
                new Usage(seconds, seconds / 2, 1, 200, 1),
                Map.of("GET /version", requests, "GET /nodes/pve1/tasks/UPID/status", polls),
                0,
                0);
    }
}
