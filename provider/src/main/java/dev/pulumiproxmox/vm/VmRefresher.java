package dev.pulumiproxmox.vm;

import dev.pulumiproxmox.guest.apply.OwnGuest;
import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.guest.output.LiveInputs;
import dev.pulumiproxmox.guest.output.SecretPaths;
import dev.pulumiproxmox.guest.output.SecretsByGuest;
import dev.pulumiproxmox.guest.plan.DiskTracker;
import dev.pulumiproxmox.protocol.Stored;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.vm.apply.ClusterFactsReader;
import dev.pulumiproxmox.vm.apply.GuestEdits;
import dev.pulumiproxmox.vm.apply.InterruptedRuns;
import dev.pulumiproxmox.vm.apply.SeedFiles;
import dev.pulumiproxmox.vm.apply.VmOperation;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.check.VmCheck;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.config.VmSettings;
import dev.pulumiproxmox.vm.output.VmOutputs;
import dev.pulumiproxmox.vm.plan.Baselines;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.state.VmMemory;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads a VM into state, for a refresh or an import. It writes nothing to Proxmox. */
record VmRefresher(VmOperation operation) {
    Optional<Stored<VmArgs, VmState>> refresh(Stored<VmArgs, VmState> stored) {
        VmState state = stored.outputs().value();

        Optional<LiveVm> found = new OwnGuest<>(operation, state).find();
        if (found.isEmpty()) {
            new SeedFiles(operation.gate(), state.memory(), state.vmId()).warnOfLeftovers();
        }
        return found.map(operation.reader()::withListedPower).map(vm -> {
            VmMemory memory = state.memory()
                    .withDisks(DiskTracker.since(stored, VmSettings.declared(stored.inputs()), vm))
                    .seeing(vm);
            SeedMemory last = GuestEdits.noticeSwap(state.memory(), vm);
            SeedMemory seed = last == null
                    ? null
                    : last.withLost(ClusterFactsReader.hasLostSeed(operation.cluster(), operation.context(), vm));
            GuestEdits.Seen seen =
                    new GuestEdits(operation, vm, stored.inputs().value()).read(seed, state.reportedAddresses());
            Props<VmState> outputs = VmOutputs.of(
                    stored.inputs(),
                    vm,
                    memory.with(
                            memory.sources(),
                            seen.seed(),
                            new InterruptedRuns(operation, state).unfinishedAfterSeeing(vm)),
                    seen.addresses());
            return new Stored<>(
                    stored.id(),
                    // What a failed create has not set yet is no drift.
                    memory.isBeingCreated() ? stored.inputs() : refreshedInputs(stored.inputs(), vm, memory),
                    SecretPaths.of(stored, vm, outputs).markSeen(outputs, stored.inputs(), stored.outputs()));
        });
    }

    Optional<Stored<VmArgs, VmState>> adopt(String id) {
        return operation.reader().findByImportId(id).map(vm -> {
            Props<VmArgs> inputs = importedInputs(vm);
            VmMemory memory =
                    VmMemory.meeting(Baselines.of(vm.config()), Map.of()).seeing(vm);
            GuestAddresses addresses = operation.agent(vm).readAddresses(null).orElse(GuestAddresses.NONE);
            return new Stored<>(
                    Integer.toString(vm.id()),
                    inputs,
                    SecretsByGuest.of(operation.connection()).markAdopted(VmOutputs.of(inputs, vm, memory, addresses)));
        });
    }

    private static Props<VmArgs> refreshedInputs(Props<VmArgs> inputs, LiveVm vm, VmMemory memory) {
        // Turning that off in state would change the seed, though only the agent's channel has drifted.
        Declared declared = VmSettings.declared(inputs);
        declared.values()
                .values()
                .removeIf(wanted -> wanted.setting().path().last().equals("installGuestAgent"));
        return LiveInputs.refreshed(inputs, declared, vm, new VmConfig(memory.baseline()));
    }

    /** A seed is left out, and stays as it is undeclared. */
    static Props<VmArgs> importedInputs(LiveVm vm) {
        VmConfig config = Baselines.of(vm.config());
        Props<VmArgs> read = new Props<>(VmArgs.class, config.readBack(Declared.NOTHING), Set.of());
        // An order that names the seed, or a device that is gone, would tie the program to what it does not declare.
        boolean complete = config.bootOrder().stream().allMatch(config::has);
        return LiveInputs.imported(complete ? read : read.with(PropertyPath.of("bootOrder"), null), vm, VmCheck::check);
    }
}
