package dev.pulumiproxmox.vm.output;

import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.guest.output.CreateForecast;
import dev.pulumiproxmox.guest.output.UpdateForecast;
import dev.pulumiproxmox.guest.plan.Stage;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.vm.agent.SeedAddresses;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.PendingChanges;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.config.VmSettings;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Hotplug;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.state.EditMemory;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.state.VmMemory;
import dev.pulumiproxmox.vm.state.VmState;
import dev.pulumiproxmox.vm.step.Convert;
import dev.pulumiproxmox.vm.step.Reboot;
import dev.pulumiproxmox.vm.step.SendLogin;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The outputs of a preview. Whatever will not change stays known, so that dependants show no change. */
public final class OutputForecast {
    private static final PropertyPath CLOUD_INIT = BuiltinSettings.CLOUD_INIT;
    private static final PropertyPath IPV4_ADDRESS = PropertyPath.of("ipv4Address");

    private OutputForecast() {}

    public static Props<VmState> ofCreate(Props<VmArgs> inputs) {
        // Proxmox may pin the machine's version.
        Props<VmState> outputs = CreateForecast.of(inputs, VmSettings.declared(inputs), VmState.class)
                .withUnknown("machine");
        return withDeclaredAddress(outputs, inputs).withSecrets(VmOutputs.derivedSecrets(inputs));
    }

    public static Props<VmState> ofUpdate(DesiredState desired, VmState state, Plan plan) {
        LiveVm before = state.recall();
        boolean running = plan.leavesRunning(before);
        VmConfig config = (plan.has(Convert.class) ? plan.result().with("template", "1") : plan.result())
                .withoutBootSlotsEmptiedSince(before.config());
        LiveVm after = new LiveVm(before.id(), before.node(), running, config, config, "");
        GuestAddresses known = running ? state.reportedAddresses() : GuestAddresses.NONE;
        SeedMemory seed = plan.seed();
        if (seed != null && plan.has(Reboot.class)) {
            seed = seed.afterBoot(SeedAddresses.of(desired.args()));
        }
        VmMemory memory = state.memory().with(state.memory().sources(), seed, null);
        Props<VmState> outputs = VmOutputs.of(desired.inputs(), after, memory, known);

        Set<PropertyPath> unknown = UnknownPaths.of(desired, plan, after);
        boolean boots = plan.boots() || desired.stage() != Stage.COMPLETE;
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
        // The update asks a guest that lacked an edit, and may find that it has booted since.
        boolean mayCatchUp = state.memory()
                .edits()
                .filter(edits -> !edits.pendingPaths().isEmpty())
                .isPresent();
        boolean editsMayDiffer = mayCatchUp || plan.has(SendLogin.class) || unknown.contains(CLOUD_INIT);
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
        return withHeldAddress(UpdateForecast.withUnknown(outputs, unknown, desired.inputs()), desired, memory);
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

    private static Props<VmState> withDeclaredAddress(Props<VmState> outputs, Props<VmArgs> inputs) {
        String declared = SeedAddresses.of(inputs.value()).primary();
        if (inputs.isUnknown(CLOUD_INIT.child("networks"))) {
            return outputs.withUnknown("ipv4Address", "ipv4Addresses", "ipv6Addresses");
        }
        return declared == null ? outputs : outputs.with(IPV4_ADDRESS, new Value.Text(declared));
    }
}
