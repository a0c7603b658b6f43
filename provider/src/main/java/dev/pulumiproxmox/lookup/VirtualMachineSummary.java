package dev.pulumiproxmox.lookup;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Inline;

@Doc("A VM or a template, as the cluster lists it.")
public record VirtualMachineSummary(@Inline GuestSummary guest) {}
