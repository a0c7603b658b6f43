package dev.pulumiproxmox.container.config;

import com.google.common.collect.Maps;
import dev.pulumiproxmox.guest.config.GuestReading;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.settings.Address;
import dev.pulumiproxmox.settings.Spellings;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A container as it was last read. */
public record LiveContainer(
        int id, String node, boolean running, ContainerConfig config, ContainerConfig current, String digest)
        implements LiveGuest<LiveContainer> {
    /** A container that is planned for, and has no pending changes. */
    public static LiveContainer stopped(int id, String node, ContainerConfig config) {
        return new LiveContainer(id, node, false, config, config, "");
    }

    /** A container as Proxmox has just shown it. */
    public static LiveContainer of(GuestReading read) {
        return new LiveContainer(
                read.id(),
                read.node(),
                false,
                configOf(read, read.config()),
                configOf(read, read.current()),
                read.digest());
    }

    /** Proxmox stores an empty list of tags as one space. */
    private static ContainerConfig configOf(GuestReading read, Map<String, String> values) {
        return new ContainerConfig(Maps.filterValues(values, text -> !text.isBlank()), read.listedOwners())
                .withLinesLifted(read.id());
    }

    @Override
    public LiveContainer copy(String onNode, boolean runs, String newDigest) {
        return new LiveContainer(id, onNode, runs, config, current, newDigest);
    }

    @Override
    public LiveContainer with(String key, @Nullable String text) {
        return new LiveContainer(id, node, running, config.with(key, text), current.with(key, text), digest);
    }

    /** Within one run, an edit by hand is not expected to change both the identity line and every MAC address. */
    @Override
    public boolean isSameAs(LiveContainer earlier) {
        String line = earlier.config.get(IdentityLine.KEY);
        if (line == null || earlier.config.has("lock")) return true;
        Collection<String> macs = earlier.config.macAddresses().values();
        return config.has(IdentityLine.KEY)
                ? line.equals(config.get(IdentityLine.KEY))
                : macs.isEmpty()
                        || !Collections.disjoint(macs, config.macAddresses().values());
    }

    @Override
    public List<String> survivingDestroy() {
        Stream<String> mounts = current.drives().stream()
                .filter(mount -> !mount.isReadOnly() && !mount.isOwnedBy(id))
                .map(MountPoint::file);
        Stream<String> devices = current.keys().stream()
                .filter(key ->
                        Address.familyOf(key).equals("dev") && !Spellings.isTrue(current.get(key, "deny-write", "0")))
                .map(key -> current.get(key, "path", key));
        return Stream.concat(mounts, devices).toList();
    }

    /** The properties whose new value waits for the next start. A key that has none is listed under its name in Proxmox. */
    public List<PropertyPath> pendingChanges() {
        return pendingKeys().stream()
                .flatMap(this::pendingIn)
                .distinct()
                .sorted()
                .toList();
    }

    private Stream<PropertyPath> pendingIn(String key) {
        List<PropertyPath> settings = pendingSettings(key);
        return settings.isEmpty()
                ? Stream.of(ContainerSettings.propertyOf(key).orElse(PropertyPath.of(key)))
                : settings.stream();
    }
}
