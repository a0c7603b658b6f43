package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.flag;
import static dev.pulumiproxmox.simulator.schema.Field.integer;
import static dev.pulumiproxmox.simulator.schema.Field.oneOf;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import dev.pulumiproxmox.simulator.schema.VmKeys;
import dev.pulumiproxmox.simulator.task.TaskContext;
import dev.pulumiproxmox.simulator.vm.CloudInit;
import dev.pulumiproxmox.simulator.vm.ConfigViews;
import dev.pulumiproxmox.simulator.vm.Update;
import dev.pulumiproxmox.simulator.vm.UpdateRequest;
import java.util.Map;
import java.util.function.Consumer;

/** Reading and changing a VM's configuration. PUT does at once what POST does in a task. */
final class ConfigApi {
    private static final String ANY_CONFIG = "VM.Config.Disk VM.Config.CDROM VM.Config.CPU VM.Config.Memory"
            + " VM.Config.Network VM.Config.HWType VM.Config.Options VM.Config.Cloudinit";

    private ConfigApi() {}

    static void register(Router router) {
        Schema update = Schema.of("delete revert", Formats.CONFIG_IDS)
                .with("digest", Formats.DIGEST)
                .with("force", flag().requiring("delete"))
                .flags("skiplock")
                .including(VmKeys.ALL);
        router.on("GET", Router.VM + "/config")
                .needsOnVm("VM.Audit")
                .takes(Schema.of("snapshot", SnapshotApi.NAME).flags("current"))
                .returns(call -> call.find("snapshot")
                        .map(name -> ConfigViews.snapshot(call.vm(), name)
                                .with("digest", call.vm().digest()))
                        .orElseGet(() -> ConfigViews.config(call.vm(), call.isOn("current"))));
        router.on("GET", Router.VM + "/pending").needsOnVm("VM.Audit").returns(call -> ConfigViews.pending(call.vm()));
        router.on("PUT", Router.VM + "/config")
                .needsOnVm(ANY_CONFIG)
                .takes(update)
                .runs(call -> prepare(call, call.params()).accept(TaskContext.REQUEST));
        router.on("POST", Router.VM + "/config")
                .needsOnVm(ANY_CONFIG)
                .takes(Schema.of("background_delay", integer().min(1).max(30))
                        .with("import-working-storage", Formats.STORAGE_ID)
                        .including(update))
                .returns(call -> call.afterDelay(
                        "background_delay",
                        call.fork("qmconfig", call.vmId(), prepare(call, call.params())::accept),
                        "failed to update VM " + call.vmId() + ": "));
        router.on("PUT", Router.VM + "/unlink")
                .needsOnVm("VM.Config.Disk")
                .takes(Schema.of("idlist", Formats.CONFIG_IDS.required()).flags("force"))
                .runs(call -> prepare(
                                call,
                                Map.of(
                                        "delete",
                                        call.get("idlist"),
                                        "force",
                                        call.find("force").orElse("0")))
                        .accept(TaskContext.REQUEST));
        router.on("GET", Router.VM + "/cloudinit").needsOnVm("VM.Audit").returns(call -> cloudInit(call)
                .changes());
        router.on("GET", Router.VM + "/cloudinit/dump")
                .needsOnVm("VM.Audit")
                .takes(Schema.of("type", oneOf("user network meta").required()))
                .returns(call -> cloudInit(call)
                        .dump(call.get("type"), call.caller().has("/vms/" + call.vmId(), "VM.Config.Cloudinit")));
        router.on("PUT", Router.VM + "/cloudinit")
                .needsOnVm("VM.Config.Cloudinit")
                .runs(call -> call.cluster().locks.hold(TaskContext.REQUEST, call.vmId(), () -> {
                    call.vm().checkLock();
                    cloudInit(call).reload();
                }));
    }

    private static Consumer<TaskContext> prepare(Call call, Map<String, String> params) {
        Cluster cluster = call.cluster();
        call.reserveForRoot("skiplock");
        var request = UpdateRequest.of(cluster, call.caller(), call.node(), call.vmId(), params);
        // Version 8 waits for the file lock before it looks at the VM.
        if (!cluster.isPve8()) {
            request.checkAgainst(call.vm());
        }
        return work -> cluster.locks.hold(
                work, call.vmId(), () -> new Update(cluster, call.caller(), work, call.vm(), request).run());
    }

    private static CloudInit cloudInit(Call call) {
        return new CloudInit(call.cluster(), call.vm());
    }
}
