package dev.pulumiproxmox.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Runs a command and samples its processes from {@code /proc}. The engine kills its plugins, so they cannot report for
 * themselves; what one uses after its last sample is missed.
 */
final class ProcessSampler {
    private static final Duration INTERVAL = Duration.ofMillis(25);
    /** Finding new processes reads all of {@code /proc}, which would take CPU from those being measured. */
    private static final int SAMPLES_PER_SEARCH = 8;

    private static final double TICKS_PER_SECOND = 100;

    private final Map<Long, Sample> samples = new HashMap<>();
    private final String providerName;

    private record Sample(boolean provider, double cpu, double peakMib) {}

    private ProcessSampler(String providerName) {
        this.providerName = providerName;
    }

    /** @param providerName what the command line of a provider process contains */
    static Usage run(ProcessBuilder command, Path log, String providerName) throws IOException, InterruptedException {
        ProcessSampler meter = new ProcessSampler(providerName);
        long start = System.nanoTime();
        Process process =
                command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        List<ProcessHandle> family = List.of();
        for (int i = 0; !process.waitFor(INTERVAL.toMillis(), TimeUnit.MILLISECONDS); i++) {
            if (i % SAMPLES_PER_SEARCH == 0) {
                family = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                        .toList();
            }
            family.forEach(member -> meter.sample(member.pid()));
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        if (process.exitValue() != 0) {
            throw new IOException(String.join(" ", command.command()) + " failed:\n" + Files.readString(log));
        }
        return new Usage(
                seconds,
                meter.of(true).mapToDouble(Sample::cpu).sum(),
                meter.of(false).mapToDouble(Sample::cpu).sum(),
                meter.of(true).mapToDouble(Sample::peakMib).max().orElse(0));
    }

    private Stream<Sample> of(boolean provider) {
        return samples.values().stream().filter(sample -> sample.provider() == provider);
    }

    private void sample(long pid) {
        Path proc = Path.of("/proc", Long.toString(pid));
        try {
            boolean provider = Files.readString(proc.resolve("cmdline")).contains(providerName);
            String stat = Files.readString(proc.resolve("stat"));
            // After the name, which may hold spaces, the 12th and 13th fields are user and system time.
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
            double cpu = (Long.parseLong(fields[11]) + Long.parseLong(fields[12])) / TICKS_PER_SECOND;
            // A process that has ended has no such line.
            Files.readAllLines(proc.resolve("status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .map(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
                    .forEach(peakMib -> samples.put(pid, new Sample(provider, cpu, peakMib)));
        } catch (IOException ended) {
            // Its last sample stands.
        }
    }
}
