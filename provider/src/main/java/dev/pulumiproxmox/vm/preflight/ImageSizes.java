package dev.pulumiproxmox.vm.preflight;

import dev.pulumiproxmox.guest.plan.DeclaredVolume;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Plan;

/** Refuses a new disk that is declared smaller than the image which it is filled from, before anything is copied. */
public final class ImageSizes {
    private ImageSizes() {}

    public static Problems check(Cluster cluster, CallContext context, DesiredState desired, Plan plan, String node) {
        Problems problems = new Problems();
        for (Drive drive : plan.result().drives()) {
            PropertyPath disk = PropertyPath.of("disks", drive.slot());
            DiskSize wanted = DeclaredVolume.at(desired.inputs(), disk).size();
            VolumeId image = VolumeId.parse(drive.options().getOrDefault("import-from", ""))
                    .orElse(null);
            if (wanted == null || image == null) {
                continue;
            }
            try {
                DiskSize actual = cluster.shared(
                                ApiRequest.get(
                                        "read the size of " + image,
                                        ApiPath.storage(node, image.storage(), "content", image)),
                                json -> new DiskSize(json.path("size").asLong()))
                        .get(context);
                if (wanted.isShrinkFrom(actual)) {
                    problems.error(
                            disk.child("size"),
                            "the image holds a disk of " + actual + ", which Proxmox cannot shrink to " + wanted,
                            "Set it to " + actual + " or more, or leave it out");
                }
            } catch (PveException.Refused notThere) {
                // It may be yet to come in this run. If not, the import says so in better words.
                context.progress("the size of " + image + " cannot be read yet");
            }
        }
        return problems;
    }
}
