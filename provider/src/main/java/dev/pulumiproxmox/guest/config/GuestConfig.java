package dev.pulumiproxmox.guest.config;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.settings.Address;
import dev.pulumiproxmox.settings.Catalog;
import dev.pulumiproxmox.settings.Configuration;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.settings.Spellings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A guest's configuration as Proxmox spells it. Proxmox stores the guest's pool elsewhere, but here it is one more key.
 *
 * @param <C> the implementing type
 * @param <D> its type of drive
 */
public interface GuestConfig<C extends GuestConfig<C, D>, D extends GuestDrive> extends Configuration {
    String POOL = "pool";

    GuestKind kind();

    Catalog<?> catalog();

    /** A configuration of the same guest with other keys. */
    C withValues(Map<String, String> values);

    /** The key's property string. */
    String print(String key, Map<String, String> options);

    /** Empty unless the key is set, and is that of a drive or an unused disk. */
    Optional<D> drive(String key);

    /** The MAC addresses by slot, in upper case. A NIC that Proxmox has not given one yet is left out. */
    Map<String, String> macAddresses();

    long memoryMb();

    /** The slots that the guest boots from, if it has a choice. */
    default List<String> bootOrder() {
        return List.of();
    }

    /** Whether the key holds the kind of device that the path declares: a disk is no CD-ROM. */
    default boolean holdsDevice(String key, PropertyPath path) {
        return has(key) && catalog().kindOf(key, this).equals(catalog().kindAt(path));
    }

    /** The properties that would declare this configuration. They hold every setting that has a value or is declared. */
    default Value.Fields readBack(Declared declared) {
        return catalog().readBack(this, declared, Set.of());
    }

    /** The text to send so that the guest has this description and this marker; null to delete the key. */
    default @Nullable String storedDescription(@Nullable String description, @Nullable Marker marker) {
        return marker == null ? description : marker.after(description);
    }

    static boolean isUnused(String key) {
        return key.startsWith("unused") && Address.familyOf(key).equals("unused");
    }

    default String get(String key, String option, String unset) {
        return options(key).getOrDefault(option, unset);
    }

    /** A copy with the key set, or removed if the text is null. */
    default C with(String key, @Nullable String text) {
        Map<String, String> changed = new HashMap<>(values());
        changed.compute(key, (name, old) -> text);
        return withValues(changed);
    }

    default C only(Predicate<String> keys) {
        Map<String, String> kept = new HashMap<>(values());
        kept.keySet().removeIf(keys.negate());
        return withValues(kept);
    }

    /** The drives that are attached. */
    default List<D> drives() {
        return keys().stream()
                .filter(key -> !isUnused(key))
                .flatMap(key -> drive(key).stream())
                .toList();
    }

    default List<D> unusedDrives() {
        return keys().stream()
                .filter(GuestConfig::isUnused)
                .flatMap(key -> drive(key).stream())
                .toList();
    }

    default List<D> attachedAndUnusedDrives() {
        return Stream.concat(drives().stream(), unusedDrives().stream()).toList();
    }

    /** Whether any drive, attached or detached, holds the volume. */
    default boolean holds(VolumeId volume) {
        return attachedAndUnusedDrives().stream().anyMatch(drive -> drive.file().equals(volume.toString()));
    }

    default boolean isOn(String key) {
        return Spellings.isTrue(get(key));
    }

    default boolean isTemplate() {
        return isOn("template");
    }

    /** The configuration with any marker moved from the description to its own key. */
    default C withMarkerLifted() {
        String description = values().getOrDefault("description", "");
        return Marker.in(description)
                .map(marker -> with(Marker.KEY, marker.line()).with("description", Marker.removeFrom(description)))
                .orElseGet(() -> withValues(values()));
    }

    default Optional<Marker> marker() {
        return Optional.ofNullable(withMarkerLifted().get(Marker.KEY)).map(Marker::new);
    }

    default boolean hasMarker(Marker marker) {
        return hasMarker(marker::equals);
    }

    default boolean hasMarker(Predicate<Marker> kind) {
        return marker().filter(kind).isPresent();
    }
}
