package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.settings.Address;
import dev.pulumiproxmox.settings.Catalog;
import dev.pulumiproxmox.settings.Spellings;
import dev.pulumiproxmox.storage.FileNames;
import dev.pulumiproxmox.vm.args.VmArgs;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A VM's configuration.
 *
 * @param listedOwners by volume id, the owners that a storage lists for volumes whose names do not show one
 */
public record VmConfig(Map<String, String> values, Map<String, Integer> listedOwners)
        implements GuestConfig<VmConfig, Drive> {
    public static final VmConfig EMPTY = new VmConfig(Map.of());
    public static final Address BOOT_ORDER = new Address("boot", "order");

    public VmConfig {
        values = Collections.unmodifiableMap(new TreeMap<>(values));
    }

    public VmConfig(Map<String, String> values) {
        this(values, Map.of());
    }

    @Override
    public Map<String, String> options(String key) {
        return OptionSyntax.parse(key, values.getOrDefault(key, ""));
    }

    @Override
    public GuestKind kind() {
        return GuestKind.VM;
    }

    @Override
    public Catalog<VmArgs> catalog() {
        return VmSettings.CATALOG;
    }

    @Override
    public VmConfig withValues(Map<String, String> other) {
        return new VmConfig(other, listedOwners);
    }

    @Override
    public String print(String key, Map<String, String> options) {
        return OptionSyntax.print(key, options);
    }

    /** A seed may have moved into the slot that a device has left. */
    @Override
    public boolean holdsDevice(String key, PropertyPath path) {
        boolean seed = drive(key)
                .filter(drive ->
                        drive.isSeed() || FileNames.parseSeed(drive.file()).isPresent())
                .isPresent();
        return !seed && GuestConfig.super.holdsDevice(key, path);
    }

    @Override
    public Optional<Drive> drive(String key) {
        if (!has(key) || !(Slots.isDrive(key) || Slots.isUnused(key))) return Optional.empty();
        Map<String, String> options = options(key);
        return Optional.of(new Drive(key, options, listedOwners.getOrDefault(options.getOrDefault("file", ""), 0)));
    }

    @Override
    public Map<String, String> macAddresses() {
        Map<String, String> macs = new TreeMap<>();
        keys().stream()
                .filter(Slots::isNic)
                .forEach(slot -> macs.put(slot, get(slot, "macaddr", "").toUpperCase(Locale.ROOT)));
        macs.values().removeIf(String::isEmpty);
        return macs;
    }

    @Override
    public List<String> bootOrder() {
        return Spellings.words(get(BOOT_ORDER));
    }

    /** Proxmox takes a device out of the boot order when it deletes it. A slot that was already empty stays there. */
    public VmConfig withoutBootSlotsEmptiedSince(VmConfig before) {
        List<String> order = bootOrder().stream()
                .filter(slot -> has(slot) || !before.has(slot))
                .toList();
        return order.equals(bootOrder())
                ? this
                : with("boot", order.isEmpty() ? null : "order=" + String.join(";", order));
    }

    /** The value that identifies this machine; empty if it has neither a UUID nor a generation id. */
    public String uuid() {
        return get("smbios1", "uuid", generationId()).toLowerCase(Locale.ROOT);
    }

    public boolean isMachine(String uuid) {
        return uuid.equals(uuid()) || (!uuid.isEmpty() && uuid.equalsIgnoreCase(generationId()));
    }

    private String generationId() {
        String id = values.getOrDefault("vmgenid", "");
        return id.length() > 1 ? id : "";
    }

    public boolean isWindows() {
        return values.getOrDefault("ostype", "").startsWith("w");
    }

    public boolean hasAgent() {
        return Spellings.isTrue(get("agent", "enabled", "0"));
    }

    @Override
    public long memoryMb() {
        return Long.parseLong(get("memory", "current", "512"));
    }
}
