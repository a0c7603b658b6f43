package dev.pulumiproxmox.simulator.export;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.CpuSchema;
import dev.pulumiproxmox.simulator.schema.DeviceSchemas;
import dev.pulumiproxmox.simulator.schema.DriveSchemas;
import dev.pulumiproxmox.simulator.schema.NewInVersion9;
import dev.pulumiproxmox.simulator.schema.Schema;
import dev.pulumiproxmox.simulator.schema.VmKeys;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import dev.pulumiproxmox.simulator.storage.Storages;
import dev.pulumiproxmox.simulator.vm.Drive;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns a template's configuration into the settings that create one like it, with nothing private in them. */
record TemplateExport(StorageExport storages, String node, int release, Consumer<String> warnings) {
    /**
     * The keys that are copied, without their numbers. Only {@code name} and {@code tags} hold a user's own words, and
     * programs find templates by those. Keys with other text, an address or an identity must never be added.
     */
    private static final List<String> COPIED = Text.list("name tags acpi affinity agent allow-ksm amd-sev arch audio"
            + " autostart balloon bios boot bootdisk citype ciupgrade cores cpu cpulimit cpuunits efidisk freeze"
            + " hostpci hotplug hugepages ide keephugepages keyboard kvm localtime machine memory migrate_downtime"
            + " migrate_speed net numa onboot ostype protection reboot rng sata scsi scsihw serial shares smp sockets"
            + " spice_enhancements startdate startup tablet tdf tpmstate usb vcpus vga virtio virtiofs watchdog");

    /** Options of those keys that hold text or an identity. */
    private static final List<String> PRIVATE_OPTIONS =
            Text.list("macaddr serial wwn product vendor romfile hv-vendor-id");

    private static final Map<String, Schema> WITH_PRIVATE_OPTIONS =
            Map.of("net", DeviceSchemas.NET, "hostpci", DeviceSchemas.HOSTPCI, "cpu", CpuSchema.SHAPE);

    Map<String, Object> config(JsonNode real) {
        var config = new TreeMap<String, Object>();
        for (String key : real.propertyStream().map(Map.Entry::getKey).sorted().toList()) {
            if (COPIED.contains(Text.family(key))) {
                copy(key, real.path(key).asText())
                        .ifPresentOrElse(
                                value -> config.put(key, asYaml(value)),
                                () -> warnings.accept(key + " is left out, because the simulator cannot copy it"));
            }
        }
        config.computeIfPresent("boot", (key, order) -> withoutMissingDevices(order.toString(), config));
        return config;
    }

    static Object asYaml(String value) {
        return value.matches("0|[1-9]\\d{0,8}") ? Long.valueOf(value) : value;
    }

    private Optional<String> copy(String key, String value) {
        try {
            return withoutPrivateParts(key, value).filter(copy -> isAccepted(key, copy));
        } catch (ApiError unreadable) {
            return Optional.empty();
        }
    }

    private Optional<String> withoutPrivateParts(String key, String value) {
        if (DriveSchemas.isDrive(key)) {
            return drive(Drive.parse(key, value));
        }
        if (Text.family(key).equals("serial")) {
            return Optional.of(value).filter("socket"::equals);
        }
        Schema schema = WITH_PRIVATE_OPTIONS.get(Text.family(key));
        return Optional.of(schema == null ? value : print(schema, schema.parse(value)));
    }

    private boolean isAccepted(String key, String value) {
        return !value.isBlank()
                && VmKeys.ALL.problems(Map.of(key, value)).isEmpty()
                && (release > 8 || NewInVersion9.problems(Map.of(key, value)).isEmpty());
    }

    /** Empty for a disk that cannot be allocated anew, such as a device of the host or a LUN. */
    private Optional<String> drive(Drive drive) {
        var options = new TreeMap<>(drive.options());
        options.keySet().removeAll(List.of("size", "format", "model"));
        Optional<StorageSpec> storage =
                drive.hasVolume() ? storages.find(node, Storages.storageOf(drive.file())) : Optional.empty();
        if (drive.isRemovable()) {
            if (storage.filter(spec -> storages.hasFile(spec, node, drive.file()))
                    .isEmpty()) {
                options.put("file", "none");
            }
            return Optional.of(print(DriveSchemas.of(drive.slot()), options));
        }
        return storage.filter(spec -> spec.holds("images") && spec.type().allocates())
                .flatMap(spec -> allocation(drive).map(size -> {
                    options.put("file", spec.id() + ":" + size);
                    String format = drive.file().substring(drive.file().lastIndexOf('.') + 1);
                    if (!drive.isCdrom()
                            && !format.equals("raw")
                            && spec.type().formats().contains(format)) {
                        options.put("format", format);
                    }
                    return print(DriveSchemas.of(drive.slot()), options);
                }));
    }

    /** What follows the storage's name in the request for a new volume. */
    static Optional<String> allocation(Drive drive) {
        if (drive.isCloudInit()) {
            return Optional.of("cloudinit");
        }
        if (drive.slot().matches("efidisk0|tpmstate0")) {
            return Optional.of("1");
        }
        return drive.size().map(bytes -> BigDecimal.valueOf(bytes)
                .divide(BigDecimal.valueOf(Sizes.GIB))
                .toPlainString());
    }

    /** An option that the simulator does not know may hold anything, so it is left out too. */
    private static String print(Schema schema, Map<String, String> options) {
        var kept = new TreeMap<>(options);
        kept.keySet().removeIf(name -> PRIVATE_OPTIONS.contains(name) || schema.field(name) == null);
        return schema.print(kept);
    }

    private static @Nullable String withoutMissingDevices(String boot, Map<String, Object> config) {
        String order = DeviceSchemas.BOOT.parse(boot).get("order");
        if (order == null) {
            return boot;
        }
        String kept = Text.list(order).stream().filter(config::containsKey).collect(Collectors.joining(";"));
        return kept.isEmpty() ? null : "order=" + kept;
    }
}
