package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Shape;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Address;
import dev.pulumiproxmox.settings.Configuration;
import dev.pulumiproxmox.settings.DeviceKind;
import dev.pulumiproxmox.settings.Dialect;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Setting;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The ways in which the configuration of a VM differs from that of a simple object. */
final class VmDialect implements Dialect {
    /** Proxmox refuses the two options of each pair side by side. */
    private static final Map<String, String> EXCLUSIVE_OPTIONS = Map.of("host", "mapping", "mapping", "host");

    @Override
    public String print(String key, Map<String, String> options) {
        return OptionSyntax.print(key, options);
    }

    @Override
    public Optional<Setting> unannotatedSettingAt(PropertyPath path) {
        return path.steps().size() == 2 && path.steps().get(0).equals("extraConfig")
                ? Optional.of(Setting.plain(path, Address.of(path.last()), Shape.Scalar.TEXT, new Meaning.Raw(), ""))
                : BuiltinSettings.at(path);
    }

    /** Disks and CD-ROMs share their slots. An empty slot counts as a disk. */
    @Override
    public boolean holds(DeviceKind kind, String key, Configuration config) {
        return VmSettings.isCdrom(kind) == (Slots.isDrive(key) && new Drive(key, config.options(key)).isCdrom());
    }

    @Override
    public Value.Fields otherPropertiesOf(String key, Configuration config) {
        if (!Slots.isDrive(key)) return Value.Fields.EMPTY;
        Drive drive = new Drive(key, config.options(key));
        if (drive.isCdrom()) return Value.Fields.EMPTY;
        Map<String, Value> fields = new LinkedHashMap<>();
        drive.storage().ifPresent(storage -> fields.put("storage", new Value.Text(storage)));
        if (Slots.isOnBus(key)) {
            drive.size().ifPresent(size -> fields.put("size", new Value.Text(size.toString())));
            fields.put("volume", new Value.Text(drive.file()));
        }
        return new Value.Fields(fields);
    }

    @Override
    public Set<String> displacedBy(Address address, @Nullable String text) {
        if (address.option().equals("file")) return Set.of("size");
        String other = address.equals(VmConfig.BOOT_ORDER) ? "legacy" : EXCLUSIVE_OPTIONS.get(address.option());
        return text == null || other == null ? Set.of() : Set.of(other);
    }
}
