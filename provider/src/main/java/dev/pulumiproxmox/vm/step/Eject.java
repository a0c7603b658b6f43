package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;

/** Empties a CD-ROM drive, which a running VM does at once on any bus. Proxmox frees its own drive's volume. */
public record Eject(String slot) implements Step {
    @Override
    public LiveVm run(LiveVm vm, VmApi api) {
        api.tracked().noteEject(slot);
        return Write.of(slot, Drive.EMPTY_CDROM).run(vm, api);
    }

    @Override
    public void needs(StepNeeds out) {
        out.mediumOf(slot);
    }

    @Override
    public void makesUnknown(UnknownOutputs out) {
        // The new seed's location is chosen again once the old one is out.
        out.seedLocation();
    }

    @Override
    public boolean needsReplan() {
        return true;
    }
}
