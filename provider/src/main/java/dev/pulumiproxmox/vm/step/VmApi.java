package dev.pulumiproxmox.vm.step;

/** All that a step can do to the cluster. */
public record VmApi(VmRequests requests, VmPower power, TrackedActions tracked) {}
