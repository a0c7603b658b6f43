package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import dev.pulumiproxmox.simulator.vm.ConfigViews;
import dev.pulumiproxmox.simulator.vm.Snapshots;

/** Snapshots. Most refusals come from the task, not from the request. */
final class SnapshotApi {
    static final Field NAME = Formats.CONFIG_ID.maxLength(40);
    static final String MAY_READ = "VM.Snapshot VM.Snapshot.Rollback VM.Audit";
    private static final String SNAPSHOTS = Router.VM + "/snapshot";

    private SnapshotApi() {}

    static void register(Router router) {
        router.on("GET", SNAPSHOTS).needsOnVm("VM.Audit").returns(call -> snapshots(call)
                .list());
        router.on("GET", Router.VM + "/feature")
                .needsOnVm("VM.Audit")
                .takes(Schema.of("feature", Field.oneOf("snapshot clone copy").required()))
                .returns(call -> snapshots(call).feature(call.get("feature")));
        router.on("POST", SNAPSHOTS)
                .needsOnVm("VM.Snapshot")
                .takes(Schema.of("snapname", NAME.required())
                        .with("description", text())
                        .flags("vmstate"))
                .returns(SnapshotApi::take);
        router.on("GET", SNAPSHOTS + "/{snapname}/config")
                .needsOnVm(MAY_READ)
                .returns(call -> ConfigViews.snapshot(call.vm(), call.get("snapname")));
        router.on("PUT", SNAPSHOTS + "/{snapname}/config")
                .needsOnVm("VM.Snapshot")
                .takes(Schema.of("description", text()))
                .runs(call -> call.find("description")
                        .ifPresent(text -> snapshots(call).describe(call.get("snapname"), text)));
        router.on("DELETE", SNAPSHOTS + "/{snapname}")
                .needsOnVm("VM.Snapshot")
                .takes(new Schema().flags("force"))
                .returns(call ->
                        call.forkForVm("qmdelsnapshot", task -> snapshots(call).delete(task, call.get("snapname"))));
        router.on("POST", SNAPSHOTS + "/{snapname}/rollback")
                .needsOnVm("VM.Snapshot VM.Snapshot.Rollback")
                .takes(new Schema().flags("start"))
                .returns(call -> call.forkForVm("qmrollback", task -> {
                    snapshots(call).rollBack(task, call.get("snapname"));
                    if (call.isOn("start")) {
                        PowerApi.start(call);
                    }
                }));
    }

    private static String take(Call call) {
        String name = call.get("snapname");
        ApiError.failIf(
                name.equals("current") || name.equalsIgnoreCase("pending"),
                "unable to use snapshot name '" + Text.lower(name) + "' (reserved name)");
        return call.forkForVm("qmsnapshot", task -> snapshots(call)
                .take(task, name, call.find("description").orElse("")));
    }

    private static Snapshots snapshots(Call call) {
        return new Snapshots(call.cluster(), call.node(), call.vmId());
    }
}
