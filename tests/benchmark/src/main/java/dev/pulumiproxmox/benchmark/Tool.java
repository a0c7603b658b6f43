package dev.pulumiproxmox.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** An engine with its Proxmox provider. */
interface Tool {
    /** For each program that makes up the provider, what its command line contains. */
    List<String> providerNames();

    /** Writes the job's program into an empty folder, and returns the variables that its commands need. */
    Map<String, String> prepare(Job job, Path folder, BenchmarkCluster cluster)
            throws IOException, InterruptedException;

    List<String> command(Operation operation, Job job);
}
