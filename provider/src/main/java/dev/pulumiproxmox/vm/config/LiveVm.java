package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.guest.config.GuestReading;
import dev.pulumiproxmox.guest.config.LiveGuest;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A VM as it was last read. */
public record LiveVm(int id, String node, boolean running, VmConfig config, VmConfig current, String digest)
        implements LiveGuest<LiveVm> {
    /** A VM that is planned for, or remembered, and has no pending changes. */
    public static LiveVm stopped(int id, String node, VmConfig config) {
        return new LiveVm(id, node, false, config, config, "");
    }

    /** A VM as Proxmox has just shown it. */
    public static LiveVm of(GuestReading read) {
        return new LiveVm(
                read.id(),
                read.node(),
                false,
                new VmConfig(read.config(), read.listedOwners()).withMarkerLifted(),
                new VmConfig(read.current(), read.listedOwners()).withMarkerLifted(),
                read.digest());
    }

    @Override
    public LiveVm copy(String onNode, boolean runs, String newDigest) {
        return new LiveVm(id, onNode, runs, config, current, newDigest);
    }

    @Override
    public LiveVm with(String key, @Nullable String text) {
        return new LiveVm(id, node, running, config.with(key, text), current.with(key, text), digest);
    }

    @Override
    public boolean isSameAs(LiveVm earlier) {
        return earlier.config.uuid().isEmpty() || config.isMachine(earlier.config.uuid());
    }

    @Override
    public List<String> survivingDestroy() {
        Stream<String> disks = current.drives().stream()
                .filter(drive -> !drive.isCdrom() && !drive.isReadOnly())
                .filter(drive -> !drive.isOwnedBy(id) && !drive.file().equals("none"))
                .map(Drive::file);
        Stream<String> devices = current.keys().stream()
                .filter(key -> !Slots.isDrive(key))
                .filter(key -> Slots.isNumbered(key, "virtiofs")
                        || !HostDevices.claimedBy(current.only(key::equals)).isEmpty());
        return Stream.concat(disks, devices).toList();
    }
}
