package dev.pulumiproxmox.simulator.qemu;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A disk or CD drive of a VM. */
record QemuDrive(String bus, int index, Options options) {
    private static final Pattern SLOT = Pattern.compile("(ide|sata|scsi|virtio)(\\d+)");

    static List<QemuDrive> of(Map<String, String> config) {
        return config.entrySet().stream()
                .flatMap(entry -> parse(entry.getKey(), entry.getValue()).stream())
                .sorted(Comparator.comparing(QemuDrive::bus).thenComparingInt(QemuDrive::index))
                .toList();
    }

    private static Optional<QemuDrive> parse(String key, String value) {
        Matcher slot = SLOT.matcher(key);
        return slot.matches()
                ? Optional.of(
                        new QemuDrive(slot.group(1), Integer.parseInt(slot.group(2)), Options.parse(value, "file")))
                : Optional.empty();
    }

    String slot() {
        return bus + index;
    }

    /** Absent for an empty drive, and for a path or drive of the host, which no simulated guest is given. */
    Optional<String> volume() {
        return options.get("file").filter(file -> file.contains(":") && !file.startsWith("/"));
    }

    boolean isCdrom() {
        return options.get("media").equals(Optional.of("cdrom"));
    }

    boolean isBuiltinSeed() {
        return volume().filter(id -> id.matches(".*[:/]vm-\\d+-cloudinit(\\.\\w+)?"))
                .isPresent();
    }
}
