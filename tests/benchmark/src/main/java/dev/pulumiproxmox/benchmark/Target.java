package dev.pulumiproxmox.benchmark;

/** A figure beside its target. */
record Target(String measure, String result, String target, boolean met) {}
