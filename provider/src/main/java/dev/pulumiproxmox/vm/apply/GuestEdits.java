package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.cloudinit.EditScript;
import dev.pulumiproxmox.cloudinit.GuestSettings;
import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.storage.FileNames;
import dev.pulumiproxmox.vm.agent.GuestAgent;
import dev.pulumiproxmox.vm.agent.SeedAddresses;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.state.EditMemory;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.state.VmMemory;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends a new login to a running guest, and finds out which edits of its seed a guest has applied. */
public record GuestEdits(VmOperation operation, LiveVm vm, GuestAddresses declared) {
    /** A seed's memory after a read of the VM, with the addresses that its agent reports or last reported. */
    public record Seen(@Nullable SeedMemory seed, GuestAddresses addresses) {}

    public GuestEdits(VmOperation operation, LiveVm vm, VmArgs args) {
        this(operation, vm, SeedAddresses.of(args));
    }

    /** Warns with the reason if the guest does not apply it. The seed then applies it at the next boot. */
    public static boolean sendLogin(GuestAgent agent, String script) {
        Optional<String> failure =
                agent.runScript("change the login in VM " + agent.vm().id(), script);
        failure.ifPresent(cause -> agent.context()
                .warn(
                        "cloudInit: the new keys or password wait for a reboot of VM %d, since its guest agent could not apply them: %s"
                                .formatted(agent.vm().id(), cause)));
        return failure.isEmpty();
    }

    /** The seed's memory, given that a killed run or a rollback may have put another seed of ours in the VM. */
    public static @Nullable SeedMemory noticeSwap(VmMemory memory, LiveVm vm) {
        SeedMemory seed = memory.seed();
        if (seed == null
                || seed.instanceId().isEmpty()
                || seedHashes(new VmConfig(memory.config())).containsAll(seedHashes(vm.config()))) {
            return seed;
        }
        EditMemory edits = seed.edits();
        GuestSettings first = edits == null ? null : edits.first();
        if (edits == null || first == null || !vm.config().has("parent")) {
            return seed.afterSwap();
        }
        // A rollback takes the guest's disks back too, so any edit may be undone, and the old seed will not redo it.
        return seed.afterSwap()
                .withEdits(edits.awaitingBoot(false, null)
                        .holding(first.digests(), edits.held().addresses()));
    }

    private static Set<String> seedHashes(VmConfig config) {
        return config.drives().stream()
                .flatMap(drive -> drive.isSeedDisk()
                        ? Stream.ofNullable(drive.options().get("serial"))
                        : FileNames.parseSeed(drive.file()).map(name -> name.contentHash()).stream())
                .collect(Collectors.toSet());
    }

    /** Asks the VM and its agent. {@code known} are the addresses that the agent last reported. */
    public Seen read(@Nullable SeedMemory seed, GuestAddresses known) {
        Optional<GuestAddresses> reported = agent().readAddresses(known.primary());
        EditMemory last = seed == null ? null : seed.edits();
        if (seed == null || last == null) {
            return new Seen(seed, reported.orElse(vm.running() ? known : GuestAddresses.NONE));
        }
        EditMemory now = observe(last, reported);
        boolean outdated = !vm.running() || (last.lacksNetworks() && !now.lacksNetworks());
        return new Seen(seed.withEdits(now), reported.orElse(outdated ? GuestAddresses.NONE : known));
    }

    /**
     * Records the VM's process, with which a later run detects a restart.
     *
     * @param verify whether the guest has booted in this run, and its agent answers
     */
    public @Nullable SeedMemory afterUpdate(@Nullable SeedMemory seed, boolean verify) {
        EditMemory edits = seed == null ? null : seed.edits();
        if (seed == null || edits == null || !vm.running()) {
            return seed;
        } else if (edits.held().awaitsBoot()) {
            return seed.withEdits(edits.awaitingBoot(true, process()));
        }
        EditMemory now = verify ? asRecorded(edits).orElse(edits) : edits;
        now.pendingPaths().stream()
                .filter(path -> !edits.pendingPaths().contains(path))
                .forEach(path -> operation
                        .context()
                        .warn(
                                "%s: VM %d has booted without this change. Either cloud-init is turned off there, or /var/log/cloud-init-output.log tells why."
                                        .formatted(path, vm.id())));
        return seed.withEdits(now);
    }

    private EditMemory observe(EditMemory last, Optional<GuestAddresses> reported) {
        if (!vm.running()) {
            return last.afterBoot(declared);
        }
        EditMemory now = last;
        if (last.held().awaitsBoot()) {
            String before = last.held().process();
            String process = process();
            // A migration brings a new process too, but on another node.
            boolean restarted = before != null && before.startsWith(vm.node() + "/") && !before.equals(process);
            now = restarted ? last.afterBoot(declared) : last.awaitingBoot(true, process);
        }
        if (reported.isEmpty()) {
            return now;
        }
        Optional<EditMemory> recorded = asRecorded(now);
        if (recorded.isPresent()) {
            return recorded.get();
        }
        return now.lacksNetworks() && showsDeclared(reported.get(), now.held().addresses())
                ? now.taking(List.of(GuestSettings.NETWORKS), now.wanted(), declared)
                : now;
    }

    /** Reads the guest's own record, which also shows a reboot from inside the guest and an edit that failed there. */
    private Optional<EditMemory> asRecorded(EditMemory memory) {
        GuestSettings first = memory.first();
        if (first == null) {
            return Optional.empty();
        }
        GuestAgent agent = agent();
        boolean finished = agent.hasCloudInitFinished();
        if (!finished && !agent.isCloudInitDisabled()) {
            return Optional.empty();
        }
        return agent.tryRead(EditScript.RECORD_FILE)
                .flatMap(record -> EditScript.appliedIn(record, vm.config().uuid()))
                .or(() -> finished ? Optional.empty() : Optional.of(first.digests()))
                .map(digests -> memory.holding(digests, declared));
    }

    private boolean showsDeclared(GuestAddresses reported, GuestAddresses former) {
        Set<String> gone = new HashSet<>(all(former));
        gone.removeAll(all(declared));
        return !all(declared).equals(all(former))
                && !all(reported).isEmpty()
                && all(reported).containsAll(all(declared))
                && Collections.disjoint(all(reported), gone);
    }

    private static Set<String> all(GuestAddresses addresses) {
        return Stream.of(addresses.ipv4(), addresses.ipv6())
                .flatMap(bySlot -> bySlot.values().stream())
                .flatMap(List::stream)
                .collect(Collectors.toSet());
    }

    private GuestAgent agent() {
        return operation.agent(vm);
    }

    private String process() {
        return vm.node() + "/" + operation.reader().power(vm).processId();
    }
}
