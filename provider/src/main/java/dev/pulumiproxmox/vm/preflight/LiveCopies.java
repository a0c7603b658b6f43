package dev.pulumiproxmox.vm.preflight;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.step.Move;
import dev.pulumiproxmox.vm.step.Stop;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Refuses the copies to another storage that Proxmox cannot make while the disk's VM runs. */
public record LiveCopies(Preflight preflight) {
    private static final Pattern OLD_MACHINE = Pattern.compile("pc-(?:[a-z0-9]+-)?\\d\\.\\d.*");

    public void checkMoves(DesiredState desired, LiveVm vm, Plan plan) {
        if (!vm.running() || plan.has(Stop.class)) return;
        String node = Objects.requireNonNullElse(desired.node(), vm.node());
        for (Move move : plan.steps(Move.class).toList()) {
            PropertyPath path = desired.declared().devices().getOrDefault(move.slot(), PropertyPath.of("cloneFrom"));
            vm.current()
                    .drive(move.slot())
                    .flatMap(drive -> obstacle(vm, drive, node, move.storage()))
                    .ifPresent(cause -> preflight
                            .problems()
                            .error(path.child("storage"), cause, "Set started to false for this run"));
        }
    }

    /** Checks a full clone of the source onto one storage. */
    public void checkClone(LiveVm source, String storage) {
        if (source.config().isTemplate()) return;
        source.current().drives().stream()
                .flatMap(drive -> obstacle(source, drive, source.node(), storage).stream())
                .findFirst()
                .filter(cause -> isRunning(source))
                .ifPresent(cause -> preflight
                        .problems()
                        .error(
                                PropertyPath.of("cloneFrom"),
                                cause,
                                "Stop VM " + source.id() + " for the clone, or clone a template"));
    }

    private Optional<String> obstacle(LiveVm vm, Drive drive, String node, String storage) {
        Map<String, Listed.Storage> storages =
                preflight.cluster().storages(node).get(preflight.context());
        Listed.Storage from = drive.storage().map(storages::get).orElse(null);
        Listed.Storage to = storages.get(storage);
        if (from == null
                || to == null
                || from.equals(to)
                || !drive.isMirrored()
                || drive.slot().equals("efidisk0")) {
            return Optional.empty();
        }
        String refusal = "Proxmox cannot copy %s to %s (%s) while VM %d runs, because "
                .formatted(drive.slot(), storage, to.type(), vm.id());
        if (!drive.fitsMirror(from, to)) {
            return Optional.of(refusal + "its size is no multiple of "
                    + new DiskSize(to.traits().unitBytes()));
        }
        return !to.traits().allowsIoUring() && keepsIoUring(vm, drive, from)
                ? Optional.of(refusal + "the disk uses io_uring, which that storage does not allow")
                : Optional.empty();
    }

    /** From machine version 10 on, which came with Proxmox 9, a disk with no {@code aio} adapts to its new storage. */
    private boolean keepsIoUring(LiveVm vm, Drive drive, Listed.Storage from) {
        String aio = drive.options().get("aio");
        if (aio != null) return aio.equals("io_uring");
        return from.traits().isKnown()
                && from.traits().allowsIoUring()
                && (OLD_MACHINE.matcher(vm.current().get("machine", "type", "")).matches()
                        || preflight
                                        .cluster()
                                        .version()
                                        .get(preflight.context())
                                        .major()
                                < 9);
    }

    private boolean isRunning(LiveVm vm) {
        Listed.NodeVm listed =
                preflight.cluster().vmsOn(vm.node()).get(preflight.context()).get(vm.id());
        return listed != null && listed.status().equals("running");
    }
}
