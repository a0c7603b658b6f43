package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.vm.args.VmArgs;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a program says of a VM's configuration, which is all that the provider owns of it. An unknown value is left out.
 *
 * @param devices the path of each declared device, by key
 */
public record Declared(Map<Address, DeclaredValue> values, Map<String, PropertyPath> devices) {
    /** One declared value. A null text asks for the setting to be unset. */
    public record DeclaredValue(Setting setting, @Nullable String text) {
        public boolean isMetBy(VmConfig config) {
            return setting.on(config).isMet(text, config.get(setting.address()));
        }
    }

    public static final Declared NOTHING = new Declared(Map.of(), Map.of());

    private static final Value BUILTIN = new Value.Text("builtin");

    public static Declared of(Props<VmArgs> inputs) {
        Declared declared = new Declared(new LinkedHashMap<>(), new TreeMap<>());
        boolean builtin = BUILTIN.equals(inputs.at(BuiltinSettings.CLOUD_INIT.child("delivery")));
        inputs.tree().fields().forEach((name, value) -> declared.collect(PropertyPath.of(name), value, builtin));
        return declared;
    }

    private void collect(PropertyPath path, Value value, boolean builtin) {
        if (value instanceof Value.Fields object) {
            Catalog.deviceAt(path).ifPresent(key -> devices.put(key, path));
            object.fields().forEach((name, child) -> collect(path.child(name), child, builtin));
            if (PropertyPath.of("cloudInit", "networks", "*").covers(path)
                    && !object.fields().containsKey("ipv4")
                    && !object.fields().containsKey("ipv6")) {
                collect(path.child("ipv4"), new Value.Text("dhcp"), builtin);
            }
        } else if (!value.hasUnknown() && counts(path, value, builtin)) {
            Catalog.settingAt(path)
                    .ifPresent(setting ->
                            values.putIfAbsent(setting.address(), new DeclaredValue(setting, setting.write(value))));
        }
    }

    private static boolean counts(PropertyPath path, Value value, boolean builtin) {
        if (!BuiltinSettings.CLOUD_INIT.covers(path)) {
            return true;
        }
        return path.last().equals("installGuestAgent") ? value.equals(new Value.Bool(true)) : builtin;
    }

    /** What is owned, without the values, for {@link #owning}. */
    public List<String> paths() {
        return Stream.concat(devices.values().stream(), values.values().stream().map(wanted -> wanted.setting()
                        .path()))
                .map(PropertyPath::toString)
                .toList();
    }

    /** This, and also whatever stands at the paths. */
    public Declared owning(List<String> paths) {
        Declared more = new Declared(new LinkedHashMap<>(values), new TreeMap<>(devices));
        for (String text : paths) {
            PropertyPath path = PropertyPath.parse(text);
            Catalog.deviceAt(path).ifPresent(key -> more.devices.putIfAbsent(key, path));
            Catalog.settingAt(path)
                    .ifPresent(setting -> more.values.putIfAbsent(setting.address(), new DeclaredValue(setting, null)));
        }
        return more;
    }

    /** The devices with their declared options and nothing else. */
    public VmConfig devicesOnly() {
        Map<String, Map<String, String>> options = new HashMap<>();
        values.forEach((address, wanted) -> {
            if (wanted.text() != null && devices.containsKey(address.key())) {
                options.computeIfAbsent(address.key(), key -> new LinkedHashMap<>())
                        .put(address.option(), wanted.text());
            }
        });
        return new VmConfig(options.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> OptionSyntax.print(entry.getKey(), entry.getValue()))));
    }

    public @Nullable String text(Address address) {
        DeclaredValue wanted = values.get(address);
        return wanted == null ? null : wanted.text();
    }

    /** The property to name in a message about a key. */
    public Optional<PropertyPath> pathOf(String key) {
        return Optional.ofNullable(devices.get(key)).or(() -> values.values().stream()
                .map(DeclaredValue::setting)
                .filter(setting -> setting.address().key().equals(key))
                .map(Setting::path)
                .findFirst());
    }
}
