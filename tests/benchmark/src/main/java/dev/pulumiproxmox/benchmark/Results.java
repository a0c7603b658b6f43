package dev.pulumiproxmox.benchmark;

import java.util.List;

/** Everything that the benchmark measured. */
record Results(List<Target> targets, List<Comparison> comparisons) {}
