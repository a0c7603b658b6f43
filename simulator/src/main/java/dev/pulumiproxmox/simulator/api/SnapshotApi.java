package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Shape;
import dev.pulumiproxmox.simulator.vm.Snapshots;

/** Snapshots. Every refusal of a change comes from its task. */
final class SnapshotApi {
    private static final String SNAPSHOTS = Router.VM + "/snapshot";

    private SnapshotApi() {}

    static void register(Router router) {
        router.on("GET", SNAPSHOTS).needsOnVm("VM.Audit").returns(call -> snapshots(call)
                .list());
        router.on("POST", SNAPSHOTS)
                .needsOnVm("VM.Snapshot")
                .takes(Shape.of("snapname", Formats.CONFIG_ID.maxLength(40).required())
                        .with("description", text())
                        .flags("vmstate"))
                .returns(call -> call.forkForVm("qmsnapshot", task -> snapshots(call)
                        .take(
                                task,
                                call.get("snapname"),
                                call.find("description").orElse(""))));
        router.on("DELETE", SNAPSHOTS + "/{snapname}")
                .needsOnVm("VM.Snapshot")
                .takes(new Shape().flags("force"))
                .returns(call ->
                        call.forkForVm("qmdelsnapshot", task -> snapshots(call).delete(task, call.get("snapname"))));
        router.on("POST", SNAPSHOTS + "/{snapname}/rollback")
                .needsOnVm("VM.Snapshot VM.Snapshot.Rollback")
                .takes(new Shape().flags("start"))
                .returns(call -> call.forkForVm("qmrollback", task -> {
                    snapshots(call).rollBack(task, call.get("snapname"));
                    if (call.isOn("start")) {
                        PowerApi.start(call);
                    }
                }));
    }

    private static Snapshots snapshots(Call call) {
        return new Snapshots(call.cluster(), call.node(), call.vmId());
    }
}
