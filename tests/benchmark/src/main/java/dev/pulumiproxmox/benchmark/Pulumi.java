package dev.pulumiproxmox.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The Pulumi CLI with one plugin, on a YAML program and a local state file.
 *
 * @param checkpoints whether the engine writes its whole state after each step, as it does by default
 */
record Pulumi(Plugin plugin, boolean checkpoints) implements Tool {
    /** What differs between providers under Pulumi. */
    interface Plugin {
        /** The Pulumi home in which it is installed. */
        Path home();

        List<String> providerNames();

        /** One entry of the program's resources. */
        String resource(Job.Guest guest, int index);

        /** Arguments of the Pulumi commands that prepare a new stack. */
        List<List<String>> setUp(Job job);
    }

    @Override
    public List<String> providerNames() {
        return plugin.providerNames();
    }

    @Override
    public Map<String, String> prepare(Job job, Path folder, BenchmarkCluster cluster)
            throws IOException, InterruptedException {
        Files.writeString(
                folder.resolve("Pulumi.yaml"),
                IntStream.range(0, job.count())
                        .mapToObj(i -> plugin.resource(job.guest(), i).indent(2))
                        .collect(Collectors.joining("", "name: benchmark\nruntime: yaml\nresources:\n", "")));

        Map<String, String> variables = new HashMap<>(System.getenv());
        variables.keySet().removeIf(name -> !name.matches("PULUMI_(SKIP_UPDATE_CHECK|DISABLE_.*|PROXMOX_JAVA_OPTS)"));
        variables.put("PULUMI_HOME", plugin.home().toString());
        variables.put("PULUMI_BACKEND_URL", "file://" + folder);
        variables.put("PULUMI_CONFIG_PASSPHRASE", "benchmark");
        variables.put("PULUMI_SKIP_CHECKPOINTS", Boolean.toString(!checkpoints));
        variables.put("PROXMOX_VE_TLS_FINGERPRINT", cluster.tlsFingerprint());

        BenchmarkRun.execute(List.of("pulumi", "stack", "init", "benchmark"), folder, variables, List.of());
        for (List<String> arguments : plugin.setUp(job)) {
            BenchmarkRun.execute(
                    Stream.concat(Stream.of("pulumi"), arguments.stream()).toList(), folder, variables, List.of());
        }
        return variables;
    }

    @Override
    public List<String> command(Operation operation, Job job) {
        String words =
                switch (operation) {
                    case CREATE -> "up --yes";
                    case CREATE_WITHOUT_PREVIEW -> "up --yes --skip-preview";
                    case PREVIEW -> "preview --expect-no-changes";
                    case REFRESH -> "refresh --yes --skip-preview";
                    case DESTROY -> "destroy --yes --skip-preview";
                };
        return Stream.of(("pulumi " + words + " --non-interactive --parallel=" + job.parallelism()).split(" "))
                .toList();
    }
}
