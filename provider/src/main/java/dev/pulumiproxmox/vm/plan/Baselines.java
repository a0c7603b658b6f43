package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.guest.config.Marker;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.settings.TagCase;
import dev.pulumiproxmox.vm.args.Disk;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.config.VmSettings;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** The configuration that a VM starts from, to which whatever leaves the program returns. */
public final class Baselines {
    private static final Set<String> PER_MACHINE =
            Set.of("digest", "lock", Marker.KEY, "meta", "parent", "template", "vmgenid", TagCase.KEY);

    private Baselines() {}

    /** The web interface's defaults. Cloud images log to a serial port, and some hang without one. */
    public static VmConfig defaults(Props<VmArgs> inputs) {
        VmArgs args = inputs.value();
        boolean bootsImage = Objects.requireNonNullElse(args.disks(), Map.<String, Disk>of()).keySet().stream()
                .anyMatch(slot -> inputs.has(PropertyPath.of("disks", slot, "fileId")));
        return new VmConfig(Map.of("scsihw", "virtio-scsi-single", "ostype", "l26", "memory", "2048"))
                .with("cpu", "aarch64".equals(args.arch()) ? null : "x86-64-v2-AES")
                .with("serial0", bootsImage ? "socket" : null);
    }

    /** The defaults, and what Proxmox worked out by itself when it created the VM. */
    public static VmConfig afterCreate(Props<VmArgs> inputs, VmConfig live) {
        List<String> seeds = SeedDrive.in(
                        live, null, VmSettings.declared(inputs).devices().keySet())
                .stream()
                .map(SeedDrive::slot)
                .toList();
        String order =
                live.bootOrder().stream().filter(slot -> !seeds.contains(slot)).collect(Collectors.joining(";"));
        return defaults(inputs)
                .with("boot", inputs.has(PropertyPath.of("bootOrder")) || order.isEmpty() ? null : "order=" + order)
                .with(
                        "machine",
                        inputs.has(PropertyPath.of("machine")) || !live.isWindows()
                                ? null
                                : live.options("machine").get("type"));
    }

    /** Of a clone source or an imported VM. A seed is left out: taking ours away restores nothing. */
    public static VmConfig of(VmConfig config) {
        return copied(config)
                .only(key -> config.drive(key).flatMap(SeedDrive::recognise).isEmpty())
                // Some tools clear a cloud-init setting by writing one space.
                .only(key -> !BuiltinSettings.isKey(key)
                        || !config.values().getOrDefault(key, "").isBlank());
    }

    /** What a clone takes over. */
    public static VmConfig copied(VmConfig source) {
        return source.withMarkerLifted().only(key -> !PER_MACHINE.contains(key) && !Slots.isUnused(key));
    }
}
