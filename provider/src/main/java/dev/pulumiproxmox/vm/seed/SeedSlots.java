package dev.pulumiproxmox.vm.seed;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.vm.args.Delivery;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.plan.Draft;
import dev.pulumiproxmox.vm.plan.SeedDrive;
import dev.pulumiproxmox.vm.state.SeedMemory;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses where a seed is attached. */
final class SeedSlots {
    private static final PropertyPath SLOT = BuiltinSettings.CLOUD_INIT.child("slot");

    private SeedSlots() {}

    static String choose(Draft draft, DeclaredSeed wanted, List<SeedDrive> attached) {
        Predicate<String> usable = slot -> isUsable(draft, slot, wanted, attached);
        String declared = wanted.slot().orElse(null);
        if (declared != null) {
            if (!usable.test(declared)) {
                boolean seedThere =
                        attached.stream().anyMatch(seed -> seed.slot().equals(declared));
                draft.refuse(
                        SLOT,
                        seedThere || !draft.config().has(declared)
                                ? "the running VM cannot let go of what is in " + declared
                                : declared + " is taken by " + draft.config().get(declared, "file", ""),
                        "Choose a free slot, or leave it out to have one chosen");
            } else if (declared.startsWith("virtio") && wanted.delivery() != Delivery.DISK) {
                draft.refuse(
                        SLOT, "a virtio slot cannot hold a CD-ROM", "Use a scsi, ide or sata slot, or delivery: disk");
            }
            return declared;
        }
        SeedMemory last = draft.desired().memory().seed();
        Stream<String> same = last != null && (last.delivery() == Delivery.DISK) == (wanted.delivery() == Delivery.DISK)
                ? Stream.of(last.slot())
                : Stream.empty();
        Stream<String> present = attached.stream()
                .filter(seed -> seed.kind() != SeedDrive.Kind.BUILTIN
                        && seed.drive().isCdrom() == (wanted.delivery() != Delivery.DISK))
                .map(SeedDrive::slot)
                .filter(slot -> isVisible(draft.config(), slot));
        return Stream.of(same, present, candidates(draft.config(), wanted.delivery()))
                .flatMap(slots -> slots)
                .filter(usable)
                // A disk that is written over one whose removal is pending would be pending too, and the old one would
                // become an unused disk.
                .filter(slot -> wanted.delivery() != Delivery.DISK || !awaitsRemoval(draft, slot))
                .findFirst()
                .orElseGet(() -> {
                    draft.refuse(SLOT, "the VM has no free slot for the seed", "Free one with removeDevices");
                    return "ide0";
                });
    }

    /** Starts at the highest slot, because programs and CSI drivers fill slots from the lowest. */
    private static Stream<String> candidates(VmConfig config, Delivery delivery) {
        // Windows has no built-in driver for the controller, and only a disk on it shows that one was installed.
        boolean hasDriver =
                !config.isWindows() || config.keys().stream().anyMatch(key -> Slots.isNumbered(key, "scsi"));
        Stream<String> scsi = hasVirtioScsi(config) && hasDriver ? descending("scsi", 30) : Stream.empty();
        if (delivery == Delivery.DISK) {
            // Linux names SCSI, SATA and IDE disks in the order in which they answer, so a seed among them could become
            // sda. It names virtio disks in slot order, so a seed in the last slot never takes another's name.
            Stream<String> virtio = descending("virtio", 15);
            return config.isWindows() || hasOnlyVirtioDisks(config)
                    ? Stream.concat(scsi, virtio)
                    : Stream.concat(virtio, scsi);
        }
        Stream<String> ide = isPc(config) ? descending("ide", 3) : Stream.of("ide2", "ide0");
        return Stream.of(scsi, ide, descending("sata", 5)).flatMap(slots -> slots);
    }

    private static boolean hasOnlyVirtioDisks(VmConfig config) {
        return config.drives().stream()
                .filter(drive -> Slots.isOnBus(drive.slot()) && !drive.isCdrom() && !drive.isSeedDisk())
                .map(drive -> Slots.family(drive.slot()))
                .collect(Collectors.toSet())
                .equals(Set.of("virtio"));
    }

    /** Whether a drive was deleted from the slot and is still in the running VM, as when the guest refused the unplug. */
    private static boolean awaitsRemoval(Draft draft, String slot) {
        return draft.isHot()
                && draft.live().current().has(slot)
                && !draft.live().config().has(slot);
    }

    private static boolean isUsable(Draft draft, String slot, DeclaredSeed wanted, List<SeedDrive> attached) {
        SeedDrive seed = attached.stream()
                .filter(other -> other.slot().equals(slot))
                .findFirst()
                .orElse(null);
        if (draft.desired().removals().contains(slot)
                || (seed == null && draft.config().has(slot))) {
            return false;
        }
        // A CD-ROM's medium can be swapped at once. Any other change needs the running VM to release the slot.
        boolean swaps = wanted.delivery() != Delivery.DISK
                && draft.live().current().drive(slot).filter(Drive::isCdrom).isPresent();
        return swaps || !draft.lingers(slot);
    }

    /**
     * Cloud kernels have drivers for virtio and for the old IDE controller. Not all have one for AHCI, and none has one
     * for LSI.
     */
    static boolean isVisible(VmConfig config, String slot) {
        return switch (Slots.family(slot)) {
            case "virtio" -> true;
            case "scsi" -> hasVirtioScsi(config);
            case "ide" -> isPc(config);
            default -> false;
        };
    }

    private static boolean hasVirtioScsi(VmConfig config) {
        return config.values().getOrDefault("scsihw", "").startsWith("virtio-scsi");
    }

    private static boolean isPc(VmConfig config) {
        String machine = config.get("machine", "type", "pc");
        return machine.startsWith("pc") && !machine.contains("q35");
    }

    private static Stream<String> descending(String bus, int highest) {
        return IntStream.rangeClosed(0, highest).mapToObj(step -> bus + (highest - step));
    }
}
