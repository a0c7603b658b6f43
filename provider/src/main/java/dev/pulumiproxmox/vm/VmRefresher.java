package dev.pulumiproxmox.vm;

import dev.pulumiproxmox.protocol.Stored;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.vm.agent.GuestAddresses;
import dev.pulumiproxmox.vm.apply.ClusterFactsReader;
import dev.pulumiproxmox.vm.apply.GuestEdits;
import dev.pulumiproxmox.vm.apply.OwnVm;
import dev.pulumiproxmox.vm.apply.SeedFiles;
import dev.pulumiproxmox.vm.apply.VmOperation;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.output.LiveInputs;
import dev.pulumiproxmox.vm.output.SecretPaths;
import dev.pulumiproxmox.vm.output.SecretsByVm;
import dev.pulumiproxmox.vm.output.VmOutputs;
import dev.pulumiproxmox.vm.plan.Baselines;
import dev.pulumiproxmox.vm.plan.DiskTracker;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.state.VmMemory;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a VM into state, for a refresh or an import. It writes nothing to Proxmox. */
record VmRefresher(VmOperation operation) {
    private static final Pattern IMPORT_ID = Pattern.compile("(?i)/?(?:[a-z0-9-]+/)?(?:qemu/)?([1-9][0-9]{2,8})/?");

    Optional<Stored<VmArgs, VmState>> refresh(Stored<VmArgs, VmState> stored) {
        VmState state = stored.outputs().value();

        OwnVm own = new OwnVm(operation, state);
        Optional<LiveVm> found = own.find();
        if (found.isEmpty()) {
            new SeedFiles(operation.gate(), state.memory(), state.vmId()).warnOfLeftovers();
        }
        return found.map(operation.reader()::withListedPower).map(vm -> {
            VmMemory memory =
                    state.memory().withDisks(DiskTracker.since(stored, vm)).seeing(vm);
            SeedMemory last = GuestEdits.noticeSwap(state.memory(), vm);
            SeedMemory seed = last == null
                    ? null
                    : last.withLost(ClusterFactsReader.hasLostSeed(operation.cluster(), operation.context(), vm));
            GuestEdits.Seen seen =
                    new GuestEdits(operation, vm, stored.inputs().value()).read(seed, state.reportedAddresses());
            Props<VmState> outputs = VmOutputs.of(
                    stored.inputs(),
                    vm,
                    memory.with(memory.sources(), seen.seed(), own.unfinishedAfterSeeing(vm)),
                    seen.addresses());
            return new Stored<>(
                    stored.id(),
                    // What a failed create has not set yet is no drift.
                    memory.isBeingCreated()
                            ? stored.inputs()
                            : LiveInputs.refreshed(stored.inputs(), vm, new VmConfig(memory.baseline())),
                    SecretPaths.of(stored, vm, outputs).markSeen(outputs, stored.inputs(), stored.outputs()));
        });
    }

    Optional<Stored<VmArgs, VmState>> adopt(String id) {
        Matcher parts = IMPORT_ID.matcher(id.strip());
        if (!parts.matches()) {
            throw new UserError(
                    "\"" + id + "\" is not the id of a VM. Give one such as 100, pve1/100 or pve1/qemu/100.");
        }

        return operation
                .reader()
                .find(Integer.parseInt(parts.group(1)))
                .map(operation.reader()::withListedPower)
                .map(vm -> {
                    Props<VmArgs> inputs = LiveInputs.imported(vm);
                    VmMemory memory = VmMemory.meeting(Baselines.of(vm.config()), Map.of())
                            .seeing(vm);
                    GuestAddresses addresses =
                            operation.agent(vm).readAddresses(null).orElse(GuestAddresses.NONE);
                    return new Stored<>(
                            Integer.toString(vm.id()),
                            inputs,
                            SecretsByVm.of(operation.connection())
                                    .known(vm.id())
                                    .markApplied(
                                            VmOutputs.of(inputs, vm, memory, addresses),
                                            new Props<>(VmArgs.class, Value.Fields.EMPTY, Set.of())));
                });
    }
}
