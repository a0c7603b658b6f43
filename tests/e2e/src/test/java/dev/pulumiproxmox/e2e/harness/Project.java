package dev.pulumiproxmox.e2e.harness;

import com.google.common.base.Supplier;
import com.google.common.base.Suppliers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;

/** The checkout under test. */
public final class Project {
    public static final Path ROOT = Path.of(System.getProperty("project.root"));

    private static final Supplier<Map<String, String>> TOOLS = Suppliers.memoize(() -> {
        Command.run(ROOT, Map.of(), "scripts/setup");
        String script = "eval \"$(scripts/env)\" && env | grep -E '^(PATH|PULUMI_[A-Z_]*)='";
        return Command.run(ROOT, Map.of(), "bash", "-c", script)
                .stdout()
                .lines()
                .map(line -> line.split("=", 2))
                .collect(Collectors.toUnmodifiableMap(pair -> pair[0], pair -> pair[1]));
    });

    private Project() {}

    /** Whether {@code scripts/setup} found the JDK with which it gives the plugin a runtime of its own. */
    public static boolean hasPlatformPlugin() {
        return Files.exists(Path.of(tools().get("PULUMI_HOME")).resolveSibling("platform.built"));
    }

    /** The environment in which {@code pulumi} finds the plugin, which this builds first if it is out of date. */
    public static Map<String, String> tools() {
        return TOOLS.get();
    }
}
