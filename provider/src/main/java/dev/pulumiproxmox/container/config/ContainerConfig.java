package dev.pulumiproxmox.container.config;

import com.google.common.collect.Maps;
import dev.pulumiproxmox.container.args.ContainerArgs;
import dev.pulumiproxmox.guest.args.GuestPatterns;
import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.config.Marker;
import dev.pulumiproxmox.net.Cidr;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.settings.Catalog;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.settings.Spellings;
import dev.pulumiproxmox.settings.TagCase;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A container's configuration.
 *
 * @param listedOwners by volume id, the owners that a storage lists for volumes whose names do not show one
 */
public record ContainerConfig(Map<String, String> values, Map<String, Integer> listedOwners)
        implements GuestConfig<ContainerConfig, MountPoint> {
    public static final ContainerConfig EMPTY = new ContainerConfig(Map.of());

    private static final String DESCRIPTION = "description";
    private static final Set<String> PER_CONTAINER =
            Set.of("digest", "lock", "parent", "template", Marker.KEY, IdentityLine.KEY, TagCase.KEY);

    public ContainerConfig {
        values = Collections.unmodifiableMap(new TreeMap<>(values));
    }

    public ContainerConfig(Map<String, String> values) {
        this(values, Map.of());
    }

    /** The configuration with the provider's own lines moved from the description to their keys. */
    public ContainerConfig withLinesLifted(int vmId) {
        ContainerConfig unmarked = withMarkerLifted();
        String description = unmarked.values.getOrDefault(DESCRIPTION, "");
        return unmarked.with(IdentityLine.KEY, IdentityLine.in(description, vmId))
                .with(DESCRIPTION, IdentityLine.removeFrom(description));
    }

    @Override
    public @Nullable String storedDescription(@Nullable String description, @Nullable Marker marker) {
        String line = get(IdentityLine.KEY);
        String text = line == null ? description : description == null ? line : description + "\n\n" + line;
        return GuestConfig.super.storedDescription(text, marker);
    }

    @Override
    public GuestKind kind() {
        return GuestKind.CONTAINER;
    }

    @Override
    public Catalog<ContainerArgs> catalog() {
        return ContainerSettings.CATALOG;
    }

    @Override
    public ContainerConfig withValues(Map<String, String> other) {
        return new ContainerConfig(other, listedOwners);
    }

    @Override
    public Map<String, String> options(String key) {
        return ContainerDialect.parse(key, values.getOrDefault(key, ""));
    }

    @Override
    public String print(String key, Map<String, String> options) {
        return ContainerSettings.DIALECT.print(key, options);
    }

    @Override
    public Optional<MountPoint> drive(String key) {
        if (!has(key) || !(MountPoint.isSlot(key) || GuestConfig.isUnused(key))) return Optional.empty();
        Map<String, String> options = options(key);
        return Optional.of(
                new MountPoint(key, options, listedOwners.getOrDefault(options.getOrDefault("file", ""), 0)));
    }

    @Override
    public Map<String, String> macAddresses() {
        Map<String, String> macs = new TreeMap<>();
        nics().forEach(slot -> macs.put(slot, get(slot, "hwaddr", "").toUpperCase(Locale.ROOT)));
        macs.values().removeIf(String::isEmpty);
        return macs;
    }

    @Override
    public long memoryMb() {
        return Long.parseLong(values.getOrDefault("memory", "512"));
    }

    @Override
    public Value.Fields readBack(Declared declared) {
        Value.Fields tree = GuestConfig.super.readBack(declared);
        for (Map.Entry<String, String> variable :
                options(ContainerDialect.ENVIRONMENT).entrySet()) {
            tree = tree.with(PropertyPath.of("environment", variable.getKey()), new Value.Text(variable.getValue()));
        }
        return tree;
    }

    public List<String> nics() {
        return keys().stream().filter(key -> key.matches(GuestPatterns.NIC)).toList();
    }

    public boolean isUnprivileged() {
        return isOn("unprivileged");
    }

    /** Whether the other has the same value in the key. The options of a device may stand in any order. */
    public boolean hasSame(String key, ContainerConfig other) {
        return Objects.equals(get(key), other.get(key))
                || (has(key)
                        && other.has(key)
                        && catalog().kindOf(key, this).isPresent()
                        && options(key).equals(other.options(key)));
    }

    /** What a clone takes over, which is also the baseline of a clone or an import. */
    public ContainerConfig copied() {
        return only(key -> !PER_CONTAINER.contains(key) && !GuestConfig.isUnused(key));
    }

    /** The addresses that Proxmox sets on the NICs. */
    public GuestAddresses staticAddresses() {
        return GuestAddresses.fixed(staticAddresses("ip"), staticAddresses("ip6"));
    }

    private Map<String, List<String>> staticAddresses(String option) {
        Map<String, List<String>> bySlot = new TreeMap<>();
        nics().forEach(slot ->
                Cidr.parse(get(slot, option, "")).ifPresent(address -> bySlot.put(slot, List.of(address.host()))));
        return bySlot;
    }

    /** Whether a NIC of each is on the same network, with the same MAC or static address. */
    public boolean clashesWith(ContainerConfig other) {
        return !Collections.disjoint(claims(), other.claims());
    }

    private List<String> claims() {
        GuestAddresses addresses = staticAddresses();
        return nics().stream()
                .flatMap(slot -> Stream.of(
                                addresses.ipv4(), addresses.ipv6(), Maps.transformValues(macAddresses(), List::of))
                        .flatMap(bySlot -> bySlot.getOrDefault(slot, List.of()).stream())
                        .map(address -> get(slot, "bridge", "") + "." + get(slot, "tag", "") + " " + address))
                .toList();
    }

    /** Whether a NIC may have an address that only the running container can tell. */
    public boolean hasDynamicAddress() {
        return nics().stream()
                .anyMatch(slot -> !get(slot, "ip", "").contains("/")
                        || get(slot, "ip6", "").matches("auto|dhcp"));
    }

    /** The NICs that are connected, and ask for an IPv4 address. */
    public List<String> dhcpNics() {
        return nics().stream()
                .filter(slot -> get(slot, "ip", "").equals("dhcp") && !Spellings.isTrue(get(slot, "link_down", "0")))
                .toList();
    }
}
