package dev.pulumiproxmox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;

/** What the schema says of the package as a whole. The build fills in who publishes it, and under which names. */
final class PackageMetadata {
    private final Properties build = new Properties();

    PackageMetadata() {
        try (var file = new InputStreamReader(
                Objects.requireNonNull(PackageMetadata.class.getResourceAsStream("package.properties")), UTF_8)) {
            build.load(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String version() {
        return property("version");
    }

    Map<String, Object> entries() {
        Map<String, Object> entries = new HashMap<>(Map.of(
                "displayName", "Proxmox VE",
                "description", "Virtual machines, images and cloud-init on Proxmox VE, with an API token alone.",
                "keywords", List.of("pulumi", "proxmox", "category/infrastructure", "kind/native"),
                "license", "Apache-2.0",
                "language", languages()));
        for (String key : List.of("publisher", "repository", "pluginDownloadURL")) {
            if (!property(key).isEmpty()) {
                entries.put(key, property(key));
            }
        }
        return entries;
    }

    /** Each SDK asks for the plugin of its own version. Pulumi derives Go's import path from the repository. */
    private Map<String, Object> languages() {
        Map<String, Object> python = Map.of(
                "respectSchemaVersion", true,
                "packageName", property("pythonName"),
                "pyproject", Map.of("enabled", true));
        return Map.of(
                "java", Map.of("basePackage", "com.pulumi"),
                "python", python,
                "nodejs", Map.of("respectSchemaVersion", true, "packageName", property("npmName")),
                "go", Map.of("respectSchemaVersion", true, "generateResourceContainerTypes", true),
                "csharp", Map.of("respectSchemaVersion", true));
    }

    private String property(String key) {
        return build.getProperty(key, "").strip();
    }
}
