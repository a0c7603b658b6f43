package dev.pulumiproxmox.vm.seed;

import dev.pulumiproxmox.cloudinit.SeedReader;
import dev.pulumiproxmox.guest.plan.DefaultStorage;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.vm.args.CloudInit;
import dev.pulumiproxmox.vm.args.Delivery;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.plan.ClusterFacts;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Draft;
import dev.pulumiproxmox.vm.plan.SeedDrive;
import dev.pulumiproxmox.vm.state.SeedMemory;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Chooses how a seed reaches its guest when the program does not say. */
final class SeedDelivery {
    private static final PropertyPath CLOUD_INIT = BuiltinSettings.CLOUD_INIT;

    private SeedDelivery() {}

    static Delivery choose(Draft draft, CloudInit cloudInit, List<SeedDrive> attached) {
        String slot = cloudInit.slot();
        if (cloudInit.delivery() != null) {
            return cloudInit.delivery();
        } else if (draft.desired().inputs().has(CLOUD_INIT.child("fileId"))) {
            return Delivery.CDROM;
        } else if (cloudInit.storage() != null) {
            return forStorage(draft, cloudInit.storage(), attached);
        } else if (slot != null && slot.toLowerCase(Locale.ROOT).startsWith("virtio")) {
            return Delivery.DISK;
        }
        return present(draft, attached).orElseGet(() -> forFirstSeed(draft, cloudInit));
    }

    private static Delivery forStorage(Draft draft, String storage, List<SeedDrive> attached) {
        // Offline, only the last run knows whether the storage takes ISOs.
        boolean wasChosen = !draft.desired().previous().has(CLOUD_INIT.child("delivery"));
        boolean diskIsThere = attached.stream()
                .anyMatch(seed -> seed.kind() == SeedDrive.Kind.DISK
                        && seed.drive().storage().equals(Optional.of(storage)));
        boolean takesNoIsos = draft.facts()
                .storage(draft.node(), storage)
                .filter(found -> !found.takes("iso"))
                .isPresent();
        return (wasChosen && diskIsThere) || takesNoIsos ? Delivery.DISK : Delivery.CDROM;
    }

    /** A VM keeps the kind of seed that it has, even if a new VM would get another kind. */
    private static Optional<Delivery> present(Draft draft, List<SeedDrive> attached) {
        DesiredState desired = draft.desired();
        SeedMemory last = desired.memory().seed();
        if (last != null && !last.instanceId().isEmpty()) {
            return Optional.of(last.delivery());
        }
        // A clone starts with its source's seed, which says nothing about its own.
        return attached.stream()
                .filter(seed -> !desired.stage().isCreate())
                .flatMap(seed -> switch (seed.kind()) {
                    case ISO -> Stream.of(Delivery.CDROM);
                    case DISK -> Stream.of(Delivery.DISK);
                    case BUILTIN, FILE -> Stream.<Delivery>empty();
                })
                .findFirst();
    }

    /**
     * A disk is migrated and backed up with the VM. But readers other than cloud-init expect a CD-ROM, and their
     * installers may choose any disk to install on.
     */
    private static Delivery forFirstSeed(Draft draft, CloudInit cloudInit) {
        SeedReader reader =
                SeedReader.of(cloudInit.content().userData(), draft.config().isWindows());
        return cloudInit.slot() == null && reader == SeedReader.CLOUD_INIT && canImport(draft)
                ? Delivery.DISK
                : Delivery.CDROM;
    }

    private static boolean canImport(Draft draft) {
        ClusterFacts facts = draft.facts();
        return !facts.isKnown()
                || (facts.taking(draft.node(), "import")
                                .anyMatch(storage -> facts.uploadable().contains(storage.name()))
                        && facts.taking(draft.node(), "images").findAny().isPresent()
                        && facts.importable()
                                .contains(DefaultStorage.choose(draft, CLOUD_INIT.child("storage"), "raw")));
    }
}
