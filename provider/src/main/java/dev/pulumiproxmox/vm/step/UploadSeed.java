package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.cloudinit.Seed;
import dev.pulumiproxmox.pve.Payload;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.vm.config.LiveVm;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Stores a seed's file. The seed is null in a plan that only shows what would happen. */
public record UploadSeed(String node, VolumeId file, @Nullable Seed seed) implements Step {
    /**
     * A seed disk is padded to whole LVM extents. Other storages round a size up by less, and a live migration cannot
     * mirror a disk onto a volume of another size.
     */
    private static final int LVM_EXTENT = 4 << 20;

    @Override
    public LiveVm run(LiveVm vm, VmApi api) {
        byte[] iso = Objects.requireNonNull(seed).iso();
        api.tracked()
                .upload(node, file, file.content().equals("iso") ? Payload.of(iso) : Payload.padded(iso, LVM_EXTENT));
        return vm;
    }

    @Override
    public void needs(StepNeeds out) {
        out.upload(file);
    }

    @Override
    public boolean runsOnce() {
        return true;
    }

    /** The name of a file stands for its content. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof UploadSeed upload && node.equals(upload.node) && file.equals(upload.file);
    }

    @Override
    public int hashCode() {
        return Objects.hash(node, file);
    }
}
