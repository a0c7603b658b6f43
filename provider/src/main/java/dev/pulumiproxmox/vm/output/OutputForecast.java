package dev.pulumiproxmox.vm.output;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.settings.Setting;
import dev.pulumiproxmox.vm.args.Delivery;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.args.VmMeanings;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.PendingChanges;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.config.VmSettings;
import dev.pulumiproxmox.vm.guest.GuestAddresses;
import dev.pulumiproxmox.vm.plan.DeclaredVolume;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Hotplug;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.plan.Stage;
import dev.pulumiproxmox.vm.plan.Step;
import dev.pulumiproxmox.vm.plan.VolumePlanner;
import dev.pulumiproxmox.vm.state.EditMemory;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.state.VmMemory;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The outputs of a preview. Whatever will not change stays known, so that dependants stay quiet. */
public final class OutputForecast {
    private static final PropertyPath CLOUD_INIT = BuiltinSettings.CLOUD_INIT;
    private static final PropertyPath IPV4_ADDRESS = PropertyPath.of("ipv4Address");

    private OutputForecast() {}

    public static Props<VmState> ofCreate(Props<VmArgs> inputs) {
        Props<VmState> outputs = inputs.previewAs(VmState.class);
        // An object comes back with more in it than the program gave, so its other properties would read as absent.
        for (Map.Entry<String, Value> input : inputs.tree().fields().entrySet()) {
            if (input.getValue() instanceof Value.Fields || input.getValue() instanceof Value.Items) {
                outputs = outputs.withUnknown(input.getKey());
            }
        }
        for (Declared.DeclaredValue declaredValue :
                VmSettings.declared(inputs).values().values()) {
            Setting setting = declaredValue.setting();
            if (setting.path().steps().size() == 1 && !outputs.isUnknown(setting.path())) {
                // Outputs are in Proxmox's spelling, and Proxmox may pin the machine's version.
                outputs = outputs.with(
                        setting.path(),
                        setting.means(VmMeanings.MachineType.class)
                                ? Value.UNKNOWN
                                : setting.read(declaredValue.text()));
            }
        }
        return withDeclaredAddress(outputs, inputs).withSecrets(VmOutputs.derivedSecrets(inputs));
    }

    public static Props<VmState> ofUpdate(DesiredState desired, VmState state, Plan plan) {
        LiveVm before = state.recall();
        boolean running = plan.has(Step.Start.class) || (before.running() && !plan.has(Step.Stop.class));
        VmConfig config = (plan.has(Step.Convert.class) ? plan.result().with("template", "1") : plan.result())
                .withoutBootSlotsEmptiedSince(before.config());
        LiveVm after = new LiveVm(before.id(), before.node(), running, config, config, "");
        GuestAddresses known = running ? state.reportedAddresses() : GuestAddresses.NONE;
        SeedMemory seed = plan.seed();
        if (seed != null && plan.has(Step.Reboot.class)) {
            seed = seed.afterBoot(GuestAddresses.declared(desired.args()));
        }
        VmMemory memory = state.memory().with(state.memory().sources(), seed, null);
        Props<VmState> outputs = VmOutputs.of(desired.inputs(), after, memory, known);

        Set<PropertyPath> unknown = new HashSet<>(DesiredState.unknowns(desired.inputs()));
        unknown.remove(PropertyPath.of("vmId"));
        plan.steps().forEach(step -> unknown.addAll(unsettledBy(step, desired, plan)));
        unknown.addAll(ofSeedDisk(desired, plan, running));
        config.drives().forEach(drive -> unknown.addAll(stillToChange(drive, desired)));
        config.keys().stream()
                .filter(slot -> Slots.isNic(slot) && !config.macAddresses().containsKey(slot))
                .forEach(slot -> {
                    unknown.add(PropertyPath.of("networks", slot, "mac"));
                    unknown.add(PropertyPath.of("macAddresses", slot));
                });
        // An empty slot stays in the order until a write happens to rebuild it.
        if (!plan.steps().isEmpty() && !config.bootOrder().stream().allMatch(config::has)) {
            unknown.add(PropertyPath.of("bootOrder"));
        }
        if (desired.inputs().isUnknown(PropertyPath.of("networks"))) {
            unknown.add(PropertyPath.of("macAddresses"));
        }
        if (desired.inputs().isUnknown(PropertyPath.of("started"))) {
            unknown.add(PropertyPath.of("status"));
        }
        if (desired.inputs().isUnknown(CLOUD_INIT)) {
            unknown.add(CLOUD_INIT);
        }
        boolean boots = plan.has(Step.Start.class) || plan.has(Step.Reboot.class) || desired.stage() != Stage.COMPLETE;
        if (running
                && (config.hasAgent() || before.current().hasAgent())
                && (boots || desired.isEdited(PropertyPath.of("waitFor")) || mayReaddress(desired, known))) {
            Stream.of("ipv4Address", "ipv4Addresses", "ipv6Addresses")
                    .map(PropertyPath::of)
                    .forEach(unknown::add);
        }
        boolean mayPend = running
                && (boots
                        || !unknown.isEmpty()
                        || config.keys().stream().anyMatch(key -> Hotplug.waits(key, before.config(), config))
                        || before.config().keys().stream().anyMatch(key -> Hotplug.waits(key, before.config(), config))
                        || (!before.pendingKeys().isEmpty() && !plan.steps().isEmpty()));
        // The update looks at a guest that lacked an edit, and may find that it has booted since.
        boolean mayCatchUp = state.memory()
                .edits()
                .filter(edits -> !edits.pendingPaths().isEmpty())
                .isPresent();
        boolean editsMayDiffer = mayCatchUp || plan.has(Step.SendLogin.class) || unknown.contains(CLOUD_INIT);
        List<String> stillPending = Stream.concat(
                        running ? PendingChanges.of(before).stream() : Stream.empty(),
                        memory.edits().stream().flatMap(edits -> edits.pendingPaths().stream()))
                .distinct()
                .sorted()
                .map(PropertyPath::toString)
                .toList();
        outputs = outputs.with(
                PropertyPath.of("pendingChanges"),
                mayPend || editsMayDiffer ? Value.UNKNOWN : Value.Items.ofTexts(stillPending));
        for (PropertyPath path : unknown) {
            if (path.steps().size() == 1 || outputs.at(path.parent()) instanceof Value.Fields) {
                outputs = outputs.with(path, Value.UNKNOWN);
            }
        }
        return withHeldAddress(outputs, desired, memory);
    }

    /** Until a guest has its new networks, the addresses are those that it was given before. */
    private static Props<VmState> withHeldAddress(Props<VmState> outputs, DesiredState desired, VmMemory after) {
        boolean lacked =
                desired.memory().edits().filter(EditMemory::lacksNetworks).isPresent();
        EditMemory lacking = after.edits().filter(EditMemory::lacksNetworks).orElse(null);
        // With a part of the seed or a MAC unknown, the plan could not tell what becomes of the networks.
        boolean undecided = desired.isEdited(CLOUD_INIT.child("networks"))
                && (desired.inputs().isUnknown(CLOUD_INIT) || outputs.isUnknown(PropertyPath.of("macAddresses")));
        if (undecided || (lacked && lacking != null)) {
            return outputs.withUnknown("ipv4Address", "ipv4Addresses", "ipv6Addresses");
        } else if (lacking == null) {
            return withDeclaredAddress(outputs, desired.inputs());
        }
        String held = lacking.held().addresses().primary();
        return held == null ? outputs : outputs.with(IPV4_ADDRESS, new Value.Text(held));
    }

    /** Whether an update that boots nothing may still bring other addresses. */
    public static boolean mayReaddress(DesiredState desired, GuestAddresses known) {
        return known.primary() == null
                || desired.isEdited(PropertyPath.of("networks"))
                || desired.isEdited(PropertyPath.of("removeDevices"));
    }

    private static List<PropertyPath> unsettledBy(Step step, DesiredState desired, Plan plan) {
        if (step instanceof Step.Migrate || step instanceof Step.Convert) {
            // Both may rename any volume.
            Stream<PropertyPath> volumes = plan.result().drives().stream().map(drive -> disk(drive.slot(), "volume"));
            return Stream.concat(
                            volumes, Stream.of(PropertyPath.of("node")).filter(node -> step instanceof Step.Migrate))
                    .toList();
        } else if (step instanceof Step.Move move) {
            return ofMovedVolume(move.slot(), desired);
        } else if (step instanceof Step.Eject) {
            // The new seed's place is chosen again once the old one is out.
            return Stream.of("slot", "storage")
                    .map(CLOUD_INIT::child)
                    .filter(path -> !desired.inputs().has(path))
                    .toList();
        } else if (step instanceof Step.Grow grow) {
            return List.of(disk(grow.slot(), "size"));
        } else if (step instanceof Step.Write write) {
            return new VmConfig(write.sets())
                    .drives().stream()
                            .filter(drive -> drive.size().isEmpty() && !drive.isCdrom())
                            .flatMap(drive -> ofNewVolume(drive.slot(), desired))
                            .toList();
        }
        return List.of();
    }

    /** A seed disk follows the VM's other disks, and takes another slot if the guest will not release the old one. */
    private static List<PropertyPath> ofSeedDisk(DesiredState desired, Plan plan, boolean running) {
        SeedMemory seed = plan.seed();
        if (seed == null || seed.delivery() != Delivery.DISK) {
            return List.of();
        }
        boolean isNew = plan.has(Step.Upload.class);
        boolean mayMove = isNew || plan.has(Step.Move.class) || plan.has(Step.Migrate.class);
        return Stream.of(isNew && running ? "slot" : null, mayMove ? "storage" : null)
                .filter(Objects::nonNull)
                .map(CLOUD_INIT::child)
                .filter(path -> !desired.inputs().has(path))
                .toList();
    }

    /** A move or a growth that a plan puts off may become possible once its writes and its reboot are done. */
    private static List<PropertyPath> stillToChange(Drive drive, DesiredState desired) {
        String slot = drive.slot();
        boolean moves = !drive.isCdrom()
                && VolumePlanner.destination(desired, slot)
                        .filter(storage -> !storage.equals(drive.storage().orElse("")))
                        .isPresent();
        if (moves) {
            return ofMovedVolume(slot, desired);
        }
        DiskSize wanted = DeclaredVolume.at(desired.inputs(), PropertyPath.of("disks", slot))
                .size();
        boolean grows = wanted != null
                && drive.size().filter(size -> size.compareTo(wanted) < 0).isPresent();
        return grows ? List.of(disk(slot, "size")) : List.of();
    }

    private static List<PropertyPath> ofMovedVolume(String slot, DesiredState desired) {
        PropertyPath device = desired.declared().devices().getOrDefault(slot, PropertyPath.of("disks", slot));
        return List.of(device.child("storage"), disk(slot, "volume"), disk(slot, "size"));
    }

    /** Where the program names no storage, the emptiest may be another by the time of the update. */
    private static Stream<PropertyPath> ofNewVolume(String slot, DesiredState desired) {
        Stream<PropertyPath> storage = Stream.ofNullable(
                        desired.declared().devices().get(slot))
                .map(device -> device.child("storage"))
                .filter(path -> !desired.inputs().has(path));
        return Stream.concat(Stream.of(disk(slot, "volume"), disk(slot, "size")), storage);
    }

    private static PropertyPath disk(String slot, String property) {
        return PropertyPath.of("disks", slot, property);
    }

    private static Props<VmState> withDeclaredAddress(Props<VmState> outputs, Props<VmArgs> inputs) {
        String declared = GuestAddresses.declared(inputs.value()).primary();
        if (inputs.isUnknown(CLOUD_INIT.child("networks"))) {
            return outputs.withUnknown("ipv4Address", "ipv4Addresses", "ipv6Addresses");
        }
        return declared == null ? outputs : outputs.with(IPV4_ADDRESS, new Value.Text(declared));
    }
}
