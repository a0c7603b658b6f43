package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.guest.config.Marker;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One change of the configuration.
 *
 * @param destroys frees the volumes of the deleted drives, which is only ever asked for a seed
 */
public record Write(Map<String, String> sets, List<String> deletes, boolean destroys) implements Step {
    private static final String DESCRIPTION = "description";
    private static final String HOTPLUG_PROBLEM = "hotplug problem";

    public Write {
        sets = Collections.unmodifiableMap(new TreeMap<>(sets));
        deletes = List.copyOf(deletes);
    }

    /** Sets one key, or with null deletes it. */
    public static Write of(String key, @Nullable String text) {
        return text == null ? new Write(Map.of(), List.of(key), false) : new Write(Map.of(key, text), List.of(), false);
    }

    public Set<String> keys() {
        Set<String> keys = new TreeSet<>(sets.keySet());
        keys.addAll(deletes);
        return keys;
    }

    @Override
    public LiveVm run(LiveVm vm, VmApi api) {
        return send(vm, api.requests());
    }

    /** Returns the VM without its digest, which the write has made stale. */
    public LiveVm send(LiveVm vm, VmRequests requests) {
        keepingMarker(vm).sendAsIs(vm, requests);
        return vm.withoutDigest();
    }

    private void sendAsIs(LiveVm vm, VmRequests requests) {
        List<Drive> allocations =
                new VmConfig(sets).drives().stream().filter(Drive::isAllocation).toList();
        // Making a volume can take long, so it goes by POST, which starts a task.
        ApiRequest request = new ApiRequest(
                        allocations.isEmpty() ? "PUT" : "POST",
                        "change " + describe() + " of VM " + vm.id(),
                        vm.path("config"),
                        Map.of())
                .with(sets)
                .with("delete", deletes.isEmpty() ? null : String.join(",", deletes))
                .with("force", destroys ? true : null)
                .with(vm.digestParameter());
        if (destroys || deletes.stream().anyMatch(Slots::isUnused)) {
            request = requests.clearSeedDisks(request);
        }
        try {
            if (allocations.stream()
                    .anyMatch(drive -> drive.options().containsKey("import-from") && !drive.isSeedDisk())) {
                requests.sendHeavy(vm.node(), request);
            } else {
                requests.send(request);
            }
        } catch (PveException.Refused | PveException.TaskFailed failed) {
            if (!Tray.wasClosed(failed)) {
                leavePending(vm, requests, failed);
            } else if (!failed.says(HOTPLUG_PROBLEM)) {
                // With cloudinit in hotplug, Proxmox stores the write and then rebuilds its own drive.
                Regenerate.send(vm, requests);
            } else {
                sendMediaAgain(vm, requests, failed);
            }
        }
    }

    /**
     * A drive that the write has allocated is not sent again, since that would allocate another. The boot order goes
     * along, because Proxmox otherwise adds each CD-ROM of a write to it.
     */
    private void sendMediaAgain(LiveVm vm, VmRequests requests, PveException first) {
        Map<String, String> media = new TreeMap<>();
        new VmConfig(sets)
                .drives().stream()
                        .filter(drive -> drive.isCdrom() && !drive.isAllocation())
                        .forEach(drive -> media.put(drive.slot(), sets.get(drive.slot())));
        if (media.isEmpty() || Tray.hasOtherProblem(first)) leavePending(vm, requests, first);
        if (media.isEmpty()) return;
        try {
            Tray.send(
                    requests,
                    ApiRequest.put("change the CD-ROM of VM " + vm.id(), vm.path("config"))
                            .with(media)
                            .with("boot", sets.get("boot")));
        } catch (PveException.Refused failed) {
            leavePending(vm, requests, failed);
        }
    }

    /** After a hotplug problem, Proxmox has kept the change as pending, and has applied the other keys. */
    private static void leavePending(LiveVm vm, VmRequests requests, PveException failed) {
        if (!failed.says(HOTPLUG_PROBLEM)) throw failed;
        requests.warn("VM " + vm.id() + " could not take a change while it runs, so that waits for a reboot: "
                + failed.reason());
    }

    private Write keepingMarker(LiveVm vm) {
        Marker marker = vm.config().marker().orElse(null);
        String text = sets.get(DESCRIPTION);
        if (marker == null
                || !keys().contains(DESCRIPTION)
                || !Marker.fitsAfter(text)
                || new VmConfig(sets).marker().isPresent()) {
            return this;
        }
        Map<String, String> marked = new TreeMap<>(sets);
        marked.put(DESCRIPTION, marker.after(text));
        return new Write(
                marked, deletes.stream().filter(key -> !key.equals(DESCRIPTION)).toList(), destroys);
    }

    @Override
    public void needs(StepNeeds out) {
        out.write(this);
    }

    @Override
    public void makesUnknown(UnknownOutputs out) {
        new VmConfig(sets)
                .drives().stream()
                        .filter(drive -> drive.size().isEmpty() && !drive.isCdrom())
                        .forEach(drive -> out.newVolume(drive.slot()));
    }

    /** Only the boot order is sure to change nothing besides itself. */
    @Override
    public boolean needsReplan() {
        return !keys().equals(Set.of("boot"));
    }

    @Override
    public String describe() {
        return String.join(", ", keys());
    }
}
