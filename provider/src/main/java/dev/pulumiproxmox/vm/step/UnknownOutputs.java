package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.protocol.model.PropertyPath;

/** Takes the outputs that a preview must show as unknown. */
public interface UnknownOutputs {
    void property(PropertyPath path);

    /** Any volume may get another name. */
    void allVolumes();

    void movedVolume(String slot);

    void newVolume(String slot);

    /** The seed's slot and storage, where the program does not declare them. */
    void seedLocation();
}
