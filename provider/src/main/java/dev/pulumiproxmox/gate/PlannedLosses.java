package dev.pulumiproxmox.gate;

import dev.pulumiproxmox.config.RunMemory;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.VolumeId;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds, in a preview, a volume that one resource is to attach while another frees it. The engine previews them in any
 * order, so the later of the two gets the error.
 */
public final class PlannedLosses {
    private final Map<VolumeId, Gate.Loss> lost = new HashMap<>();
    private final Map<VolumeId, String> attachedBy = new HashMap<>();

    public static PlannedLosses of(RunMemory memory) {
        return memory.shared(PlannedLosses.class, PlannedLosses::new);
    }

    public synchronized void lose(Gate.Loss loss, Problems problems) {
        for (VolumeId volume : loss.volumes()) {
            lost.put(volume, loss);
            report(volume, loss.property(), problems);
        }
    }

    /** Notes that the resource of this name is to attach the volume. */
    public synchronized void attach(VolumeId volume, String resource, PropertyPath property, Problems problems) {
        attachedBy.put(volume, resource);
        report(volume, property, problems);
    }

    private void report(VolumeId volume, PropertyPath property, Problems problems) {
        Gate.Loss loss = lost.get(volume);
        String resource = attachedBy.get(volume);
        if (loss != null && resource != null) {
            problems.error(
                    property,
                    "the resource %s attaches %s, which is gone once this run has finished: %s is to be %s"
                            .formatted(resource, volume, loss.owner(), loss.action()),
                    "Attach it in a later run, under the name that it has then. To keep its data through a replacement, copy it to a Volume first");
        }
    }
}
