package dev.pulumiproxmox.container.output;

import com.google.common.collect.Sets;
import dev.pulumiproxmox.container.args.ContainerArgs;
import dev.pulumiproxmox.container.config.ContainerConfig;
import dev.pulumiproxmox.container.config.ContainerSettings;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.config.MountPoint;
import dev.pulumiproxmox.container.plan.ContainerPlan;
import dev.pulumiproxmox.container.plan.DesiredContainer;
import dev.pulumiproxmox.container.state.ContainerState;
import dev.pulumiproxmox.container.step.MakeTemplate;
import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.guest.output.CreateForecast;
import dev.pulumiproxmox.guest.output.UpdateForecast;
import dev.pulumiproxmox.guest.plan.DeclaredVolume;
import dev.pulumiproxmox.guest.plan.DesiredGuest;
import dev.pulumiproxmox.guest.plan.Stage;
import dev.pulumiproxmox.net.Cidr;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.settings.Address;
import dev.pulumiproxmox.settings.Declared;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The outputs of a preview. Whatever will not change stays known, so that dependants show no change. */
public final class ContainerForecast {
    private static final PropertyPath NETWORKS = PropertyPath.of("networks");
    private static final PropertyPath IPV4_ADDRESS = PropertyPath.of("ipv4Address");

    private ContainerForecast() {}

    public static Props<ContainerState> ofCreate(Props<ContainerArgs> inputs) {
        Declared declared = ContainerSettings.declared(inputs);
        // No NIC that a clone inherits can come before net0.
        Value address = Optional.ofNullable(declared.text(new Address("net0", "ip")))
                .flatMap(Cidr::parse)
                .<Value>map(cidr -> new Value.Text(cidr.host()))
                .orElse(Value.UNKNOWN);
        return CreateForecast.of(inputs, declared, ContainerState.class)
                .with(IPV4_ADDRESS, address)
                .withSecrets(ContainerOutputs.derivedSecrets(inputs));
    }

    public static Props<ContainerState> ofUpdate(DesiredContainer desired, ContainerState state, ContainerPlan plan) {
        LiveContainer before = state.recall();
        ContainerConfig config = plan.has(MakeTemplate.class) ? plan.result().with("template", "1") : plan.result();
        String node = Objects.requireNonNullElse(desired.node(), before.node());
        LiveContainer after = new LiveContainer(before.id(), node, plan.leavesRunning(before), config, config, "");
        Props<ContainerState> outputs = ContainerOutputs.of(desired.inputs(), after, state.memory(), state.addresses());

        Set<PropertyPath> unknown = new HashSet<>(DesiredGuest.unknowns(desired.inputs()));
        unknown.remove(PropertyPath.of("vmId"));
        config.drives().forEach(mount -> addVolume(unknown, desired, plan, mount));
        config.nics().stream()
                .filter(slot -> !config.macAddresses().containsKey(slot))
                .forEach(slot -> unknown.addAll(
                        List.of(NETWORKS.child(slot).child("mac"), PropertyPath.of("macAddresses", slot))));
        boolean powerUnknown = Stream.of("started", "template", "rebootOnChange")
                .map(PropertyPath::of)
                .anyMatch(desired.inputs()::isUnknown);
        boolean nicsUnknown =
                desired.inputs().isUnknown(NETWORKS) || desired.inputs().isUnknown(PropertyPath.of("removeDevices"));
        if (powerUnknown) unknown.addAll(List.of(PropertyPath.of("status"), PropertyPath.of("started")));
        if (nicsUnknown) unknown.addAll(List.of(PropertyPath.of("macAddresses"), IPV4_ADDRESS));
        if (nicsUnknown
                || (config.hasDynamicAddress()
                        && (powerUnknown
                                || (after.running() && (plan.boots() || mayReaddress(desired, state.addresses())))))) {
            unknown.addAll(List.of(PropertyPath.of("ipv4Addresses"), PropertyPath.of("ipv6Addresses")));
            if (config.staticAddresses().primary() == null) unknown.add(IPV4_ADDRESS);
        }
        boolean mayPend = !unknown.isEmpty()
                || (!plan.steps().isEmpty() && !before.pendingKeys().isEmpty())
                || (after.running()
                        && !plan.boots()
                        && Sets.union(config.keys(), before.config().keys()).stream()
                                .anyMatch(key -> ContainerSettings.waits(key, before.config(), config)));
        outputs = outputs.with(
                PropertyPath.of("pendingChanges"),
                mayPend ? Value.UNKNOWN : Value.Items.ofTexts(state.pendingChanges()));
        return UpdateForecast.withUnknown(outputs, unknown, desired.inputs());
    }

    /** Whether an update that boots nothing must ask for the addresses again. */
    public static boolean mayReaddress(DesiredContainer desired, GuestAddresses known) {
        return known.primary() == null
                || desired.stage() != Stage.COMPLETE
                || Stream.of("networks", "removeDevices", "waitFor")
                        .map(PropertyPath::of)
                        .anyMatch(desired::isEdited);
    }

    /** Proxmox chooses the name of a volume that is new, moved or converted, and its storage may round its size. */
    private static void addVolume(
            Set<PropertyPath> unknown, DesiredContainer desired, ContainerPlan plan, MountPoint mount) {
        PropertyPath path = ContainerSettings.propertyOf(mount.slot()).orElseThrow();
        DiskSize wanted = DeclaredVolume.at(desired.inputs(), path).size();
        boolean renamed = (!mount.isOfHost() && mount.size().isEmpty())
                || desired.inputs().isUnknown(path.child("volume"))
                || desired.inputs().isUnknown(path.child("storage"))
                || desired.inputs().isUnknown(PropertyPath.of("node"))
                || plan.steps().stream().anyMatch(step -> step.frees().slots().test(mount.slot()));
        if (renamed) {
            unknown.add(path.child("storage"));
            if (!mount.slot().equals(MountPoint.ROOT) && !desired.inputs().has(path.child("volume")))
                unknown.add(path.child("volume"));
        }
        if (renamed
                || (wanted != null
                        && mount.size()
                                .filter(size -> size.compareTo(wanted) < 0)
                                .isPresent())) unknown.add(path.child("size"));
    }
}
