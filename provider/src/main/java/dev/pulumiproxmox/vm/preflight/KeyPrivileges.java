package dev.pulumiproxmox.vm.preflight;

import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.Spellings;
import dev.pulumiproxmox.vm.config.VmConfig;
import java.util.List;
import java.util.Map;

/** Which privilege on a VM Proxmox asks for to set or delete each key. */
final class KeyPrivileges {
    private static final Map<String, String> FAMILIES = Map.of(
            "VM.Config.CPU", "cores cpu cpulimit cpuunits numa smp sockets vcpus",
            "VM.Config.Memory", "memory balloon shares allow-ksm",
            "VM.Config.HWType",
                    "acpi hotplug kvm machine scsihw smbios tablet vga watchdog audio rng serial usb hostpci",
            "VM.Config.Options",
                    "agent bios description keyboard localtime migrate_downtime migrate_speed name onboot ostype protection reboot startdate startup tags tdf",
            "VM.Config.Disk", "boot bootdisk vmstatestorage virtiofs unused",
            "VM.Config.Network", "net",
            "VM.PowerMgmt", "freeze");

    private KeyPrivileges() {}

    /** Empty for a key that no privilege covers, and that only {@code root@pam} may therefore set. */
    static List<String> of(String key, VmConfig config) {
        Drive drive = config.drive(key).orElse(null);
        if (drive != null) {
            return drive.isBuiltinSeed()
                    ? List.of("VM.Config.Cloudinit", "VM.Config.CDROM")
                    : List.of(drive.isCdrom() ? "VM.Config.CDROM" : "VM.Config.Disk");
        } else if (BuiltinSettings.isKey(key)) {
            return List.of("VM.Config.Cloudinit");
        }
        return FAMILIES.keySet().stream()
                .filter(privilege -> Spellings.words(FAMILIES.get(privilege)).contains(Slots.family(key)))
                .toList();
    }
}
