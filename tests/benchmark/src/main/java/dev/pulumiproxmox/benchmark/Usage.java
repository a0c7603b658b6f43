package dev.pulumiproxmox.benchmark;

/**
 * What one command took.
 *
 * @param providerCpu seconds, over every provider process that the command started
 * @param engineCpu seconds, over the CLI and its language host
 * @param providerMib the highest resident memory of any one provider process
 */
record Usage(double seconds, double providerCpu, double engineCpu, double providerMib) {}
