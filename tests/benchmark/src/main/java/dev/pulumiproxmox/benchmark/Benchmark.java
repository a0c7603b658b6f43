package dev.pulumiproxmox.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Run by {@code scripts/benchmark}, which checks the user's flags and passes them on as system properties. */
public final class Benchmark {
    static final String BEGIN = "<!-- scripts/benchmark writes from here -->\n";
    static final String END = "<!-- to here -->";

    private Benchmark() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        boolean quick = Boolean.getBoolean("quick");
        Optional<OpenTofu> peer = path("tofu").flatMap(tofu -> path("bpg").map(bpg -> new OpenTofu(tofu, bpg)));
        Results results = Results.measure(
                path("launcher").orElseThrow(),
                peer,
                quick ? 10 : 100,
                quick ? 1 : 3,
                path("scratch").orElseThrow());
        String report = Report.of(results) + "\n" + System.getProperty("machine") + "\n";
        System.out.print(report);

        Optional<Path> docs = path("docs");
        if (docs.isPresent()) {
            Path page = docs.get().resolve("performance.md");
            Files.writeString(page, withReport(Files.readString(page), report));
            Files.writeString(docs.get().resolve("performance.svg"), Chart.of(results));
        }
    }

    static String withReport(String page, String report) {
        int begin = page.indexOf(BEGIN);
        int end = page.indexOf(END);
        if (begin < 0 || end < begin) {
            throw new IllegalArgumentException("The page lacks the marks " + BEGIN.strip() + " and " + END);
        }
        return page.substring(0, begin) + BEGIN + "\n" + report + "\n" + page.substring(end);
    }

    private static Optional<Path> path(String property) {
        return Optional.of(System.getProperty(property, ""))
                .filter(text -> !text.isEmpty())
                .map(Path::of);
    }
}
