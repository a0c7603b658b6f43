package dev.pulumiproxmox.protocol.model;

import org.jspecify.annotations.Nullable;

/** A Pulumi asset: exactly one of a path relative to the program, literal text, or a URI. */
public record FileAsset(@Nullable String path, @Nullable String text, @Nullable String uri, @Nullable String hash) {}
