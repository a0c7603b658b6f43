package dev.pulumiproxmox.container.step;

import dev.pulumiproxmox.container.config.ContainerConfig;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.settings.Address;
import java.util.Map;

/** Grows a volume, and its file system. */
public record GrowVolume(String slot, String storage, DiskSize size) implements ContainerStep {
    @Override
    public LiveContainer run(LiveContainer container, ContainerApi api) {
        // Proxmox records the new size only in the running value, and a pending one would bring the old size back.
        boolean stale = container.pendingKeys().contains(slot);
        try {
            api.requests()
                    .send(ApiRequest.put(
                                    "grow " + slot + " of " + container.title() + " to " + size,
                                    container.path("resize"))
                            .with(Map.of("disk", slot, "size", size))
                            .with(container.digestParameter()));
        } catch (PveException.Refused | PveException.TaskFailed failed) {
            if (!failed.says("already at specified size") && !failed.says("unable to shrink")) throw failed;
            stale = true;
        }
        ContainerConfig config = container.config();
        return stale
                ? Configure.of(slot, config.catalog().patch(config, new Address(slot, "size"), size.toString()))
                        .run(container.withoutDigest(), api)
                : container.withoutDigest();
    }

    @Override
    public void needs(ContainerNeeds out) {
        out.diskSpace(storage);
        // Proxmox checks the parameters of a resize as if they were settings.
        out.privilege("VM.Config.Options");
    }

    @Override
    public boolean runsOnce() {
        return true;
    }
}
