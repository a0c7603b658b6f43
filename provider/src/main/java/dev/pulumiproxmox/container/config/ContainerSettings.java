package dev.pulumiproxmox.container.config;

import dev.pulumiproxmox.container.args.ContainerArgs;
import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.settings.Catalog;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.settings.DeviceKind;
import dev.pulumiproxmox.settings.Pve;
import java.util.Map;
import java.util.Optional;

/** The catalog of a container's settings, and the few rules about them that no annotation expresses. */
public final class ContainerSettings {
    public static final PropertyPath ROOT_DISK = PropertyPath.of("rootDisk");

    static final ContainerDialect DIALECT = new ContainerDialect();

    public static final Catalog<ContainerArgs> CATALOG = new Catalog<>(ContainerArgs.class, DIALECT);

    /** The keys that have no property, each with the reason. {@code extraConfig} refuses them too. */
    public static final Map<String, String> LEFT_OUT = Map.of(
            "lock", "Proxmox's own tasks set it",
            "lxc", "the API only reads it",
            "parent", "it is read-only",
            "snaptime", "it is read-only",
            "unused", "Proxmox keeps this list of detached volumes itself");

    /** The keys whose property has no annotation. */
    private static final Map<String, String> UNANNOTATED =
            Map.of(ContainerDialect.ENVIRONMENT, "environment", "template", "template", "unprivileged", "unprivileged");

    private ContainerSettings() {}

    /** A container always has its root disk, so that counts as declared, and never leaves the program. */
    public static Declared declared(Props<ContainerArgs> inputs) {
        Declared declared = CATALOG.declared(inputs);
        declared.devices().putIfAbsent(MountPoint.ROOT, ROOT_DISK);
        return declared;
    }

    /** The property that stands for a key, if there is one. */
    public static Optional<PropertyPath> propertyOf(String key) {
        return Optional.ofNullable(UNANNOTATED.get(key))
                .map(PropertyPath::of)
                .or(() -> CATALOG.propertyOf(key, ContainerConfig.EMPTY));
    }

    /** Whether a running container leaves this change of a key pending until its next start. */
    public static boolean waits(String key, ContainerConfig running, ContainerConfig wanted) {
        if (running.hasSame(key, wanted) || GuestConfig.isUnused(key)) return false;
        DeviceKind device = CATALOG.kindOf(key, running).orElse(null);
        if (device != null && !wanted.has(key)) {
            // Proxmox unplugs only the first ten NICs.
            return !key.matches("net[0-9]");
        } else if (device != null && !running.has(key)) {
            return !device.hotplug().equals(Pve.ALWAYS);
        }
        return CATALOG.settingsOf(key, running).stream()
                .noneMatch(setting -> setting.hotplug().equals(Pve.ALWAYS));
    }
}
