package dev.pulumiproxmox.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Run by {@code scripts/benchmark}, which checks the user's flags and passes them on as system properties. */
public final class Benchmark {
    private Benchmark() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path scratch = path("scratch").orElseThrow();
        ThisProvider ours = new ThisProvider(path("ours").orElseThrow());
        Map<Contender, Tool> tools = new EnumMap<>(Contender.class);
        tools.put(Contender.OURS, new Pulumi(ours, true));
        path("earlier").ifPresent(home -> tools.put(Contender.EARLIER, new Pulumi(new ThisProvider(home), true)));
        path("bridged")
                .ifPresent(home -> tools.put(
                        Contender.BRIDGED,
                        new Pulumi(new BridgedBpg(home, scratch.resolve("terraform-provider-proxmox")), true)));
        path("tofu")
                .ifPresent(tofu -> tools.put(
                        Contender.OPENTOFU, new OpenTofu(tofu, path("bpg").orElseThrow())));

        Results results = new Parts(ours, tools, Integer.getInteger("fleet"), Integer.getInteger("rounds"), scratch)
                .measure(
                        Set.copyOf(Arrays.asList(System.getProperty("parts").split(",", -1))),
                        path("archive").orElseThrow(),
                        path("installed").orElseThrow());
        String report = Report.tables(results) + "\n" + System.getProperty("machine") + "\n";
        System.out.print(report);
        if (Boolean.getBoolean("updateDocs")) Docs.update(path("checkout").orElseThrow(), results, report);
    }

    private static Optional<Path> path(String property) {
        return Optional.of(System.getProperty(property, ""))
                .filter(text -> !text.isEmpty())
                .map(Path::of);
    }
}
