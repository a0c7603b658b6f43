package dev.pulumiproxmox.lookup;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Inline;

@Doc("A container or a template of one, as the cluster lists it.")
public record ContainerSummary(@Inline GuestSummary guest) {}
