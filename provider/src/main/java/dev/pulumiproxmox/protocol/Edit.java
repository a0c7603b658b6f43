package dev.pulumiproxmox.protocol;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import java.util.List;

/** A stored resource and its new inputs. Paths under {@code ignored} arrive with their old values. */
public record Edit<I extends Record, O extends Record>(Stored<I, O> old, Props<I> inputs, List<PropertyPath> ignored) {}
