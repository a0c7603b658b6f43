package dev.pulumiproxmox.cloudinit;

import org.jspecify.annotations.Nullable;

/** The program in the guest that reads a seed. */
public enum SeedReader {
    CLOUD_INIT,
    CLOUDBASE_INIT,
    TALOS,
    /** Ignition reads the user data, and Afterburn the other documents, on Flatcar and Fedora CoreOS. */
    IGNITION;

    /** Detects the reader from the VM's OS type and the format of the user data. The default is cloud-init. */
    public static SeedReader of(@Nullable String userData, boolean windowsVm) {
        String document = Texts.document(userData);
        return switch (document == null ? DataKind.UNKNOWN : DataKind.of(document)) {
            case TALOS -> TALOS;
            case IGNITION -> IGNITION;
            case WINDOWS_SCRIPT -> CLOUDBASE_INIT;
            default -> windowsVm ? CLOUDBASE_INIT : CLOUD_INIT;
        };
    }
}
