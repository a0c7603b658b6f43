package dev.pulumiproxmox.vm.output;

import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Shape;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.vm.agent.SeedAddresses;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.PendingChanges;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.config.VmSettings;
import dev.pulumiproxmox.vm.plan.SeedDrive;
import dev.pulumiproxmox.vm.state.EditMemory;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.state.VmMemory;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the outputs of a VM. They are in Proxmox's spelling, so that respelling an input never changes a dependant. */
public final class VmOutputs {
    private static final PropertyPath CLOUD_INIT = BuiltinSettings.CLOUD_INIT;
    /** The inputs that Proxmox keeps no trace of. */
    static final List<PropertyPath> ECHOED = Stream.of(
                    "cloneFrom", "cloudInit", "removeDevices", "rebootOnChange", "forceStopAfter", "waitFor")
            .map(PropertyPath::of)
            .toList();

    private VmOutputs() {}

    /** The outputs, with the addresses that the guest agent has reported, now or in an earlier run. */
    public static Props<VmState> of(Props<VmArgs> inputs, LiveVm vm, VmMemory memory, GuestAddresses reported) {
        VmConfig config = vm.config();
        Declared declared = VmSettings.declared(inputs);
        Optional<EditMemory> edits = memory.edits();
        GuestAddresses given = SeedAddresses.of(inputs.value());
        GuestAddresses addresses =
                reported.over(edits.map(known -> known.addresses(given)).orElse(given));
        Props<VmState> facts = Props.of(new VmState(
                null,
                vm.node(),
                vm.id(),
                config.values().getOrDefault("name", ""),
                config.isTemplate(),
                vm.running(),
                vm.running() ? "running" : "stopped",
                config.uuid(),
                Stream.concat(
                                PendingChanges.of(vm).stream(),
                                edits.stream().flatMap(known -> known.pendingPaths().stream()))
                        .distinct()
                        .sorted()
                        .map(PropertyPath::toString)
                        .toList(),
                config.macAddresses(),
                addresses.ipv4(),
                addresses.ipv6(),
                addresses.primary(),
                memory));

        Set<String> seeds = SeedDrive.in(
                        config, memory.seed(), declared.devices().keySet())
                .stream()
                .map(SeedDrive::slot)
                .collect(Collectors.toSet());
        Value.Fields tree = VmSettings.CATALOG.readBack(config, declared, seeds);
        for (PropertyPath path : ECHOED) {
            tree = tree.with(path, inputs.at(path));
        }
        for (PropertyPath disk : declared.devices().values()) {
            if (PropertyPath.of("disks").covers(disk) && tree.at(disk) != null) {
                for (String echoed : List.of("fileId", "multiAttach")) {
                    tree = tree.with(disk.child(echoed), inputs.at(disk.child(echoed)));
                }
            }
        }
        Map<String, Value> fields =
                new TreeMap<>(withSeed(tree, memory.seed(), config).fields());
        fields.putAll(facts.tree().fields());
        return new Props<>(VmState.class, new Value.Fields(fields), derivedSecrets(inputs));
    }

    /** What was chosen for the seed. */
    private static Value.Fields withSeed(Value.Fields tree, @Nullable SeedMemory seed, VmConfig config) {
        if (seed == null || tree.at(CLOUD_INIT) == null) {
            return tree;
        }
        return tree.with(CLOUD_INIT.child("slot"), new Value.Text(seed.slot()))
                .with(CLOUD_INIT.child("delivery"), new Value.Text(Shape.wireName(seed.delivery())))
                .with(
                        CLOUD_INIT.child("storage"),
                        config.drive(seed.slot())
                                .flatMap(Drive::storage)
                                .map(Value.Text::new)
                                .orElse(null))
                .with(
                        CLOUD_INIT.child("instanceId"),
                        seed.instanceId().isEmpty() ? null : new Value.Text(seed.instanceId()));
    }

    /** The outputs that repeat a secret input under another path. */
    static Set<PropertyPath> derivedSecrets(Props<VmArgs> inputs) {
        Set<PropertyPath> secrets = new HashSet<>();

        if (inputs.secrets().stream().anyMatch(PropertyPath.of("networks", "*", "mac")::overlaps)) {
            secrets.add(PropertyPath.of("macAddresses"));
        }
        if (inputs.has(CLOUD_INIT.child("networks")) && inputs.isSecret(CLOUD_INIT.child("networks"))) {
            Stream.of("ipv4Address", "ipv4Addresses", "ipv6Addresses")
                    .map(PropertyPath::of)
                    .forEach(secrets::add);
        }
        return secrets;
    }
}
