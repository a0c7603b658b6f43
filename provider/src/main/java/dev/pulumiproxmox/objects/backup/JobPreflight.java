package dev.pulumiproxmox.objects.backup;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.objects.NamedGuests;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectChange;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.settings.Spellings;
import java.util.Map;
import java.util.TreeMap;

/** Asks the cluster what would fail in a backup job: in its write, or only later when it runs. */
record JobPreflight(ObjectCall<BackupJobArgs> call, ObjectChange change) {
    private static final Map<String, String> ROOT_ONLY =
            Map.of("script", "script", "tmpdir", "tempDir", "dumpdir", "dumpDir");
    private static final PropertyPath STORAGE = PropertyPath.of("storage");
    private static final PropertyPath SCHEDULE = PropertyPath.of("schedule");

    static String storageOf(ObjectConfig job) {
        return job.values().getOrDefault("storage", "local");
    }

    void run() {
        Preflight preflight = call.preflight();
        ObjectConfig job = change.to();
        // A job that was made in the GUI or by cron may have such an id, and can be imported.
        if (change.creates() && !call.id().matches("[A-Za-z][^:]*")) {
            problems()
                    .error(
                            PropertyPath.of("name"),
                            "the name of a new job must start with a letter, and have no colon",
                            "Choose another");
        }
        ROOT_ONLY.forEach((key, property) -> {
            if (change.changes(key) || (key.equals("dumpdir") && job.has(key))) {
                preflight.needRoot(
                        PropertyPath.of(property),
                        "Log in as root@pam with its password, or set it in /etc/vzdump.conf");
            }
        });
        if (!change.creates()) preflight.need("/storage/" + storageOf(change.from()), "Datastore.Allocate");
        if (!job.has("dumpdir")
                && !call.inputs().isUnknown(STORAGE)
                && (change.creates() || change.changes("storage"))) {
            preflight.need("/storage/" + storageOf(job), "Datastore.Allocate");
            checkStorage(STORAGE, storageOf(job), "backup");
        }
        String fleecing = job.options("fleecing").get("storage");
        if (fleecing != null && change.changes("fleecing")) {
            preflight.need("/storage/" + fleecing, "Datastore.AllocateSpace");
            checkStorage(PropertyPath.of("fleecing", "storage"), fleecing, "images");
        }
        String pool = job.get("pool");
        if (pool != null && change.changes("pool")) {
            preflight.pool(PropertyPath.of("pool"), pool);
            preflight.need("/pool/" + pool, "VM.Backup");
        }
        String node = job.get("node");
        var nodes = call.cluster().nodes().get(call.context()).keySet();
        if (node != null && change.changes("node") && !nodes.contains(node)) {
            problems()
                    .error(
                            PropertyPath.of("node"),
                            "the cluster has no node \"" + node + "\"",
                            Preflight.hint(node, nodes));
        }
        if (change.changes("schedule")) checkSchedule(job);
        new NamedGuests(call, BackupJobApi.VM_IDS).warnOfMissing();
    }

    /** Proxmox takes any storage, and fails each time that the job runs. */
    private void checkStorage(PropertyPath path, String name, String content) {
        if (!call.preflight().permissions().maySeeStorage(name)) return;
        Map<String, Boolean> suitable = new TreeMap<>();
        call.get(ApiRequest.get("list the storages", ApiPath.of("storage")))
                .forEach(storage -> suitable.put(
                        storage.path("storage").asText(),
                        Spellings.words(storage.path("content").asText()).contains(content)));
        if (!suitable.getOrDefault(name, false)) {
            String cause = suitable.containsKey(name)
                    ? "storage %s does not take %s content".formatted(name, content)
                    : "the cluster has no storage \"" + name + "\"";
            suitable.values().removeIf(takes -> !takes);
            problems().error(path, cause, Preflight.hint(name, suitable.keySet()));
        }
    }

    /** Proxmox's own parser judges it. */
    private void checkSchedule(ObjectConfig job) {
        ApiRequest request = ApiRequest.get("check the schedule", ApiPath.of("cluster", "jobs", "schedule-analyze"))
                .with("schedule", job.get("schedule"))
                .with("iterations", 1);
        try {
            if (call.get(request).isEmpty()) {
                problems()
                        .warning(
                                SCHEDULE,
                                call.engine().name() + " will never run",
                                "Give a date that is still to come");
            }
        } catch (PveException.Refused refused) {
            if (refused.status() != 400) throw refused;
            problems()
                    .error(
                            SCHEDULE,
                            "Proxmox cannot read \"" + job.get("schedule") + "\"",
                            "Give a calendar event such as 02:30, mon..fri 21:00 or */4:00; cron's five fields do not work");
        }
    }

    private Problems problems() {
        return call.preflight().problems();
    }
}
