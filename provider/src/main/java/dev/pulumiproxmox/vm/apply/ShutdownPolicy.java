package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.vm.args.Startup;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.HostDevices;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How long a guest gets to shut down, and whether it may then be cut off.
 *
 * @param downDelay the declared one, which a stop in the same run precedes on the VM
 * @param destroyDefault the time of a guest that has no down delay, and whose disks are all about to be freed
 */
record ShutdownPolicy(@Nullable Integer forceStopAfter, @Nullable Integer downDelay, Duration destroyDefault) {
    /** What a node gives a guest when the node itself shuts down. */
    private static final Duration DEFAULT = Duration.ofMinutes(3);

    private static final long DESTROY_SECONDS = 60;

    static ShutdownPolicy of(VmArgs args, Call call) {
        long halfOfLimit = call.timeout().map(limit -> limit.toSeconds() / 2).orElse(DESTROY_SECONDS);
        return new ShutdownPolicy(
                args.forceStopAfter(),
                Optional.ofNullable(args.startup())
                        .map(Startup::downDelaySeconds)
                        .orElse(null),
                Duration.ofSeconds(Math.max(1, Math.min(DESTROY_SECONDS, halfOfLimit))));
    }

    boolean mayForce() {
        return forceStopAfter != null;
    }

    boolean forcesAtOnce() {
        return forceStopAfter != null && forceStopAfter == 0;
    }

    Duration time(LiveVm vm) {
        return ownTime(vm).orElse(DEFAULT);
    }

    Duration timeBeforeDestroy(LiveVm vm) {
        return ownTime(vm).orElse(destroyDefault);
    }

    /** Proxmox takes a down delay of 0 for none. */
    private Optional<Duration> ownTime(LiveVm vm) {
        long down = downDelay != null ? downDelay : Long.parseLong(vm.config().get("startup", "down", "0"));
        if (forceStopAfter != null) {
            return Optional.of(Duration.ofSeconds(forceStopAfter));
        }
        return down > 0 ? Optional.of(Duration.ofSeconds(down)) : Optional.empty();
    }

    /** What the guest may be writing to that destroying the VM does not free. */
    static List<String> survivingDestroy(LiveVm vm) {
        VmConfig config = vm.current();
        Stream<String> disks = config.drives().stream()
                .filter(drive -> !drive.isCdrom() && !drive.isReadOnly())
                .filter(drive -> !drive.isOwnedBy(vm.id()) && !drive.file().equals("none"))
                .map(Drive::file);
        Stream<String> devices = config.keys().stream()
                .filter(key -> !Slots.isDrive(key))
                .filter(key -> Slots.isNumbered(key, "virtiofs")
                        || !HostDevices.claimedBy(config.only(key::equals)).isEmpty());
        return Stream.concat(disks, devices).toList();
    }
}
