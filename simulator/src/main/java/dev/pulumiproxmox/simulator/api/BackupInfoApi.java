package dev.pulumiproxmox.simulator.api;

import dev.pulumiproxmox.simulator.backup.BackupJobs;
import dev.pulumiproxmox.simulator.backup.Schedule;
import dev.pulumiproxmox.simulator.cluster.ClusterGuest;
import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Schema;
import dev.pulumiproxmox.simulator.vm.Drive;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What backup jobs cover, and when a schedule would run. */
final class BackupInfoApi {
    private static final Schema MOUNT =
            new Schema().leading("volume", Field.text()).flags("backup");

    private BackupInfoApi() {}

    static void register(Router router) {
        router.on("GET", BackupApi.PATH + "/{id}/included_volumes")
                .needs("/", "Sys.Audit")
                .returns(BackupInfoApi::included);
        router.on("GET", "/cluster/backup-info/not-backed-up")
                .needs("/", "Sys.Audit")
                .returns(BackupInfoApi::uncovered);
        router.on("GET", "/cluster/jobs/schedule-analyze")
                .takes(Schema.of("schedule", Schedule.FIELD.required())
                        .with("starttime", Field.integer())
                        .with("iterations", Field.integer().min(1).max(100)))
                .returns(BackupInfoApi::runs);
    }

    private static List<Row> runs(Call call) {
        Schedule schedule = Schedule.parse(call.get("schedule"));
        long start = call.findNumber("starttime").orElse(call.cluster().timeline.seconds());
        return Stream.iterate(schedule.next(start), Optional::isPresent, run -> run.flatMap(schedule::next))
                .limit(call.findNumber("iterations").orElse(10L))
                .map(Optional::orElseThrow)
                .map(run -> Row.of("timestamp", run).with("utc", Text.time(run)))
                .toList();
    }

    private static List<Row> uncovered(Call call) {
        List<Integer> covered = call.cluster().backupJobs.all.values().stream()
                .flatMap(job -> BackupJobs.included(call.cluster(), job).stream())
                .toList();
        return call.cluster().vms.guests().stream()
                .filter(guest -> !covered.contains(guest.id()) && isVisible(call, guest.id()))
                .map(guest -> Row.of("vmid", guest.id())
                        .with("type", guest.kind().apiName())
                        .with("name", name(guest)))
                .toList();
    }

    private static Row included(Call call) {
        Row job = call.cluster().backupJobs.all.get(call.get("id"));
        if (job == null) {
            throw BackupApi.noSuchJob(call.get("id"));
        }
        return Row.of(
                "children",
                BackupJobs.included(call.cluster(), job).stream()
                        .filter(id -> isVisible(call, id))
                        .map(id -> call.cluster()
                                .vms
                                .findGuest(id)
                                .map(BackupInfoApi::describe)
                                .orElse(Row.of("type", "unknown").with("leaf", true))
                                .with("id", id))
                        .toList());
    }

    private static Row describe(ClusterGuest guest) {
        List<Row> volumes = guest.kind() == GuestKind.VM ? disks(guest) : mounts(guest);
        Row row =
                Row.of("type", guest.kind().apiName()).with("children", volumes).with("leaf", volumes.isEmpty());
        row.put("name", name(guest));
        return row;
    }

    private static List<Row> disks(ClusterGuest vm) {
        return Drive.allIn(vm.config).stream()
                .filter(drive -> !drive.isCdrom() && !drive.isUnused())
                .map(drive -> {
                    Row row = volume(vm, drive.slot(), drive.file());
                    String backup = drive.option("backup");
                    // Proxmox says "no" of an explicit backup=1 too.
                    return drive.slot().startsWith("efidisk")
                                    && !vm.value("bios").equals("ovmf")
                            ? row.with("included", false).with("reason", "efidisk but no OVMF BIOS")
                            : row.with("included", !backup.equals("0"))
                                    .with("reason", backup.isEmpty() ? "backup=yes" : "backup=no");
                })
                .toList();
    }

    private static List<Row> mounts(ClusterGuest container) {
        return container.config.keySet().stream()
                .filter(key -> key.matches("rootfs|mp\\d+"))
                .map(key -> {
                    Map<String, String> options = MOUNT.parse(container.value(key));
                    String volume = options.getOrDefault("volume", "");
                    String ofVolume = "1".equals(options.get("backup")) ? "enabled" : "disabled";
                    String ofMount = volume.startsWith("/") ? "not a volume" : ofVolume;
                    String reason = key.equals("rootfs") ? key : ofMount;
                    return volume(container, key, volume)
                            .with("included", reason.matches("rootfs|enabled"))
                            .with("reason", reason);
                })
                .toList();
    }

    private static Row volume(ClusterGuest guest, String key, String name) {
        return Row.of("id", guest.id() + ":" + key).with("name", name).with("leaf", true);
    }

    private static @Nullable String name(ClusterGuest guest) {
        return guest.config.get(guest.kind() == GuestKind.VM ? "name" : "hostname");
    }

    private static boolean isVisible(Call call, int vmId) {
        return call.caller().has("/vms/" + vmId, "VM.Audit");
    }
}
