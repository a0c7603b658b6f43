package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.access.Caller;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.storage.Storages;
import dev.pulumiproxmox.simulator.storage.VolumeName;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What is checked of the drives in a request before any task starts. */
record DriveChecks(Storages storages, Caller caller, int vmId) {
    private static final Map<String, String> PREREQUISITES = Map.of(
            "mbps_max", "mbps",
            "mbps_rd_max", "mbps_rd",
            "mbps_wr_max", "mbps_wr",
            "bps_max_length", "mbps_max",
            "bps_rd_max_length", "mbps_rd_max",
            "bps_wr_max_length", "mbps_wr_max",
            "iops_max_length", "iops_max",
            "iops_rd_max_length", "iops_rd_max",
            "iops_wr_max_length", "iops_wr_max");

    /** Refuses drives that make no sense, and rewrites the others in Proxmox's own order. */
    void normalize(Map<String, String> settings) {
        for (Drive sent : Drive.allIn(settings)) {
            Drive drive = withoutByteLimits(sent);
            refuseIf(isContradictory(drive), drive, "unable to parse drive options");
            if (drive.options().containsKey("import-from")) {
                checkImportSyntax(drive);
            }
            refuseIf(
                    drive.file().startsWith("/") && !drive.file().startsWith("/dev/"),
                    drive,
                    "unable to associate path '" + drive.file() + "' to any storage");
            if (drive.file().matches("none|cdrom") && drive.option("media").isEmpty()) {
                drive = drive.with("media", "cdrom");
            }
            if (drive.hasVolume() && !drive.requestsNewDisk() && !drive.requestsCloudInitDrive()) {
                refuseIf(
                        storages.nameOf(drive.file()).content().equals("iso") && !drive.isCdrom(),
                        drive,
                        "explicit 'media=cdrom' is required for iso images");
            }
            settings.put(
                    drive.slot(),
                    drive.size().map(drive::withSize).orElse(drive).print());
        }
    }

    void checkAccess(Map<String, String> settings) {
        for (Drive drive : Drive.allIn(settings)) {
            checkVolume(drive);
            if (drive.options().containsKey("import-from")) {
                checkSource(drive, drive.option("import-from"));
            }
        }
        settings.forEach((key, value) -> {
            if (key.startsWith("unused")) {
                storages.checkAccess(caller, vmId, Drive.parse(key, value).file());
            } else if (key.equals("vmstatestorage")) {
                caller.requireSpace(value);
            }
        });
    }

    private void checkVolume(Drive drive) {
        if (drive.file().equals("none") || drive.requestsCloudInitDrive()) {
            return;
        }
        if (drive.file().equals("cdrom")) {
            caller.require("/", "Sys.Console");
        } else if (drive.requestsNewDisk() && !drive.isCdrom()) {
            caller.requireSpace(Storages.storageOf(drive.file()));
            storages.specOf(drive.file()).requireImages();
        } else {
            storages.checkAccess(caller, vmId, drive.file());
            refuseIf(
                    drive.hasVolume()
                            && !storages.nameOf(drive.file()).content().matches("images|iso"),
                    drive,
                    "content type needs to be 'images' or 'iso'");
        }
    }

    private void checkSource(Drive drive, String source) {
        if (Storages.isVolumeId(source)) {
            VolumeName name = storages.nameOf(source);
            refuseIf(
                    !name.content().matches("images|import"),
                    drive,
                    source + " has wrong type '" + name.content() + "' - needs to be 'images' or 'import'");
            if (name.owner() != 0) {
                caller.require("/vms/" + name.owner(), "VM.Clone");
                return;
            }
        }
        storages.checkAccess(caller, vmId, source);
    }

    private static void checkImportSyntax(Drive drive) {
        refuseIf(
                !drive.requestsNewDisk() || drive.requestedBytes() != 0,
                drive,
                "'import-from' requires special syntax - use <storage ID>:0,import-from=<source>");
        var needed = Map.of("efidisk0", "efitype pre-enrolled-keys", "tpmstate0", "version");
        for (String option : Text.list(needed.get(drive.slot()))) {
            refuseIf(
                    drive.option(option).isEmpty(), drive, "need to specify '" + option + "' when using 'import-from'");
        }
    }

    /** Proxmox means to convert bytes to MiB a second, but converts the number 1 whatever was sent. */
    private static Drive withoutByteLimits(Drive sent) {
        Drive drive = sent;
        for (String limit : List.of("bps", "bps_rd", "bps_wr")) {
            if (drive.options().containsKey(limit)) {
                refuseIf(drive.options().containsKey("m" + limit), drive, "unable to parse drive options");
                drive = drive.without(limit).with("m" + limit, "0.000");
            }
        }
        return drive;
    }

    private static boolean isContradictory(Drive drive) {
        Predicate<String> set = name -> !drive.option(name).matches("0?");
        return PREREQUISITES.entrySet().stream().anyMatch(rule -> set.test(rule.getKey()) && !set.test(rule.getValue()))
                || Stream.of("mbps", "iops")
                        .anyMatch(total -> set.test(total) && (set.test(total + "_rd") || set.test(total + "_wr")))
                || (drive.isCdrom()
                        && (set.test("snapshot")
                                || set.test("format")
                                || drive.slot().startsWith("virtio")));
    }

    private static void refuseIf(boolean refused, Drive drive, String problem) {
        if (refused) {
            throw ApiError.badParameter(drive.slot(), problem);
        }
    }
}
