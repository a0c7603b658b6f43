package dev.pulumiproxmox.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Runs a command and samples its processes from {@code /proc}. The engine kills its plugins, so they cannot report for
 * themselves; what one uses after its last sample is missed.
 */
final class ProcessSampler {
    private static final Duration INTERVAL = Duration.ofMillis(20);
    private static final Path PROC = Path.of("/proc");
    private static final double TICKS_PER_SECOND = 100;

    private final Map<Long, Sample> samples = new HashMap<>();
    /** Processes that have ended or are not the command's. Reading these again would take CPU from the others. */
    private final Set<Long> ignored = new HashSet<>();

    private final List<ProcessHandle> family = new ArrayList<>();
    private final List<String> providerNames;
    private final long command;

    /** One process. The provider's name is empty if it is part of the engine. */
    private record Sample(long parent, String providerName, double cpu, double peakMib) {}

    private ProcessSampler(List<String> providerNames, long command) {
        this.providerNames = providerNames;
        this.command = command;
    }

    static Usage run(ProcessBuilder command, Path log, List<String> providerNames)
            throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process =
                command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        ProcessSampler sampler = new ProcessSampler(providerNames, process.pid());
        while (!process.waitFor(INTERVAL.toMillis(), TimeUnit.MILLISECONDS)) {
            try (Stream<Path> entries = Files.list(PROC)) {
                entries.map(entry -> entry.getFileName().toString())
                        .filter(name -> Character.isDigit(name.charAt(0)))
                        .map(Long::parseLong)
                        .filter(pid -> !sampler.ignored.contains(pid))
                        .forEach(sampler::sample);
            }
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        // The Terraform bridge leaves its provider running.
        sampler.family.forEach(ProcessHandle::destroyForcibly);
        if (process.exitValue() != 0) {
            throw new IOException(String.join(" ", command.command()) + " failed:\n" + Files.readString(log));
        }
        return sampler.usage(seconds);
    }

    private Usage usage(double seconds) {
        List<Sample> provider = providerNames.stream().flatMap(this::named).toList();
        List<Sample> engine = named("").toList();
        return new Usage(
                seconds,
                provider.stream().mapToDouble(Sample::cpu).sum(),
                engine.stream().mapToDouble(Sample::cpu).sum(),
                providerNames.stream()
                        .mapToDouble(name ->
                                named(name).mapToDouble(Sample::peakMib).max().orElse(0))
                        .sum(),
                (int) provider.stream()
                        .filter(sample -> engine.contains(samples.get(sample.parent())))
                        .count());
    }

    private Stream<Sample> named(String providerName) {
        return samples.values().stream().filter(sample -> sample.providerName().equals(providerName));
    }

    private void sample(long pid) {
        Path proc = PROC.resolve(Long.toString(pid));
        try {
            String stat = Files.readString(proc.resolve("stat"));
            // After the name, which may hold spaces, the 2nd field is the parent, and the 12th and 13th are CPU time.
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
            long parent = Long.parseLong(fields[1]);
            if (pid != command && !samples.containsKey(pid) && !samples.containsKey(parent)) {
                ignored.add(pid);
                return;
            }
            if (!samples.containsKey(pid)) ProcessHandle.of(pid).ifPresent(family::add);
            double cpu = (Long.parseLong(fields[11]) + Long.parseLong(fields[12])) / TICKS_PER_SECOND;
            Sample last = samples.getOrDefault(pid, new Sample(parent, "", 0, 0));
            String name = last.providerName().isEmpty() ? providerNameOf(proc) : last.providerName();
            samples.put(
                    pid,
                    new Sample(last.parent(), name, cpu, name.isEmpty() ? 0 : Math.max(last.peakMib(), peakMib(proc))));
        } catch (IOException ended) {
            // Its last sample stands.
            ignored.add(pid);
        }
    }

    private String providerNameOf(Path proc) throws IOException {
        String commandLine = Files.readString(proc.resolve("cmdline"));
        return providerNames.stream().filter(commandLine::contains).findFirst().orElse("");
    }

    /** A process that is ending has no such line. */
    private static double peakMib(Path proc) throws IOException {
        return Files.readAllLines(proc.resolve("status")).stream()
                .filter(line -> line.startsWith("VmHWM:"))
                .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
                .sum();
    }
}
