package dev.pulumiproxmox.container.config;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import dev.pulumiproxmox.guest.args.GuestPatterns;
import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Shape;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.PropertyString;
import dev.pulumiproxmox.settings.Address;
import dev.pulumiproxmox.settings.Configuration;
import dev.pulumiproxmox.settings.Dialect;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The ways in which the configuration of a container differs from that of a simple object. */
final class ContainerDialect implements Dialect {
    static final String ENVIRONMENT = "env";
    private static final String SEPARATOR = "\0";

    /** Proxmox prints these first, and the other options in order. With the same text, it sees no change to leave pending. */
    private static final List<String> FIRST = List.of("file", "path", "mp", "name");

    static Map<String, String> parse(String key, String text) {
        Map<String, String> options = new LinkedHashMap<>();
        if (key.equals(ENVIRONMENT)) {
            Splitter.on(SEPARATOR).omitEmptyStrings().split(text).forEach(variable -> {
                int equals = variable.indexOf('=');
                if (equals > 0) options.put(variable.substring(0, equals), variable.substring(equals + 1));
            });
        } else {
            PropertyString.parse(text, key.equals("startup") ? "order" : bareOption(key))
                    .options()
                    .forEach((name, value) -> options.put(name.equals("volume") ? "file" : name, value));
        }
        return options;
    }

    @Override
    public String print(String key, Map<String, String> options) {
        if (key.equals(ENVIRONMENT)) {
            return Joiner.on(SEPARATOR).withKeyValueSeparator('=').join(options);
        }
        Map<String, String> rest = new TreeMap<>(options);
        if (key.matches(GuestPatterns.NIC)) rest.putIfAbsent("name", key.replace("net", "eth"));
        Map<String, String> ordered = new LinkedHashMap<>();
        FIRST.stream().filter(rest::containsKey).forEach(name -> ordered.put(name, rest.get(name)));
        ordered.putAll(rest);
        return new PropertyString(bareOption(key), ordered).toString();
    }

    @Override
    public Optional<Setting> unannotatedSettingAt(PropertyPath path) {
        if (path.steps().size() != 2) return Optional.empty();
        return switch (path.steps().get(0)) {
            case "extraConfig" ->
                Optional.of(Setting.plain(path, Address.of(path.last()), Shape.Scalar.TEXT, new Meaning.Raw(), ""));
            case "environment" ->
                Optional.of(Setting.plain(
                        path, new Address(ENVIRONMENT, path.last()), Shape.Scalar.TEXT, new Meaning.Plain(), ""));
            default -> Optional.empty();
        };
    }

    @Override
    public Value.Fields otherPropertiesOf(String key, Configuration config) {
        if (!MountPoint.isSlot(key)) return Value.Fields.EMPTY;
        MountPoint mount = new MountPoint(key, config.options(key), 0);
        Map<String, Value> fields = new LinkedHashMap<>();
        mount.storage().ifPresent(storage -> fields.put("storage", new Value.Text(storage)));
        mount.size().ifPresent(size -> fields.put("size", new Value.Text(size.toString())));
        if (!key.equals(MountPoint.ROOT)) fields.put("volume", new Value.Text(mount.file()));
        return new Value.Fields(fields);
    }

    @Override
    public Set<String> displacedBy(Address address, @Nullable String text) {
        return MountPoint.isSlot(address.key()) && address.option().equals("file") ? Set.of("size") : Set.of();
    }

    private static @Nullable String bareOption(String key) {
        if (MountPoint.isSlot(key) || GuestConfig.isUnused(key)) return "file";
        return Address.familyOf(key).equals("dev") ? "path" : null;
    }
}
