package dev.pulumiproxmox.simulator.guest;

import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a hypervisor needs in order to boot a VM.
 *
 * @param config the VM's configuration in Proxmox's keys and property strings, with nothing pending
 * @param volumes finds the volume with a given id, as the VM's node sees it
 */
public record Machine(int vmId, Map<String, String> config, Function<String, Optional<VolumeData>> volumes) {
    public boolean isContainer() {
        return config.containsKey("rootfs");
    }

    /** A VM's name, or a container's host name. */
    String name() {
        return config.getOrDefault(isContainer() ? "hostname" : "name", "");
    }
}
