package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.integer;
import static dev.pulumiproxmox.simulator.schema.Field.oneOf;
import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.access.Accounts;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.http.Replies;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import dev.pulumiproxmox.simulator.task.Task;
import dev.pulumiproxmox.simulator.task.Tasks;
import dev.pulumiproxmox.simulator.task.Upid;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tasks. Each is known only to the node that runs it. */
final class TaskApi {
    private static final String TASK = Router.NODE + "/tasks/{upid}";

    private TaskApi() {}

    static void register(Router router) {
        Schema paging = Schema.of("start limit", integer().min(0));
        router.on("GET", Router.NODE + "/tasks")
                .takes(Schema.of("source", oneOf("archive active all"))
                        .with("vmid", Formats.VMID)
                        .with("since until", integer())
                        .with("typefilter userfilter", text())
                        .flags("errors")
                        .including(paging))
                .returns(TaskApi::list);
        router.on("GET", "/cluster/tasks").returns(call -> call.cluster().tasks.all().stream()
                .filter(task -> maySee(call, task.upid()))
                .map(TaskApi::listed)
                .toList());
        router.on("GET", TASK + "/status").returns(call -> {
            Task task = find(call, "Sys.Audit");
            return describe(task)
                    .with("status", task.isRunning() ? "running" : "stopped")
                    .with("exitstatus", task.exitStatus());
        });
        router.on("GET", TASK + "/log").takes(paging).returns(TaskApi::log);
        router.on("DELETE", TASK).runs(call -> find(call, "Sys.Modify").interrupt());
    }

    private static Replies.Page list(Call call) {
        Tasks tasks = call.cluster().tasks;
        String source = call.find("source").orElse("archive");
        var matching = new ArrayList<Task>();
        for (Task task :
                call.find("vmid").map(tasks::about).orElseGet(source.equals("active") ? tasks::running : tasks::all)) {
            Upid upid = task.upid();
            if (upid.node().equals(call.node())
                    && !source.equals(task.isRunning() ? "archive" : "active")
                    && call.allows("typefilter", upid.type())
                    && upid.owner().contains(call.find("userfilter").orElse(""))
                    && upid.started() >= call.findNumber("since").orElse(0L)
                    && upid.started() <= call.findNumber("until").orElse(Long.MAX_VALUE)
                    && (!call.isOn("errors") || task.failed())
                    && maySee(call, upid)) {
                matching.add(task);
            }
        }
        Collections.reverse(matching);
        return new Replies.Page(
                page(call, matching.stream()).map(TaskApi::listed).toList(), matching.size());
    }

    private static Replies.Page log(Call call) {
        List<String> written = find(call, "Sys.Audit").lines();
        List<String> lines = written.isEmpty() ? List.of("no content") : written;
        return new Replies.Page(
                page(call, IntStream.range(0, lines.size()).boxed())
                        .map(index -> Row.of("n", index + 1).with("t", lines.get(index)))
                        .toList(),
                lines.size());
    }

    private static <T> Stream<T> page(Call call, Stream<T> items) {
        long limit = call.findNumber("limit").orElse(50L);
        return items.skip(call.findNumber("start").orElse(0L)).limit(limit == 0 ? Long.MAX_VALUE : limit);
    }

    private static Task find(Call call, String privilegeForOthers) {
        Upid upid = Upid.parse(call.get("upid"));
        Task task = call.cluster()
                .tasks
                .find(upid)
                .filter(found -> upid.node().equals(call.node()))
                .orElseThrow(() -> ApiError.badParameter("upid", "no such task"));
        if (!owns(call, upid)) {
            call.caller().require("/nodes/" + call.node(), privilegeForOthers);
        }
        return task;
    }

    /** A user owns the tasks of their tokens, but a token only its own. */
    private static boolean owns(Call call, Upid upid) {
        return call.caller().id().equals(upid.owner()) || call.caller().id().equals(Accounts.userOf(upid.owner()));
    }

    private static boolean maySee(Call call, Upid upid) {
        return owns(call, upid) || call.caller().has("/nodes/" + upid.node(), "Sys.Audit");
    }

    private static Row listed(Task task) {
        Row row = describe(task);
        if (!task.isRunning()) {
            return row.with("status", task.exitStatus())
                    .with("endtime", task.ended().getEpochSecond());
        }
        row.remove("tokenid");
        return row.with("user", task.upid().owner()).with("status", "RUNNING").with("saved", "0");
    }

    private static Row describe(Task task) {
        Upid upid = task.upid();
        String user = Accounts.userOf(upid.owner());
        return Row.of("upid", upid.toString())
                .with("node", upid.node())
                .with("pid", upid.pid())
                .with("pstart", upid.processStart())
                .with("starttime", upid.started())
                .with("type", upid.type())
                .with("id", upid.id())
                .with("user", user)
                .with("tokenid", user.equals(upid.owner()) ? null : upid.owner().substring(user.length() + 1));
    }
}
