/**
 * Turns cloud-init content into a seed, with no I/O.
 *
 * <p>{@link ContentCheck} refuses what a guest would misread or silently ignore. {@link Seed} then reduces the content
 * to a {@link SeedSpec}, from which the fingerprint, the documents and the ISO all follow.
 */
package dev.pulumiproxmox.cloudinit;
