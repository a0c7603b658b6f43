package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.guest.Marker;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.settings.Address;
import dev.pulumiproxmox.settings.Configuration;
import dev.pulumiproxmox.settings.Spellings;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A VM's configuration as Proxmox spells it. Proxmox stores the VM's pool elsewhere, but here it is one more key.
 *
 * @param listedOwners by volume id, the owners that a storage lists for volumes whose names do not show one
 */
public record VmConfig(Map<String, String> values, Map<String, Integer> listedOwners) implements Configuration {
    public static final VmConfig EMPTY = new VmConfig(Map.of());
    public static final String POOL = "pool";
    public static final Address BOOT_ORDER = new Address("boot", "order");

    public VmConfig {
        values = Collections.unmodifiableMap(new TreeMap<>(values));
    }

    public VmConfig(Map<String, String> values) {
        this(values, Map.of());
    }

    public String get(String key, String option, String unset) {
        return options(key).getOrDefault(option, unset);
    }

    @Override
    public Map<String, String> options(String key) {
        return OptionSyntax.parse(key, values.getOrDefault(key, ""));
    }

    /** A copy with the key set, or removed if the text is null. */
    public VmConfig with(String key, @Nullable String text) {
        Map<String, String> changed = new HashMap<>(values);
        changed.compute(key, (name, old) -> text);
        return new VmConfig(changed, listedOwners);
    }

    public VmConfig only(Predicate<String> keys) {
        Map<String, String> kept = new HashMap<>(values);
        kept.keySet().removeIf(keys.negate());
        return new VmConfig(kept, listedOwners);
    }

    public Optional<Drive> drive(String key) {
        if (!has(key) || !(Slots.isDrive(key) || Slots.isUnused(key))) return Optional.empty();
        Map<String, String> options = options(key);
        return Optional.of(new Drive(key, options, listedOwners.getOrDefault(options.getOrDefault("file", ""), 0)));
    }

    /** Disks, CD-ROMs, the EFI disk and the TPM's state. */
    public List<Drive> drives() {
        return keys().stream()
                .filter(Slots::isDrive)
                .flatMap(key -> drive(key).stream())
                .toList();
    }

    public List<Drive> unusedDrives() {
        return keys().stream()
                .filter(Slots::isUnused)
                .flatMap(key -> drive(key).stream())
                .toList();
    }

    public List<Drive> attachedAndUnusedDrives() {
        return Stream.concat(drives().stream(), unusedDrives().stream()).toList();
    }

    /** Whether any drive, attached or detached, holds the volume. */
    public boolean holds(VolumeId volume) {
        return attachedAndUnusedDrives().stream().anyMatch(drive -> drive.file().equals(volume.toString()));
    }

    /** The MAC addresses by slot, in upper case. A NIC that Proxmox has not given one yet is left out. */
    public Map<String, String> macAddresses() {
        Map<String, String> macs = new TreeMap<>();
        keys().stream()
                .filter(Slots::isNic)
                .forEach(slot -> macs.put(slot, get(slot, "macaddr", "").toUpperCase(Locale.ROOT)));
        macs.values().removeIf(String::isEmpty);
        return macs;
    }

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

    public boolean isOn(String key) {
        return Spellings.isTrue(get(key));
    }

    public boolean isTemplate() {
        return isOn("template");
    }

    public boolean isWindows() {
        return values.getOrDefault("ostype", "").startsWith("w");
    }

    public boolean hasAgent() {
        return Spellings.isTrue(get("agent", "enabled", "0"));
    }

    public long memoryMb() {
        return Long.parseLong(get("memory", "current", "512"));
    }

    /** The configuration with any marker moved from the description to its own key. */
    public VmConfig withMarkerLifted() {
        String description = values.getOrDefault("description", "");
        return Marker.in(description)
                .map(marker -> with(Marker.KEY, marker.line()).with("description", Marker.removeFrom(description)))
                .orElse(this);
    }

    public Optional<Marker> marker() {
        return Optional.ofNullable(withMarkerLifted().get(Marker.KEY)).map(Marker::new);
    }

    public boolean hasMarker(Marker marker) {
        return hasMarker(marker::equals);
    }

    public boolean hasMarker(Predicate<Marker> kind) {
        return marker().filter(kind).isPresent();
    }
}
