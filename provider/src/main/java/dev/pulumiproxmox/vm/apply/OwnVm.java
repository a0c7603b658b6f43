package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.guest.Marker;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.plan.SeedDrive;
import dev.pulumiproxmox.vm.state.VmMemory;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The VM that a resource's state describes, as opposed to whatever holds its id now. */
public record OwnVm(VmOperation operation, VmState state) {
    /** Shown as stopped; empty if it is gone, also if another guest has its id. */
    public Optional<LiveVm> find() {
        if (state.isKnownByMarker()) {
            // The run ended while Proxmox was making it. Until that is done it may show no marker, or not show at all.
            operation.reader().awaitOwnCreates();
        }
        return operation.reader().find(state.vmId()).filter(state::isMachine).map(vm -> operation
                .reader()
                .presumingPool(vm, state.memory().config().get(VmConfig.POOL)));
    }

    /** The VM with its power state. It fails if the VM is gone. */
    public LiveVm require() {
        LiveVm vm = find().orElse(null);
        if (vm == null) {
            throw new UserError((operation.cluster().isIdFree(operation.context(), state.vmId())
                                    ? "VM %d no longer exists."
                                    : "VM %d is not the machine that this resource made: its UUID differs, so it is left alone.")
                            .formatted(state.vmId())
                    + " Run `pulumi up --refresh` to create the resource anew.");
        }
        return operation.reader().withPower(vm);
    }

    /**
     * What a refresh must leave for the next update. A run that was killed leaves no mark in state, and the refresh is
     * about to forget the old seed, whose file may still be there, or to take a reboot or a conversion for done.
     */
    public VmMemory.@Nullable Unfinished unfinishedAfterSeeing(LiveVm vm) {
        LiveVm before = state.recall();

        boolean interrupted = !builtSeeds(before).equals(builtSeeds(vm))
                || vm.config().hasMarker(Marker::showsReboot)
                || mayBeHalfConverted(before, vm);
        return state.memory().unfinished() == null && (interrupted || hasLeftSeedBehind(before, vm))
                ? new VmMemory.Unfinished(false, List.of(), List.of(), false, null)
                : state.memory().unfinished();
    }

    private static boolean mayBeHalfConverted(LiveVm before, LiveVm vm) {
        return vm.config().isTemplate()
                && !before.config().isTemplate()
                && vm.config().drives().stream()
                        .filter(drive -> !drive.isCdrom())
                        .flatMap(drive -> drive.volume().stream())
                        .anyMatch(volume -> !volume.isBaseImage());
    }

    private boolean hasLeftSeedBehind(LiveVm before, LiveVm vm) {
        return !before.node().equals(vm.node())
                && seeds(before, SeedDrive.Kind.ISO)
                        .flatMap(drive -> drive.storage().stream())
                        .map(name -> operation
                                .cluster()
                                .storages(vm.node())
                                .get(operation.context())
                                .get(name))
                        .anyMatch(storage -> storage == null || !storage.shared());
    }

    private static Set<String> builtSeeds(LiveVm vm) {
        return Stream.concat(
                        seeds(vm, SeedDrive.Kind.ISO).map(Drive::file),
                        seeds(vm, SeedDrive.Kind.DISK)
                                .map(drive -> drive.options().getOrDefault("serial", "")))
                .collect(Collectors.toSet());
    }

    private static Stream<Drive> seeds(LiveVm vm, SeedDrive.Kind kind) {
        return vm.config().drives().stream().filter(drive -> SeedDrive.recognise(drive)
                .filter(seed -> seed.kind() == kind)
                .isPresent());
    }
}
