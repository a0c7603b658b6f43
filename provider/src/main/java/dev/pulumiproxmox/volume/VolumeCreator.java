package dev.pulumiproxmox.volume;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.Backoff;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.Holders;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Retry;
import dev.pulumiproxmox.pve.VolumeId;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Allocates a volume, or finds the one that an earlier run allocated and could not save. */
record VolumeCreator(VolumeApi api, Gate gate, VolumeArgs args) {
    private static final PropertyPath STORAGE = PropertyPath.of("storage");

    /** The storage as seen by each node that may get the volume, best first. It reports every obstacle at once. */
    List<Listed.Storage> candidates() {
        Preflight checks = api.checks();
        String name = Objects.requireNonNull(args.storage());
        String node = args.node();
        List<Listed.Storage> candidates = api.everywhere(name).stream()
                .filter(storage -> storage.takes("images") && (node == null || node.equals(storage.node())))
                .sorted(Comparator.comparingLong(storage -> storage.shared() ? 0 : -storage.freeBytes()))
                .toList();
        checks.need("/storage/" + name, "Datastore.AllocateSpace");
        api.needToSee(name, args.owner());
        if (candidates.isEmpty()) {
            explainAbsence(name, node);
        } else {
            checkStorage(candidates.get(0));
        }
        if (checks.memory().willCreateVm(args.owner()) || !checks.cluster().isIdFree(checks.context(), args.owner())) {
            checks.problems()
                    .error(
                            PropertyPath.of("ownerId"),
                            "guest " + args.owner() + " would free the volume when it is destroyed",
                            "Choose an id that no guest has, or leave it out");
        }
        checks.report(gate.call());
        if (candidates.isEmpty())
            throw new UserError(STORAGE, "no node that is online offers storage " + name + " for disks", "");
        return candidates.get(0).shared() ? candidates.subList(0, 1) : candidates;
    }

    private void explainAbsence(String name, @Nullable String node) {
        Preflight checks = api.checks();
        Stream.ofNullable(node)
                .findFirst()
                .or(() -> checks.cluster().nodes().get(checks.context()).values().stream()
                        .filter(Listed.Node::online)
                        .map(Listed.Node::name)
                        .findFirst())
                .filter(asked -> checks.node(PropertyPath.of("node"), asked))
                .ifPresent(asked -> checks.storage(STORAGE, asked, name, "images"));
    }

    private void checkStorage(Listed.Storage storage) {
        Preflight checks = api.checks();
        if (!storage.traits().allocates()) {
            checks.problems()
                    .error(
                            STORAGE,
                            "a storage of type " + storage.type() + " cannot allocate disks",
                            "Attach one of its LUNs to the VM by its id, as disks.SLOT.volume");
        } else if (!storage.traits().formats().contains(format())) {
            checks.problems()
                    .error(
                            PropertyPath.of("format"),
                            "a storage of type " + storage.type() + " has no " + format() + " disks",
                            "Remove format");
        } else if (!checks.permissions().has("/storage/" + storage.name(), "Datastore.Allocate")) {
            gate.call()
                    .warn("The " + checks.permissions().holder() + " lacks Datastore.Allocate on /storage/"
                            + storage.name() + ", so it will not be able to delete this volume.");
        }
    }

    /**
     * A volume's name, and the volume if an earlier run has allocated it.
     *
     * @param storage where it is, or will be
     */
    record Choice(Listed.Storage storage, String name, VolumeId id, @Nullable VolumeState leftover) {}

    /** If another resource has a volume with our name, that resource was renamed, and we take the next name. */
    Choice choose(List<Listed.Storage> candidates, String identity) {
        List<VolumeState> existing = candidates.stream()
                .flatMap(storage -> api.list(storage, args.owner()).stream())
                .toList();
        for (int serial = 0; ; serial++) {
            String name =
                    VolumeNames.of(gate.call().name(), identity, serial, args.owner(), candidates.get(0), format());
            VolumeId id = VolumeNames.id(candidates.get(0), args.owner(), name);
            VolumeState found = existing.stream()
                    .filter(volume -> volume.id().equals(id))
                    .findFirst()
                    .orElse(null);
            if (found == null) {
                return new Choice(candidates.get(0), name, id, null);
            } else if (!gate.isKept(Volume.objectName(found))) {
                requireUnheld(found);
                return new Choice(candidates.get(0), name, id, found);
            }
        }
    }

    /** A volume that a guest holds was saved once, so no killed run left it. A blank one would take its place in the guest. */
    private void requireUnheld(VolumeState found) {
        List<Holders.Hold> holds = gate.holdersOf(found.node(), found.id());
        if (!holds.isEmpty()) {
            throw new UserError(
                    ("%s was made under this resource's name, and is held by %s. A Volume is not replaced, since its data would be lost. "
                                    + "For a blank one, give the resource a new name. If state has lost this one, import it.")
                            .formatted(found.volumeId(), Gate.describe(holds)));
        }
    }

    VolumeState create() {
        List<Listed.Storage> candidates = candidates();
        String identity = gate.call().identity().orElseThrow();
        Retry retry = Retry.upTo(3, Backoff.POLLING, gate.context());
        while (true) {
            Choice choice = choose(candidates, identity);
            if (choice.leftover() != null) {
                gate.call().info("Resuming " + choice.id() + ", which was allocated earlier.");
                return choice.leftover();
            }
            try {
                DiskSize size = args.diskSize().orElseThrow();
                String id = api.allocate(choice.storage(), choice.name(), args.owner(), size, format());
                return new VolumeState(
                        id,
                        choice.storage().node(),
                        choice.storage().name(),
                        size.toString(),
                        format(),
                        args.owner(),
                        choice.storage().shared(),
                        false);
            } catch (PveException failure) {
                if (retry.isLast()
                        || !(failure instanceof PveException.OutcomeUnknown || failure.says("already exists")))
                    throw failure;
                retry.pause("Proxmox to allocate " + choice.id());
            }
        }
    }

    private String format() {
        return Objects.requireNonNullElse(args.format(), "raw");
    }
}
