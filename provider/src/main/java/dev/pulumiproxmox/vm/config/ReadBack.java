package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.vm.args.Meaning;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Turns a configuration into the properties that would declare it. */
public final class ReadBack {
    private ReadBack() {}

    /** Every setting that has a value or is declared, and every device but those in {@code hidden}. */
    public static Value.Fields of(VmConfig config, Declared declared, Set<String> hidden) {
        Value.Fields tree = withSettings(Value.Fields.EMPTY, Catalog.settings(), config, declared);
        for (String key : config.keys()) {
            DeviceKind kind = Catalog.kindOf(key, config).orElse(null);
            Declared.DeclaredValue raw = declared.values().get(Address.of(key));
            if (kind != null && !hidden.contains(key)) {
                Value.Fields volume = config.drive(key)
                        .filter(drive -> !drive.isCdrom())
                        .map(ReadBack::volumeOf)
                        .orElse(Value.Fields.EMPTY);
                tree = withSettings(tree.with(kind.pathOf(key), volume), kind.settingsOf(key), config, declared);
            } else if (raw != null && raw.setting().meaning() == Meaning.RAW) {
                tree = tree.with(raw.setting().path(), raw.setting().read(config.get(key)));
            }
        }
        return tree;
    }

    private static Value.Fields withSettings(
            Value.Fields tree, Collection<Setting> settings, VmConfig config, Declared declared) {
        Value.Fields result = tree;
        Map<String, Map<String, String>> parsed = new HashMap<>();
        for (Setting setting : settings) {
            Address address = setting.address();
            String text = address.isWholeKey()
                    ? config.get(address)
                    : parsed.computeIfAbsent(address.key(), config::options).get(address.option());
            if ((text != null && !text.isBlank())
                    || setting.is(Setting.Trait.SHOWN)
                    || declared.values().containsKey(address)) {
                result = result.with(setting.path(), setting.on(config).read(text));
            }
        }
        return result;
    }

    private static Value.Fields volumeOf(Drive drive) {
        Map<String, Value> fields = new LinkedHashMap<>();
        drive.storage().ifPresent(storage -> fields.put("storage", new Value.Text(storage)));
        if (Slots.isOnBus(drive.slot())) {
            drive.size().ifPresent(size -> fields.put("size", new Value.Text(size.toString())));
            fields.put("volume", new Value.Text(drive.file()));
        }
        return new Value.Fields(fields);
    }
}
