package dev.pulumiproxmox.vm.preflight;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.guest.plan.Stage;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.StorageFiles;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.storage.FileNames;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.VmConfig;

/**
 * The ISOs and snippets that a VM already names, perhaps from its template. Proxmox lets them be deleted, and then fails
 * the next start. Those that the plan writes are checked by {@link Requirements}.
 */
record StartMedia(Preflight preflight, PlannedVm planned) {
    void check() {
        // A clone is planned under its source's id, and an update of the source may yet take the ISO out.
        boolean sourceChanges = planned.desired().stage() == Stage.NOT_CREATED
                && preflight.memory().willChangeVm(planned.vm().id());
        if (!planned.startsQemu() || sourceChanges) {
            return;
        }
        VmConfig before = planned.vm().config();
        VmConfig after = planned.plan().result();
        for (Drive drive : after.drives()) {
            String slot = drive.slot();
            drive.volume()
                    .filter(file -> file.content().equals("iso") && before.holds(file))
                    // The planner uploads a seed of ours again.
                    .filter(file -> FileNames.parseSeed(file.name()).isEmpty())
                    .ifPresent(file -> require(
                            planned.pathOf(slot, "fileId"), slot, file, "set cdroms." + slot + ".fileId to none"));
        }
        if (after.drives().stream().anyMatch(Drive::isBuiltinSeed)) {
            after.options("cicustom").forEach((document, text) -> VolumeId.parse(text)
                    .filter(file -> text.equals(before.options("cicustom").get(document)))
                    .ifPresent(file -> require(
                            PropertyPath.of("cloudInit", "snippets", document),
                            "cicustom",
                            file,
                            "name another snippet")));
        }
    }

    private void require(PropertyPath path, String key, VolumeId file, String otherwise) {
        String node = planned.node();
        if ((planned.desired().declared().pathOf(key).isPresent()
                        && planned.desired().inputs().isUnknown(path))
                || preflight.memory().willHaveFile(file, node)
                || preflight.storage(path, node, file.storage(), file.content()).isEmpty()) {
            return;
        }
        StorageFiles files = preflight.cluster().files();
        boolean unlisted = files.listAround(node, file)
                .ifAllowed(preflight.context())
                .filter(all -> !all.containsKey(file))
                .isPresent();
        if (unlisted && !files.exists(preflight.context(), node, file)) {
            preflight
                    .problems()
                    .error(
                            path,
                            "the VM could not start, since its " + key + " names " + file + ", which node " + node
                                    + " does not have",
                            "Put the file there, or " + otherwise);
        }
    }
}
