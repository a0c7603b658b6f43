package dev.pulumiproxmox.benchmark;

/**
 * What one command took.
 *
 * @param providerCpu seconds, over every provider process that the command started
 * @param engineCpu seconds, over the CLI and its language host
 * @param providerMib the highest resident memory of any one process, summed over the programs that make up the provider
 * @param providerStarts how often the engine started the provider
 */
record Usage(double seconds, double providerCpu, double engineCpu, double providerMib, int providerStarts) {}
