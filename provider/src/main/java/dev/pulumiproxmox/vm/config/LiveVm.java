package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.pve.VolumeId;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A VM as it was last read.
 *
 * @param config its configuration with pending changes applied, which is what a program is compared with
 * @param current its configuration without the pending changes
 * @param digest empty unless the VM was read since our last write
 */
public record LiveVm(int id, String node, boolean running, VmConfig config, VmConfig current, String digest) {
    /** A VM that is planned for, or remembered, and has no pending changes. */
    public static LiveVm stopped(int id, String node, VmConfig config) {
        return new LiveVm(id, node, false, config, config, "");
    }

    public LiveVm withRunning(boolean now) {
        return new LiveVm(id, node, now, config, current, digest);
    }

    /** After a write, which has made the digest stale. */
    public LiveVm withoutDigest() {
        return new LiveVm(id, node, running, config, current, "");
    }

    /** A copy in which a key is set with immediate effect, or removed if the text is null. */
    public LiveVm with(String key, @Nullable String text) {
        return new LiveVm(id, node, running, config.with(key, text), current.with(key, text), digest);
    }

    public List<String> pendingKeys() {
        return Stream.concat(config.keys().stream(), current.keys().stream())
                .distinct()
                .filter(key -> !Objects.equals(config.get(key), current.get(key)))
                .sorted()
                .toList();
    }

    public boolean holds(VolumeId volume) {
        return config.holds(volume) || current.holds(volume);
    }
}
