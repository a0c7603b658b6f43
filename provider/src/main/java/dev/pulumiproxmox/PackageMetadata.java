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
                "license", "Apache-2.0",
                "language", languages());
    }

    /** Each SDK asks for the plugin of its own version. */
    private static Map<String, Object> languages() {
        return Map.of(
                "java", Map.of("basePackage", "com.pulumi"),
                "python", Map.of("respectSchemaVersion", true, "pyproject", Map.of("enabled", true)),
                "nodejs", Map.of("respectSchemaVersion", true),
                "go", Map.of("respectSchemaVersion", true, "generateResourceContainerTypes", true),
                "csharp", Map.of("respectSchemaVersion", true));
    }
}
