package dev.pulumiproxmox.vm.create;

import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.state.SeedMemory;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The configuration that a VM which is not a clone is created with. */
final class InitialConfig {
    private static final List<String> BUSES_BY_BOOT_RANK = List.of("ide", "scsi", "virtio", "sata");
    private static final Comparator<String> BY_BOOT_RANK = Comparator.comparingInt(
                    (String slot) -> BUSES_BY_BOOT_RANK.indexOf(Slots.family(slot)))
            .thenComparingInt(String::length)
            .thenComparing(Comparator.naturalOrder());

    private InitialConfig() {}

    /**
     * Tags wait, because a token whose rights come from a pool may not give them to a VM that is not in it yet. The seed
     * waits, because it needs the UUID, and because Proxmox would put it in the boot order.
     */
    static VmConfig of(Plan plan) {
        SeedMemory seed = plan.seed();
        boolean bootsSeed = seed != null && plan.result().bootOrder().contains(seed.slot());
        // Proxmox gives a UUID only to a VM that comes with no SMBIOS fields at all.
        VmConfig config = plan.result()
                .only(key -> !Set.of("tags", "smbios1", GuestConfig.POOL).contains(key)
                        && !(bootsSeed && key.equals("boot"))
                        && (seed == null || !key.equals(seed.slot())));
        // Left to itself, Proxmox would boot a blank disk that stands on an earlier bus than the image.
        return config.has("boot") || images(config).findAny().isEmpty()
                ? config
                : config.with("boot", bootOrder(config));
    }

    /** As Proxmox works it out, the first disk, CD-ROM and NIC, but with an image before a blank disk. */
    static @Nullable String bootOrder(VmConfig config) {
        Optional<String> disk = images(config)
                .min(BY_BOOT_RANK)
                .or(() -> drives(config, false).map(Drive::slot).min(BY_BOOT_RANK));
        String order = Stream.of(
                        disk,
                        drives(config, true).map(Drive::slot).min(BY_BOOT_RANK),
                        config.keys().stream().filter(Slots::isNic).min(BY_BOOT_RANK))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(";"));
        return order.isEmpty() ? null : "order=" + order;
    }

    private static Stream<String> images(VmConfig config) {
        return drives(config, false)
                .filter(drive -> drive.options().containsKey("import-from"))
                .map(Drive::slot);
    }

    private static Stream<Drive> drives(VmConfig config, boolean cdroms) {
        return config.drives().stream().filter(drive -> Slots.isOnBus(drive.slot()) && drive.isCdrom() == cdroms);
    }
}
