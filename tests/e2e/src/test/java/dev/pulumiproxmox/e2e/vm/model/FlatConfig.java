package dev.pulumiproxmox.e2e.vm.model;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A VM as one flat map, by meaning: {@code cores}, {@code net0.tag}. A slot itself holds its kind of device, and a
 * volume is told by {@code .storage}, {@code .mebibytes} and {@code .data}. Empty text is no value.
 */
final class FlatConfig {
    /** Expected where Proxmox or the provider may choose. */
    static final String ANY = "(any)";

    private final TreeMap<String, String> values = new TreeMap<>();

    static String keyOf(String place) {
        int dot = place.indexOf('.');
        return dot < 0 ? place : place.substring(0, dot);
    }

    FlatConfig copy() {
        var copy = new FlatConfig();
        copy.values.putAll(values);
        return copy;
    }

    String get(String place) {
        return values.getOrDefault(place, "");
    }

    boolean isOn(String place) {
        return get(place).equals("1");
    }

    void set(String place, String value) {
        values.compute(place, (unused, old) -> value.isEmpty() ? null : value);
    }

    void set(SettingRow setting, String live) {
        set(setting.place(), setting.meaning(live));
    }

    Set<String> names() {
        return values.keySet();
    }

    List<String> bootOrder() {
        return Splitter.on(';').omitEmptyStrings().splitToList(get("boot.order"));
    }

    boolean has(Device device) {
        return get(device.slot()).equals(device.kind().name());
    }

    void add(Device device) {
        set(device.slot(), device.kind().name());
    }

    void drop(String key) {
        values.remove(key);
        values.subMap(key + ".", key + "/").clear();
    }

    Optional<Device> deviceIn(String slot) {
        return Device.COMMON.stream()
                .filter(device -> device.slot().equals(slot) && has(device))
                .findFirst();
    }

    List<Device> devices() {
        return Device.COMMON.stream().distinct().filter(this::has).toList();
    }

    /** The places that hold something other than this expects, each with a description. */
    Map<String, String> unmetBy(FlatConfig actual) {
        Set<String> all = new TreeSet<>(names());
        all.addAll(actual.names());
        Map<String, String> unmet = new TreeMap<>();
        all.stream()
                .filter(place -> !get(place).equals(ANY) && !get(place).equals(actual.get(place)))
                .forEach(place -> unmet.put(place, "'%s', not '%s'".formatted(actual.get(place), get(place))));
        return unmet;
    }

    @Override
    public String toString() {
        return values.toString();
    }
}
