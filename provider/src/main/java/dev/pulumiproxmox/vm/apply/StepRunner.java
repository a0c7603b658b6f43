package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.Backoff;
import dev.pulumiproxmox.pve.Payload;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Retry;
import dev.pulumiproxmox.vm.args.WaitFor;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.Marker;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.guest.GuestWait;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.SeedDrive;
import dev.pulumiproxmox.vm.plan.Step;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Carries out one step, and returns the VM with whatever a new look at its configuration would not tell. */
record StepRunner(VmReader reader, PowerControl power, Gate gate) {
    private static final String DESCRIPTION = "description";

    LiveVm run(Step step, DesiredState desired, LiveVm vm) {
        if (step instanceof Step.Write write) {
            write(vm, write);
        } else if (step instanceof Step.Eject eject) {
            write(vm, Step.Write.of(eject.slot(), Drive.EMPTY_CDROM));
        } else if (step instanceof Step.Flush flush) {
            write(vm, Step.Write.of(flush.key(), vm.config().get(flush.key())));
        } else if (step instanceof Step.SetPassword) {
            write(
                    vm,
                    Step.Write.of(
                            BuiltinSettings.PASSWORD.key(), desired.declared().text(BuiltinSettings.PASSWORD)));
        } else if (step instanceof Step.Upload upload) {
            reader.cluster().files().upload(reader.context(), upload.node(), upload.file(), Payload.of(upload.bytes()));
            return vm;
        } else if (step instanceof Step.Move move) {
            ApiRequest request = ApiRequest.post(
                            "move " + move.slot() + " of VM " + vm.id() + " to " + move.storage(),
                            path(vm, "move_disk"))
                    .with(Map.of("disk", move.slot(), "storage", move.storage(), "delete", true))
                    .with("format", move.format())
                    .with(digest(vm));
            heavy(vm, gate.clear(request, LostVolumes.ofStep(gate, step, desired, vm)));
        } else if (step instanceof Step.Grow grow) {
            run(ApiRequest.put("grow " + grow.slot() + " of VM " + vm.id() + " to " + grow.size(), path(vm, "resize"))
                    .with(Map.of("disk", grow.slot(), "size", grow.size()))
                    .with(digest(vm)));
        } else if (step instanceof Step.Regenerate) {
            run(ApiRequest.put("rebuild the cloud-init drive of VM " + vm.id(), path(vm, "cloudinit")));
        } else if (step instanceof Step.Convert convert) {
            ApiRequest request = ApiRequest.post("turn VM " + vm.id() + " into a template", path(vm, "template"))
                    .with("disk", convert.slot());
            run(gate.clear(request, LostVolumes.ofStep(gate, step, desired, vm)));
        } else if (step instanceof Step.Migrate migrate) {
            return migrate(vm, migrate, LostVolumes.ofStep(gate, step, desired, vm));
        } else if (step instanceof Step.ChangePool pool) {
            changePool(vm, pool);
            return vm.with(VmConfig.POOL, pool.to());
        } else if (step instanceof Step.Start) {
            power.start(vm, GuestWait.effective(desired.args()) != WaitFor.NONE);
            return vm.withRunning(true).withoutDigest();
        } else if (step instanceof Step.Stop) {
            power.stop(vm);
            return vm.withRunning(false).withoutDigest();
        } else if (step instanceof Step.Reboot) {
            power.reboot(vm);
        }
        return vm.withoutDigest();
    }

    void write(LiveVm vm, Step.Write planned) {
        Step.Write write = keepingMarker(vm, planned);
        List<Drive> allocations = new VmConfig(write.sets())
                .drives().stream().filter(Drive::isAllocation).toList();
        // Only a task may take as long as making a volume can.
        ApiRequest request = new ApiRequest(
                        allocations.isEmpty() ? "PUT" : "POST",
                        "change " + String.join(", ", write.keys()) + " of VM " + vm.id(),
                        path(vm, "config"),
                        Map.of())
                .with(write.sets())
                .with("delete", write.deletes().isEmpty() ? null : String.join(",", write.deletes()))
                .with("force", write.destroys() ? true : null)
                .with(digest(vm));
        if (write.destroys() || write.deletes().stream().anyMatch(Slots::isUnused)) {
            request = gate.clearSeedDisks(request);
        }
        try {
            if (allocations.stream()
                    .anyMatch(drive -> drive.options().containsKey("import-from") && !SeedDrive.isDiskSeed(drive))) {
                heavy(vm, request);
            } else {
                run(request);
            }
        } catch (PveException.Refused | PveException.TaskFailed failed) {
            // Proxmox has kept the change as pending, and has applied the other keys.
            if (!failed.says("hotplug problem")) throw failed;
            reader.context()
                    .warn("VM " + vm.id() + " could not take a change while it runs, so that waits for a reboot: "
                            + failed.reason());
        }
    }

    private static Step.Write keepingMarker(LiveVm vm, Step.Write write) {
        Marker marker = Marker.on(vm.config()).orElse(null);
        String text = write.sets().get(DESCRIPTION);
        if (marker == null
                || !write.keys().contains(DESCRIPTION)
                || !Marker.fitsAfter(text)
                || Marker.on(new VmConfig(write.sets())).isPresent()) {
            return write;
        }
        Map<String, String> sets = new TreeMap<>(write.sets());
        sets.put(DESCRIPTION, marker.after(text));
        return new Step.Write(
                sets,
                write.deletes().stream().filter(key -> !key.equals(DESCRIPTION)).toList(),
                write.destroys());
    }

    private LiveVm migrate(LiveVm vm, Step.Migrate migrate, Gate.Loss loss) {
        String mapping = migrate.storages().entrySet().stream()
                .map(entry -> entry.getKey() + ":" + entry.getValue())
                .collect(Collectors.joining(","));
        String purpose = "migrate VM " + vm.id() + " to node " + migrate.target();
        heavy(
                vm,
                gate.clear(
                        ApiRequest.post(purpose, path(vm, "migrate"))
                                .with("target", migrate.target())
                                .with("targetstorage", mapping.isEmpty() ? null : mapping)
                                .with(vm.running() ? Map.of("online", true, "with-local-disks", true) : Map.of()),
                        loss));
        LiveVm arrived = new LiveVm(vm.id(), migrate.target(), vm.running(), vm.config(), vm.current(), "");
        // For a VM under HA the task only files a request. While HA's own task runs, the VM is locked.
        Retry idle = Retry.within(PowerControl.HA_DELAY, Backoff.POLLING, reader.context());
        while (true) {
            LiveVm now = reader.reread(arrived);
            if (now.node().equals(migrate.target())) {
                return now;
            } else if (now.config().has("lock")) {
                idle.restartTime();
            } else if (idle.isLast()) {
                throw new UserError("HA did not " + purpose + ". Its rules may forbid that node; the task log of node "
                        + vm.node() + " tells.");
            }
            reader.context().progress("waiting for HA to " + purpose);
            idle.pause("HA to " + purpose);
        }
    }

    private void changePool(LiveVm vm, Step.ChangePool change) {
        String to = change.to();
        ApiRequest request = ApiRequest.put(
                        to == null ? "take VM " + vm.id() + " out of its pool" : "put VM " + vm.id() + " in pool " + to,
                        ApiPath.of("pools"))
                .with("poolid", to == null ? change.from() : to)
                .with("vms", vm.id())
                .with(to == null ? "delete" : "allow-move", true);
        try {
            run(request);
        } catch (PveException.Refused refused) {
            if (!refused.says(to == null ? "is not a pool member" : "is already a pool member")) throw refused;
        }
    }

    /** With it, Proxmox refuses the write if anyone has changed the VM since we looked. */
    private static Map<String, String> digest(LiveVm vm) {
        return vm.digest().isEmpty() ? Map.of() : Map.of("digest", vm.digest());
    }

    private void run(ApiRequest request) {
        reader.cluster().api().run(reader.context(), request);
    }

    private void heavy(LiveVm vm, ApiRequest request) {
        reader.cluster().api().runHeavy(reader.context(), vm.node(), request);
    }

    private static ApiPath path(LiveVm vm, String below) {
        return ApiPath.vm(vm.node(), vm.id(), below);
    }
}
