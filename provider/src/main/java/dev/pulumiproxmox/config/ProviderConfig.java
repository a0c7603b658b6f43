package dev.pulumiproxmox.config;

import dev.pulumiproxmox.protocol.model.Doc;
import org.jspecify.annotations.Nullable;

@Doc("How to reach a Proxmox VE cluster.")
public record ProviderConfig(@Doc("The address of a node.") @Nullable String endpoint) {}
