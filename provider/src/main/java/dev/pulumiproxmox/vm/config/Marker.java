package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.pve.Checksum;
import java.nio.charset.StandardCharsets;

/** The line in the description of a VM under construction, by which the next run knows it after a crash. */
public record Marker(String line) {
    public static Marker of(String urn) {
        String hash =
                Checksum.sha256(urn.getBytes(StandardCharsets.UTF_8)).hex().substring(0, 32);
        return new Marker("Pulumi is still building this VM (" + hash + ").");
    }

    public boolean isOn(VmConfig config) {
        return config.values().getOrDefault("description", "").contains(line);
    }

    /** Whatever someone else has added to the description meanwhile. */
    public String restOf(VmConfig config) {
        return config.values().getOrDefault("description", "").replace(line, "").strip();
    }
}
