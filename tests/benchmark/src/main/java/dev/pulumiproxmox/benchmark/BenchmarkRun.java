package dev.pulumiproxmox.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One tool doing one job on a fresh cluster. */
record BenchmarkRun(Contender contender, Tool tool, Job job, Duration latency, Duration taskTime) {
    /** The steps of one run. */
    record Result(Map<Operation, Step> steps) {
        Step of(Operation operation) {
            return Objects.requireNonNull(steps.get(operation));
        }

        double providerCpu() {
            return steps.values().stream()
                    .mapToDouble(step -> step.usage().providerCpu())
                    .sum();
        }

        double providerMib() {
            return steps.values().stream()
                    .mapToDouble(step -> step.usage().providerMib())
                    .max()
                    .orElse(0);
        }

        int requests() {
            return steps.values().stream().mapToInt(Step::requests).sum();
        }
    }

    /** Fails unless the cluster holds what the job asks for after each operation. */
    Result run(Path scratch, Operation... operations) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(scratch, "trial");
        Map<Operation, Step> steps = new EnumMap<>(Operation.class);
        try (BenchmarkCluster cluster = new BenchmarkCluster(latency, taskTime)) {
            Map<String, String> variables = new HashMap<>(tool.prepare(job, folder, cluster));
            variables.put("PROXMOX_VE_ENDPOINT", cluster.endpoint());
            variables.put("PROXMOX_VE_API_TOKEN", cluster.apiToken());
            for (Operation operation : operations) {
                cluster.startCounting();
                Step step =
                        cluster.step(execute(tool.command(operation, job), folder, variables, tool.providerNames()));
                log(operation, step);
                cluster.verify(job.guest(), operation == Operation.DESTROY ? 0 : job.count());
                steps.put(operation, step);
            }
        }
        return new Result(steps);
    }

    private void log(Operation operation, Step step) {
        Usage usage = step.usage();
        System.err.println(Report.format(
                "%-27s %-14s %-22s %6.2f s %6d requests  CPU: provider %5.2f s in %d starts, engine %5.2f s  %3.0f MiB",
                contender.label,
                job.name(),
                operation,
                usage.seconds(),
                step.requests(),
                usage.providerCpu(),
                usage.providerStarts(),
                usage.engineCpu(),
                usage.providerMib()));
        if (Boolean.getBoolean("requests")) {
            step.byEndpoint()
                    .forEach((endpoint, count) -> System.err.println(Report.format("%13d %s", count, endpoint)));
        }
    }

    /** The command inherits no credentials, proxy or SSH agent, so the simulator is all that it can know of. */
    static Usage execute(List<String> command, Path folder, Map<String, String> variables, List<String> providerNames)
            throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().keySet().retainAll(List.of("PATH", "JAVA_HOME"));
        builder.environment().put("HOME", folder.toString());
        // bpg keeps the last VMID that it gave out in the temporary folder.
        builder.environment().put("TMPDIR", folder.toString());
        builder.environment().putAll(variables);
        return ProcessSampler.run(builder, folder.resolve("command.log"), providerNames);
    }
}
