package dev.pulumiproxmox.protocol;

import dev.pulumiproxmox.protocol.model.Props;

/** A resource as the stack's state holds it. */
public record Stored<I extends Record, O extends Record>(String id, Props<I> inputs, Props<O> outputs) {}
