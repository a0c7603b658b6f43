package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import dev.pulumiproxmox.simulator.vm.ConfigViews;
import dev.pulumiproxmox.simulator.vm.Snapshots;
import java.util.function.Consumer;

/** Snapshots. Most refusals come from the task, not from the request. */
final class SnapshotApi {
    static final Field NAME = Formats.CONFIG_ID.maxLength(40);
    static final String MAY_READ = "VM.Snapshot VM.Snapshot.Rollback VM.Audit";

    private SnapshotApi() {}

    static void register(Router router) {
        register(router, GuestKind.VM, Schema.of("snapname", NAME.required()).flags("vmstate"), PowerApi::start);
        register(router, GuestKind.CONTAINER, Schema.of("snapname", NAME.required()), ContainerPowerApi::start);
    }

    private static void register(Router router, GuestKind kind, Schema taking, Consumer<Call> start) {
        String path = Router.guest(kind) + "/snapshot";
        router.on("GET", path).needsOnVm("VM.Audit").returns(call -> snapshots(kind, call)
                .list());
        router.on("GET", Router.guest(kind) + "/feature")
                .needsOnVm("VM.Audit")
                .takes(Schema.of("feature", Field.oneOf("snapshot clone copy").required()))
                .returns(call -> snapshots(kind, call).feature(call.get("feature")));
        router.on("POST", path)
                .needsOnVm("VM.Snapshot")
                .takes(taking.with("description", text()))
                .returns(call -> take(kind, call));
        router.on("GET", path + "/{snapname}/config")
                .needsOnVm(MAY_READ)
                .returns(call -> ConfigViews.snapshot(call.guest(kind), call.get("snapname")));
        router.on("PUT", path + "/{snapname}/config")
                .needsOnVm("VM.Snapshot")
                .takes(Schema.of("description", text()))
                .runs(call -> call.find("description")
                        .ifPresent(text -> snapshots(kind, call).describe(call.get("snapname"), text)));
        router.on("DELETE", path + "/{snapname}")
                .needsOnVm("VM.Snapshot")
                .takes(new Schema().flags("force"))
                .returns(call -> call.forkForVm(
                        kind.task("delsnapshot"), task -> snapshots(kind, call).delete(task, call.get("snapname"))));
        router.on("POST", path + "/{snapname}/rollback")
                .needsOnVm("VM.Snapshot VM.Snapshot.Rollback")
                .takes(new Schema().flags("start"))
                .returns(call -> call.forkForVm(kind.task("rollback"), task -> {
                    snapshots(kind, call).rollBack(task, call.get("snapname"));
                    if (call.isOn("start")) {
                        start.accept(call);
                    }
                }));
    }

    private static String take(GuestKind kind, Call call) {
        String name = call.get("snapname");
        ApiError.failIf(
                name.equals("current")
                        || (kind == GuestKind.VM ? name.equalsIgnoreCase("pending") : name.equals("vzdump")),
                "unable to use snapshot name '" + Text.lower(name) + "' (reserved name)");
        return call.forkForVm(kind.task("snapshot"), task -> snapshots(kind, call)
                .take(task, name, call.find("description").orElse("")));
    }

    private static Snapshots snapshots(GuestKind kind, Call call) {
        return new Snapshots(call.cluster(), kind, call.node(), call.vmId());
    }
}
