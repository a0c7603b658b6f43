package dev.pulumiproxmox.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes the figures into the documentation. */
final class Docs {
    static final String BEGIN = "<!-- scripts/benchmark writes from here -->\n";
    static final String END = "<!-- to here -->";

    private static final Pattern TABLES = Pattern.compile(Pattern.quote(BEGIN) + "(?s:.*?)" + Pattern.quote(END));
    private static final Pattern HEADLINE = Pattern.compile(Pattern.quote(Report.HEADLINE_START) + ".*\n(  .*\n)*");

    private Docs() {}

    static void update(Path checkout, Results results, String report) throws IOException {
        replace(checkout.resolve("docs/performance.md"), TABLES, BEGIN + "\n" + report + "\n" + END);
        Files.writeString(checkout.resolve("docs/performance.svg"), Chart.of(results));
        replace(checkout.resolve("README.md"), HEADLINE, Report.headline(results));
    }

    private static void replace(Path file, Pattern part, String text) throws IOException {
        Matcher matcher = part.matcher(Files.readString(file));
        if (!matcher.find()) throw new IllegalArgumentException(file + " has no place for the figures: " + part);
        Files.writeString(file, matcher.replaceFirst(Matcher.quoteReplacement(text)));
    }
}
