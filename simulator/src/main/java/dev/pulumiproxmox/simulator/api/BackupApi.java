package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.api.Operation.CREATE;
import static dev.pulumiproxmox.simulator.api.Operation.DELETE;
import static dev.pulumiproxmox.simulator.api.Operation.LIST;
import static dev.pulumiproxmox.simulator.api.Operation.READ;
import static dev.pulumiproxmox.simulator.api.Operation.UPDATE;

import dev.pulumiproxmox.simulator.backup.JobOptions;
import dev.pulumiproxmox.simulator.backup.Schedule;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Backup jobs. */
final class BackupApi {
    static final String PATH = "/cluster/backup";

    private static final String ALL_DAYS = "mon,tue,wed,thu,fri,sat,sun";
    private static final Field DAYS = Field.formatted(days -> Text.list(days)
            .forEach(day -> ApiError.failIf(!Text.list(ALL_DAYS).contains(day), "invalid day '" + day + "'")));

    private BackupApi() {}

    static void register(Router router) {
        new ObjectKind(PATH, "id", Field.matching("\\S+").maxLength(50), call -> call.cluster().backupJobs.all)
                .fields(JobOptions.FIELDS)
                .takes(Schema.of("id", Formats.CONFIG_ID), CREATE)
                .takes(Schema.of("delete", Formats.CONFIG_IDS), UPDATE)
                .takes(
                        Schema.of("starttime", Field.matching("\\d{1,2}:\\d{1,2}"))
                                .with("dow", DAYS.requiring("starttime")),
                        CREATE,
                        UPDATE)
                .identifiedBy((call, id) -> id.isEmpty() ? UUID.randomUUID().toString() : id)
                .asSection()
                .escapes("comment")
                .needs("/", "Sys.Audit", LIST, READ)
                .needs("/", "Sys.Modify", CREATE, UPDATE, DELETE)
                .missing(BackupApi::noSuchJob, READ, DELETE)
                .missing("no such vzdump job", UPDATE)
                .exists("Job '%s' already exists")
                .failsAs("", CREATE, UPDATE, DELETE)
                .checks(call -> checkParameters(call, true), CREATE)
                .checks(call -> checkParameters(call, false), UPDATE)
                .rule(job -> job.values().putIfAbsent("enabled", 1L), CREATE)
                .rule(BackupApi::merge, UPDATE)
                .rule(BackupApi::complete, CREATE, UPDATE)
                .rule(BackupApi::describe, LIST, READ)
                .register(router);
    }

    static ApiError noSuchJob(String id) {
        return ApiError.badParameter("id", "No such job '" + id + "'");
    }

    private static void checkParameters(Call call, boolean create) {
        if (!call.caller().isRoot()) {
            checkPrivileges(call, create);
        }
        call.find("pool").filter(pool -> !pool.isEmpty()).ifPresent(pool -> {
            call.cluster().access.pools().requireUsable(pool);
            call.caller().require("/pool/" + pool, "VM.Backup");
        });
        boolean oldStyle = call.find("starttime").isPresent();
        if (oldStyle && call.find("schedule").isPresent()) {
            throw ApiError.badParameter("starttime", "'starttime' and 'schedule' cannot both be set");
        }
        if (create && !oldStyle && call.find("schedule").isEmpty()) {
            throw ApiError.badParameter("schedule", "neither 'starttime' nor 'schedule' were set");
        }
        ApiError.failIf(call.params().isEmpty(), "no options specified");
    }

    private static void checkPrivileges(Call call, boolean create) {
        for (String key : List.of("tmpdir", "dumpdir", "script")) {
            if (call.find(key).isPresent() || deleted(call).contains(key)) {
                throw ApiError.badParameter(key, "Only root may set this option.");
            }
        }
        call.find("fleecing")
                .map(value -> JobOptions.parse("fleecing", value).get("storage"))
                .ifPresent(storage -> call.caller().require("/storage/" + storage, "Datastore.AllocateSpace"));
        if (create || call.find("storage").isPresent() || deleted(call).contains("storage")) {
            requireStorage(call, call.find("storage").orElse("local"));
        }
    }

    /** A new selection drops the old one. */
    private static void merge(ObjectCall job) {
        Call call = job.call();
        Row values = job.values();
        Row sent = new Row().withAll(call.params());
        // An exclude in the request implies all, and so is a new selection.
        JobOptions.verify(sent);
        if (!call.caller().isRoot()) {
            ApiError.failIf(
                    job.before().containsKey("dumpdir"), "only root@pam may edit jobs with a 'dumpdir' option.");
            requireStorage(call, job.before().getOrDefault("storage", "local"));
        }
        for (String key : deleted(call)) {
            if (JobOptions.FIELDS.field(key) == null || key.matches("schedule|enabled")) {
                throw ApiError.badParameter("delete", "unknown option '" + key + "'");
            }
            if (!sent.containsKey(key)) {
                values.remove(key);
            }
        }
        if (sent.containsKey("vmid")) {
            List.of("all", "exclude", "pool").forEach(values::remove);
        } else if (sent.isOn("all")) {
            List.of("vmid", "pool").forEach(values::remove);
        } else if (JobOptions.isSet(values, "pool")) {
            List.of("vmid", "all", "exclude").forEach(values::remove);
        }
    }

    private static void complete(ObjectCall job) {
        String days = String.join(",", Text.list(job.call().find("dow").orElse(ALL_DAYS)));
        job.call().find("starttime").ifPresent(time -> job.values()
                .with("schedule", days.equals(ALL_DAYS) ? time : (days + " " + time).strip()));
        JobOptions.verify(job.values());
        JobOptions.requireSelection(job.values());
    }

    private static void describe(ObjectCall job) {
        Row values = job.values().with("id", job.id()).with("type", "vzdump");
        JobOptions.PROPERTY_STRINGS
                .keySet()
                .forEach(key -> values.computeIfPresent(key, (name, text) -> JobOptions.parse(name, text.toString())));
        Optional.of(values.text("schedule"))
                .filter(schedule -> job.operation() == LIST && Schedule.FIELD.problem(schedule) == null)
                .flatMap(schedule ->
                        Schedule.parse(schedule).next(job.cluster().timeline.seconds()))
                .ifPresent(run -> values.with("next-run", run));
    }

    private static void requireStorage(Call call, Object storage) {
        call.caller().require("/storage/" + storage, "Datastore.Allocate");
    }

    private static List<String> deleted(Call call) {
        return Text.list(call.params().get("delete"));
    }
}
