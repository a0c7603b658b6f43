package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.storage.FileNames;
import dev.pulumiproxmox.vm.args.CloudInit;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.state.SeedMemory;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A drive that a guest would take for its cloud-init seed. */
public record SeedDrive(Drive drive, Kind kind) {

    public enum Kind {
        BUILTIN,
        /** An ISO that we built for one VM. */
        ISO,
        /** The same, imported as a disk. */
        DISK,
        /** A {@code CloudInitDisk}, or whatever else stands in the slot where we last put a seed. */
        FILE
    }

    /** The seeds that their file name or serial number identifies. */
    public static Optional<SeedDrive> recognise(Drive drive) {
        Kind kind = drive.isBuiltinSeed()
                ? Kind.BUILTIN
                : drive.isSeedDisk()
                        ? Kind.DISK
                        : FileNames.parseSeed(drive.file()).isPresent()
                                ? Kind.ISO
                                : FileNames.isCloudInitDisk(drive.file()) ? Kind.FILE : null;
        return Optional.ofNullable(kind).map(found -> new SeedDrive(drive, found));
    }

    /** The seeds of a configuration. A {@code CloudInitDisk} that the program has put under {@code cdroms} is a CD-ROM. */
    public static List<SeedDrive> in(VmConfig config, @Nullable SeedMemory last, Set<String> declaredSlots) {
        String ourSlot = last == null ? "" : last.slot();
        return config.drives().stream()
                .flatMap(drive -> recognise(drive)
                        .or(() -> Optional.of(new SeedDrive(drive, Kind.FILE))
                                .filter(seed -> drive.isCdrom() && drive.slot().equals(ourSlot)))
                        .stream())
                .filter(seed -> seed.kind != Kind.FILE || !declaredSlots.contains(seed.drive.slot()))
                .toList();
    }

    /** The seeds that a plan starts from. Every part of the planner takes them from {@link Draft#seeds}. */
    static List<SeedDrive> on(DesiredState desired, LiveVm live) {
        Set<String> declared = new HashSet<>(desired.declared().devices().keySet());
        declared.addAll(desired.owned().devices().keySet());
        declared.removeIf(slot -> isOwnFileIn(slot, desired, live));
        List<SeedDrive> seeds =
                new ArrayList<>(in(live.config(), desired.memory().seed(), declared));
        // A program's own ISO is a seed wherever it is attached, also before state can tell the slot.
        Set<String> files = Stream.of(desired.args(), desired.previous().value())
                .flatMap(args -> Stream.ofNullable(args.cloudInit()))
                .flatMap(cloudInit -> Stream.ofNullable(cloudInit.fileId()))
                .collect(Collectors.toSet());
        live.config().drives().stream()
                .filter(drive -> files.contains(drive.file())
                        || (drive.file().equals("none")
                                && desired.untouched().seedSlots().contains(drive.slot())))
                .filter(drive -> !declared.contains(drive.slot()))
                .filter(drive -> seeds.stream().noneMatch(seed -> seed.drive.equals(drive)))
                .toList()
                .forEach(drive -> seeds.add(new SeedDrive(drive, Kind.FILE)));
        return List.copyOf(seeds);
    }

    /** Whether a slot that the program no longer declares a CD-ROM in holds its {@code cloudInit.fileId}. */
    static boolean isOwnFileIn(String slot, DesiredState desired, LiveVm live) {
        CloudInit cloudInit = desired.args().cloudInit();
        return cloudInit != null
                && !desired.declared().devices().containsKey(slot)
                && live.config()
                        .drive(slot)
                        .filter(drive -> drive.file().equals(cloudInit.fileId()))
                        .isPresent();
    }

    public String slot() {
        return drive.slot();
    }
}
