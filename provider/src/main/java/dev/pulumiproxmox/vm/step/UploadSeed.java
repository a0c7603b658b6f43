package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.cloudinit.Seed;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.vm.config.LiveVm;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Stores a seed's file. The seed is null in a plan that only shows what would happen. */
public record UploadSeed(String node, VolumeId file, @Nullable Seed seed) implements Step {
    @Override
    public LiveVm run(LiveVm vm, VmApi api) {
        Seed content = Objects.requireNonNull(seed);
        api.tracked().upload(node, file, file.content().equals("iso") ? content.iso() : content.disk());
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
