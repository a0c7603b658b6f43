package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.guest.config.Marker;
import dev.pulumiproxmox.guest.state.Unfinished;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.plan.SeedDrive;
import dev.pulumiproxmox.vm.state.VmState;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the traces of an update that was killed, in a VM that a refresh has read. */
public record InterruptedRuns(VmOperation operation, VmState state) {
    /**
     * What a refresh must leave for the next update. A run that was killed leaves no mark in state, and the refresh is
     * about to forget the old seed, whose file may still be there, or to take a reboot or a conversion for done.
     */
    public @Nullable Unfinished unfinishedAfterSeeing(LiveVm vm) {
        LiveVm before = state.recall();

        boolean interrupted = !builtSeeds(before).equals(builtSeeds(vm))
                || vm.config().hasMarker(Marker::showsReboot)
                || mayBeHalfConverted(before, vm);
        return state.memory().unfinished() == null && (interrupted || hasLeftSeedBehind(before, vm))
                ? new Unfinished(false, List.of(), List.of(), false, null)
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
