package dev.pulumiproxmox.vm.agent;

import java.util.List;

/** A network interface as the guest agent reports it. The MAC is in upper case. */
public record GuestInterface(String name, String mac, List<String> addresses) {}
