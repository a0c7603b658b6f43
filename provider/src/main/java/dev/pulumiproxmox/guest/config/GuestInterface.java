package dev.pulumiproxmox.guest.config;

import java.util.List;

/** A network interface as a running guest has it. The MAC is in upper case. */
public record GuestInterface(String name, String mac, List<String> addresses) {}
