package dev.pulumiproxmox.pve;

import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Set;

/**
 * Which server certificates to accept. With neither fingerprints nor authorities, Java's own authorities decide.
 *
 * @param fingerprints SHA-256, written as Proxmox does: upper case, with colons
 */
public record Trust(Set<String> fingerprints, List<X509Certificate> authorities, boolean insecure) {}
