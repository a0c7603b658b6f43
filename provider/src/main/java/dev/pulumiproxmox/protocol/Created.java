package dev.pulumiproxmox.protocol;

import dev.pulumiproxmox.protocol.model.Props;

/** A resource that now exists. */
public record Created<O extends Record>(String id, Props<O> outputs) {}
