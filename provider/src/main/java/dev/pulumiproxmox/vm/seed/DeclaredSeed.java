package dev.pulumiproxmox.vm.seed;

import dev.pulumiproxmox.cloudinit.Seed;
import dev.pulumiproxmox.guest.plan.DefaultStorage;
import dev.pulumiproxmox.guest.plan.StorageFacts;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.Checksum;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.storage.FileNames;
import dev.pulumiproxmox.vm.args.CloudInit;
import dev.pulumiproxmox.vm.args.Delivery;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.plan.ClusterFacts;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Draft;
import dev.pulumiproxmox.vm.plan.SeedDrive;
import dev.pulumiproxmox.vm.state.EditMemory;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.step.UploadSeed;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The seed that a program asks for, with its delivery and storage decided. */
final class DeclaredSeed {
    private static final PropertyPath CLOUD_INIT = BuiltinSettings.CLOUD_INIT;
    private static final String UNKNOWN_HASH = "0".repeat(64);

    private final Draft draft;
    private final CloudInit cloudInit;
    private final List<SeedDrive> attached;
    private final Delivery delivery;
    private final SeedContent content;

    private DeclaredSeed(Draft draft, CloudInit cloudInit, List<SeedDrive> attached, Delivery delivery) {
        this.draft = draft;
        this.cloudInit = cloudInit;
        this.attached = List.copyOf(attached);
        this.delivery = delivery;
        this.content = SeedContent.of(draft, cloudInit, delivery != Delivery.BUILTIN && !isFile());
    }

    static DeclaredSeed of(Draft draft, CloudInit cloudInit, List<SeedDrive> attached) {
        return new DeclaredSeed(draft, cloudInit, attached, SeedDelivery.choose(draft, cloudInit, attached));
    }

    Delivery delivery() {
        return delivery;
    }

    CloudInit cloudInit() {
        return cloudInit;
    }

    SeedContent content() {
        return content;
    }

    boolean isFile() {
        return draft.desired().inputs().has(CLOUD_INIT.child("fileId"));
    }

    boolean awaitsMac() {
        return content.awaitsMac();
    }

    Optional<String> slot() {
        return Optional.ofNullable(cloudInit.slot()).map(slot -> slot.toLowerCase(Locale.ROOT));
    }

    boolean isMetBy(SeedDrive seed) {
        Drive drive = seed.drive();
        boolean placed = slot().map(seed.slot()::equals).orElse(true)
                && (cloudInit.storage() == null
                        || draft.desired().isFrozen(CLOUD_INIT.child("storage"))
                        || drive.storage().equals(Optional.of(cloudInit.storage())));
        if (isFile()) {
            return placed && drive.file().equals(cloudInit.fileId());
        }
        return placed
                && switch (delivery) {
                    case BUILTIN -> seed.kind() == SeedDrive.Kind.BUILTIN;
                    case DISK -> seed.kind() == SeedDrive.Kind.DISK && isDiskWith(drive, hash());
                    case CDROM -> isIsoWith(draft, drive, hash());
                };
    }

    /** Whether the VM has this content, by either delivery. */
    static boolean isAttached(Draft draft, Seed seed) {
        String hash = hash(draft, seed);
        return draft.live().config().drives().stream()
                .anyMatch(drive -> isDiskWith(drive, hash) || isIsoWith(draft, drive, hash));
    }

    private static boolean isDiskWith(Drive drive, String hash) {
        return serial(hash).equals(drive.options().get("serial"));
    }

    private static boolean isIsoWith(Draft draft, Drive drive, String hash) {
        return FileNames.parseSeed(drive.file())
                .filter(name ->
                        name.vmId() == draft.live().id() && name.contentHash().equals(FileNames.contentHash(hash)))
                .isPresent();
    }

    Optional<UploadSeed> upload() {
        if (isFile() || delivery == Delivery.BUILTIN) {
            return Optional.empty();
        }
        boolean iso = delivery == Delivery.CDROM;
        DesiredState.Identity resource = draft.desired().identity();
        String name =
                FileNames.seed(resource.name(), draft.live().id(), resource.fileOwner(), hash(), iso ? "iso" : "raw");
        String storage = iso ? storage("iso") : choose("import", CLOUD_INIT.child("delivery"));
        return Optional.of(
                new UploadSeed(draft.node(), VolumeId.file(storage, iso ? "iso" : "import", name), content.seed()));
    }

    String driveText() {
        if (isFile()) {
            return Objects.requireNonNullElse(cloudInit.fileId(), "none") + ",media=cdrom";
        }
        return switch (delivery) {
            case BUILTIN -> storage("images") + ":cloudinit,media=cdrom";
            case CDROM -> upload().orElseThrow().file() + ",media=cdrom";
            case DISK -> importedDisk(storage("images"));
        };
    }

    private String importedDisk(String storage) {
        String format = diskFormat(draft, storage);
        return storage + ":0,import-from=" + upload().orElseThrow().file() + (format == null ? "" : ",format=" + format)
                + ",serial=" + serial(hash());
    }

    /**
     * If one disk cannot be snapshotted, the whole VM cannot. Directory storages need qcow2 for snapshots. So does
     * thick LVM, where the VM's other disks show whether the storage allows it. Null leaves the format to the storage.
     */
    static @Nullable String diskFormat(Draft draft, String storage) {
        boolean holdsFiles = draft.facts()
                .storage(draft.node(), storage)
                .filter(found -> found.type().matches("dir|nfs|cifs|glusterfs"))
                .isPresent();
        boolean besideQcow2 = draft.config().drives().stream()
                .filter(drive -> drive.storage().equals(Optional.of(storage)))
                .anyMatch(drive -> drive.file().endsWith(".qcow2")
                        || "qcow2".equals(drive.options().get("format")));
        return holdsFiles || besideQcow2 ? "qcow2" : null;
    }

    SeedMemory memory(String slot) {
        Seed seed = content.seed();
        String fingerprint = seed != null ? seed.fingerprint() : Objects.requireNonNullElse(cloudInit.fileId(), "");
        return new SeedMemory(
                slot,
                delivery,
                fingerprint,
                seed == null ? "" : seed.instanceId(),
                content.hostname(),
                content.nodeDns(),
                false,
                edits(),
                null);
    }

    /** While a part of the content is unknown, the memory of the last run is kept. */
    private @Nullable EditMemory edits() {
        SeedMemory last = draft.desired().memory().seed();
        SeedEdit edit = content.edit();
        if (edit != null) {
            return edit.after();
        }
        String fileId = cloudInit.fileId();
        return fileId != null
                ? SeedEdit.ofFile(draft, fileId, SeedPlanner.mayHaveBooted(draft.desired()))
                : last == null ? null : last.edits();
    }

    private String hash() {
        Seed seed = content.seed();
        return seed == null ? UNKNOWN_HASH : hash(draft, seed);
    }

    /** It includes the VM's UUID, so that a clone does not mistake its source's seed for its own. */
    private static String hash(Draft draft, Seed seed) {
        return Checksum.sha256((draft.config().uuid() + seed.contentHash()).getBytes(StandardCharsets.UTF_8))
                .hex();
    }

    private static String serial(String hash) {
        return Drive.SEED_SERIAL_PREFIX + hash.substring(0, 10);
    }

    private String storage(String contentType) {
        if (draft.desired().inputs().has(CLOUD_INIT.child("storage"))) {
            return Objects.requireNonNullElse(cloudInit.storage(), StorageFacts.UNKNOWN_STORAGE);
        }
        // A seed stays on its storage, even if this run has already detached the old one.
        return Stream.concat(
                        attached.stream(),
                        SeedDrive.in(new VmConfig(draft.desired().memory().config()), null, Set.of()).stream())
                .filter(seed -> !draft.desired().stage().isCreate() && seed.kind() != SeedDrive.Kind.FILE)
                .flatMap(seed -> seed.drive().volume().stream())
                .filter(volume -> volume.content().equals(contentType)
                        && draft.facts().storage(draft.node(), volume.storage()).isPresent())
                .map(VolumeId::storage)
                .findFirst()
                .orElseGet(() -> choose(contentType, CLOUD_INIT.child("storage")));
    }

    private String choose(String contentType, PropertyPath why) {
        ClusterFacts facts = draft.facts();
        if (contentType.equals("images")) {
            // On the storage of the VM's other disks, it is migrated, replicated and snapshotted exactly as they are.
            return DefaultStorage.choose(draft, why, "raw");
        }
        Optional<Listed.Storage> best = facts.taking(draft.node(), contentType)
                .min(Comparator.comparing(
                                (Listed.Storage storage) -> !facts.uploadable().contains(storage.name()))
                        .thenComparing(storage -> !storage.shared()));
        if (best.isEmpty() && facts.isKnown()) {
            draft.refuse(
                    why,
                    "node " + draft.node() + " has no storage for " + contentType
                            + " content that this login can see, and the seed is uploaded as such",
                    "Allow that content on a storage and grant Datastore.Audit and Datastore.AllocateTemplate on it, or use delivery: builtin");
        }
        return best.map(Listed.Storage::name).orElse(StorageFacts.UNKNOWN_STORAGE);
    }
}
