package dev.pulumiproxmox;

import java.util.List;
import java.util.Map;

/** What the schema says of the package as a whole. */
final class PackageMetadata {
    private PackageMetadata() {}

    static Map<String, Object> entries() {
        return Map.of(
                "displayName", "Proxmox VE",
                "description", "Virtual machines, images and cloud-init on Proxmox VE, with an API token alone.",
                "keywords", List.of("pulumi", "proxmox", "category/infrastructure", "kind/native"),
                "license", "Apache-2.0");
    }
}
