package dev.pulumiproxmox.vm.check;

import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.settings.Setting;
import dev.pulumiproxmox.storage.FileNames;
import dev.pulumiproxmox.vm.args.Cdrom;
import dev.pulumiproxmox.vm.args.Disk;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.Slots;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks the inputs of a VM's devices. */
final class DeviceCheck {

    private DeviceCheck() {}

    static void check(Props<VmArgs> inputs, Declared declared, Problems problems) {
        VmArgs args = inputs.value();
        Objects.requireNonNullElse(args.disks(), Map.<String, Disk>of())
                .forEach((slot, disk) -> checkDisk(slot, disk, problems));
        Objects.requireNonNullElse(args.cdroms(), Map.<String, Cdrom>of())
                .forEach((slot, cdrom) -> checkCdrom(inputs, slot, cdrom, problems));

        declared.values().values().forEach(wanted -> checkOption(wanted, problems));
        declared.devices().values().stream()
                .filter(device -> inputs.has(device.child("host")) && inputs.has(device.child("mapping")))
                .forEach(device -> problems.error(device, "host and mapping exclude each other", "Keep one"));
    }

    private static void checkDisk(String slot, Disk disk, Problems problems) {
        PropertyPath path = PropertyPath.of("disks", slot);
        if (volume(disk.volume())
                .filter(volume -> !volume.content().equals("images") || volume.isCloudInitDrive())
                .isPresent()) {
            problems.error(
                    path.child("volume"),
                    "it is no VM disk",
                    "Fill a disk from an image with fileId, attach an ISO under cdroms, and a seed with cloudInit");
        }
        if (volume(disk.fileId())
                .filter(file -> !Set.of("import", "images").contains(file.content()))
                .isPresent()) {
            problems.error(
                    path.child("fileId"),
                    "Proxmox fills a disk only from import content or from another disk",
                    "Give the Image contentType: import, or attach an ISO under cdroms");
        }
        if (disk.serial() != null && new Drive(slot, Map.of("serial", disk.serial())).isSeedDisk()) {
            problems.error(
                    path.child("serial"),
                    "a disk with this serial number would be taken for a seed, and destroyed",
                    "Choose another");
        }
    }

    private static void checkCdrom(Props<VmArgs> inputs, String slot, Cdrom cdrom, Problems problems) {
        PropertyPath path = PropertyPath.of("cdroms", slot);
        if (inputs.value().disks() != null && inputs.value().disks().containsKey(slot)) {
            problems.error(path, slot + " is under disks too", "Give each its own slot");
        }
        volume(cdrom.fileId()).ifPresent(file -> {
            if (file.isCloudInitDrive() || FileNames.parseSeed(file.name()).isPresent()) {
                problems.error(
                        path.child("fileId"),
                        "a VM's own seed is not attached by hand",
                        "Declare cloudInit, with delivery: builtin for Proxmox's own drive");
            } else if (!file.content().equals("iso")) {
                problems.error(
                        path.child("fileId"),
                        "a CD-ROM drive takes only iso content",
                        "Give the Image contentType: iso");
            } else if (FileNames.isCloudInitDisk(file.name()) && inputs.has(BuiltinSettings.CLOUD_INIT)) {
                problems.error(
                        path.child("fileId"),
                        "with cloudInit the guest would see two seeds",
                        "Attach the CloudInitDisk with cloudInit.fileId");
            }
        });
    }

    private static void checkOption(Declared.DeclaredValue wanted, Problems problems) {
        Setting setting = wanted.setting();
        String text = wanted.text();
        if (text == null) {
            return;
        }
        if (!setting.fitsItsBus() && !setting.isSame(text, null)) {
            problems.error(
                    setting.path(),
                    "Proxmox has no such option on the "
                            + Slots.family(setting.address().key()) + " bus",
                    "Remove it, or use a slot on " + setting.buses().replace("|", " or "));
        }
    }

    private static Optional<VolumeId> volume(@Nullable String text) {
        return Optional.ofNullable(text).flatMap(VolumeId::parse);
    }
}
