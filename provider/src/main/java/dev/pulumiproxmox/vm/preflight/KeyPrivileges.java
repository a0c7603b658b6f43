package dev.pulumiproxmox.vm.preflight;

import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.config.VmSettings;
import java.util.List;

/** The privileges on a VM that Proxmox requires to set or delete a key. Most are declared with their settings. */
final class KeyPrivileges {

    private KeyPrivileges() {}

    /** Empty for a key that no privilege covers, and that only {@code root@pam} may therefore set. */
    static List<String> of(String key, VmConfig config) {
        Drive drive = config.drive(key).orElse(null);
        if (drive != null && drive.isBuiltinSeed()) {
            return List.of("VM.Config.Cloudinit", "VM.Config.CDROM");
        } else if (BuiltinSettings.isKey(key)) {
            return List.of("VM.Config.Cloudinit");
        }
        List<String> declared = VmSettings.CATALOG.privilegesOf(key, config);
        // An unused disk has no property to declare its privilege.
        return declared.isEmpty() && drive != null ? List.of("VM.Config.Disk") : declared;
    }
}
