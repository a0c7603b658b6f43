package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.pve.Payload;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.state.EditMemory;

/** What steps do that the update must keep track of, since the VM's settings do not show it afterwards. */
public interface TrackedActions {
    void upload(String node, VolumeId file, Payload content);

    /** Called before the drive is emptied, after which it cannot be told from any other empty one. */
    void noteEject(String slot);

    /** Runs the script in the guest, and remembers {@code sent} if it succeeds. */
    void sendLogin(String script, EditMemory sent);

    /** Called before a reboot, so that the next run starts a VM which a kill has left off. Returns the VM as last read. */
    LiveVm markReboot();
}
