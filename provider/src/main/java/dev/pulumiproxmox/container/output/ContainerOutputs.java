package dev.pulumiproxmox.container.output;

import dev.pulumiproxmox.container.args.ContainerArgs;
import dev.pulumiproxmox.container.config.ContainerConfig;
import dev.pulumiproxmox.container.config.ContainerSettings;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.state.ContainerState;
import dev.pulumiproxmox.container.state.KnownContainer;
import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Declared;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds the outputs of a container. They are in Proxmox's spelling, so that respelling an input never changes a dependant. */
public final class ContainerOutputs {
    /** The inputs that Proxmox keeps no trace of. */
    private static final List<PropertyPath> ECHOED = Stream.of(
                    "fileId",
                    "cloneFrom",
                    "sshKeys",
                    "password",
                    "removeDevices",
                    "rebootOnChange",
                    "forceStopAfter",
                    "waitFor")
            .map(PropertyPath::of)
            .toList();

    private ContainerOutputs() {}

    /** The outputs, with the addresses that the container has reported, now or in an earlier run. */
    public static Props<ContainerState> of(
            Props<ContainerArgs> inputs, LiveContainer container, KnownContainer memory, GuestAddresses reported) {
        ContainerConfig config = container.config();
        Declared declared = ContainerSettings.declared(inputs);
        GuestAddresses addresses = addresses(container, reported);
        Value.Fields tree = config.readBack(declared);
        for (PropertyPath path : ECHOED) {
            tree = tree.with(path, inputs.at(path));
        }
        for (PropertyPath device : declared.devices().values()) {
            if (tree.at(device) != null && inputs.at(device) instanceof Value.Fields given) {
                tree = tree.with(device.child("multiAttach"), given.fields().get("multiAttach"));
            }
        }
        Map<String, Value> fields = new TreeMap<>(tree.fields());
        fields.putAll(Props.of(new ContainerState(
                        null,
                        container.node(),
                        container.id(),
                        config.values().getOrDefault("hostname", ""),
                        config.isUnprivileged(),
                        config.isTemplate(),
                        container.running(),
                        container.running() ? "running" : "stopped",
                        container.pendingChanges().stream()
                                .map(PropertyPath::toString)
                                .toList(),
                        config.macAddresses(),
                        addresses.ipv4(),
                        addresses.ipv6(),
                        addresses.primary(),
                        memory))
                .tree()
                .fields());
        return new Props<>(ContainerState.class, new Value.Fields(fields), derivedSecrets(inputs));
    }

    /** The static addresses, and those that a running container has reported where it has no static one. */
    public static GuestAddresses addresses(LiveContainer container, GuestAddresses reported) {
        GuestAddresses fixed = container.config().staticAddresses();
        if (!container.running() || !container.config().hasDynamicAddress()) return fixed;
        GuestAddresses all = fixed.over(reported);
        return new GuestAddresses(
                all.ipv4(), all.ipv6(), fixed.primary() != null ? fixed.primary() : reported.primary());
    }

    /** The outputs that repeat a secret input under another path. */
    static Set<PropertyPath> derivedSecrets(Props<ContainerArgs> inputs) {
        Predicate<String> secret =
                option -> inputs.secrets().stream().anyMatch(PropertyPath.of("networks", "*", option)::overlaps);
        return Stream.concat(
                        secret.test("mac") ? Stream.of("macAddresses") : Stream.empty(),
                        secret.test("ipv4") || secret.test("ipv6")
                                ? Stream.of("ipv4Address", "ipv4Addresses", "ipv6Addresses")
                                : Stream.empty())
                .map(PropertyPath::of)
                .collect(Collectors.toSet());
    }
}
