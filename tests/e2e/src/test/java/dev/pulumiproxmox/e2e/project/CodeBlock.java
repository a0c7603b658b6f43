package dev.pulumiproxmox.e2e.project;

import dev.pulumiproxmox.e2e.harness.Project;
import dev.pulumiproxmox.e2e.harness.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A fenced block in the README, the manual or the schema.
 *
 * @param offline whether {@code <!-- test: preview -->} stands before it, because it needs more than the test cluster has
 */
record CodeBlock(String place, String code, boolean offline) {
    private static final Pattern FENCE =
            Pattern.compile("(?ms)(<!-- test: preview -->\\s*)?^ *```(\\w+)\n(.*?)^ *```$");

    /** The reference is left out: its programs are the schema's. */
    static List<CodeBlock> all(String language) throws IOException {
        List<CodeBlock> blocks = new ArrayList<>();
        try (Stream<Path> top = Files.list(Project.ROOT);
                Stream<Path> manual = Files.list(Project.ROOT.resolve("docs"))) {
            for (Path page : Stream.concat(top, manual).sorted().toList()) {
                if (page.toString().endsWith(".md") && !page.endsWith("reference.md")) {
                    blocks.addAll(in(page.getFileName().toString(), Files.readString(page), language));
                }
            }
        }
        Values.json(Files.readString(Project.ROOT.resolve("schema.json")))
                .forEach(section -> section.forEachEntry((token, spec) ->
                        blocks.addAll(in(token, spec.path("description").asText(), language))));
        return blocks;
    }

    private static List<CodeBlock> in(String source, String markdown, String language) {
        return FENCE.matcher(markdown)
                .results()
                .filter(match -> match.group(2).equals(language))
                .map(match -> new CodeBlock(
                        source + ":"
                                + markdown.substring(0, match.start(3)).lines().count(),
                        match.group(3).stripIndent(),
                        match.group(1) != null))
                .toList();
    }

    @Override
    public String toString() {
        return place;
    }
}
