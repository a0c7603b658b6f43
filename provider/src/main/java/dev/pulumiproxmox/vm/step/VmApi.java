package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.guest.step.GuestPower;

/** All that a step can do to the cluster. */
public record VmApi(VmRequests requests, GuestPower power, TrackedActions tracked) {}
