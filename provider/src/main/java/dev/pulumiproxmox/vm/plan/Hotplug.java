package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.Spellings;
import dev.pulumiproxmox.vm.config.VmConfig;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Foretells which changes a running VM takes at once, by the rules of qemu-server. Only messages and seeds rely on it. */
public final class Hotplug {
    private static final Set<String> ALWAYS = Set.of(
            "description",
            "hookscript",
            "migrate_downtime",
            "migrate_speed",
            "name",
            "onboot",
            "protection",
            "shares",
            "startup",
            "tags",
            "vmstatestorage",
            "cpuunits",
            "cpulimit",
            VmConfig.POOL);
    private static final List<String> COLD_DISK_OPTIONS =
            List.of("aio", "discard", "iothread", "queues", "product", "cache", "ssd", "vendor", "ro");
    private static final List<String> REPLUGGED_NIC_OPTIONS = List.of("model", "macaddr", "queues", "mtu");

    private Hotplug() {}

    public static boolean waits(String key, VmConfig running, VmConfig wanted) {
        if (ALWAYS.contains(key) || BuiltinSettings.isKey(key) || Objects.equals(running.get(key), wanted.get(key))) {
            return false;
        }
        List<String> features = Spellings.hotplugFeatures(running.get("hotplug"));
        boolean stays = running.has(key) && wanted.has(key);
        Predicate<String> differs = option -> !Objects.equals(
                running.options(key).get(option), wanted.options(key).get(option));
        if (Slots.isOnBus(key)) {
            boolean pluggable = features.contains("disk") && (key.startsWith("scsi") || key.startsWith("virtio"));
            if (!stays || differs.test("media")) {
                return !pluggable;
            } else if (running.drive(key).orElseThrow().isCdrom()) {
                return false;
            }
            return differs.test("file")
                    ? !pluggable
                    : COLD_DISK_OPTIONS.stream().anyMatch(differs);
        } else if (Slots.isNic(key)) {
            return !features.contains("network")
                    && (!stays || REPLUGGED_NIC_OPTIONS.stream().anyMatch(differs));
        }
        return switch (Slots.family(key)) {
            case "memory" -> !features.contains("memory");
            case "vcpus" -> !features.contains("cpu");
            case "tablet", "usb" -> !features.contains("usb");
            case "balloon" -> "0".equals(running.get(key)) != "0".equals(wanted.get(key));
            case "hotplug" ->
                Stream.of(running, wanted)
                        .anyMatch(
                                config -> config.values().getOrDefault(key, "").matches(".*(cpu|memory).*"));
            case "agent" ->
                !stays || Stream.of("enabled", "type", "freeze-fs-on-backup").anyMatch(differs);
            default -> true;
        };
    }
}
