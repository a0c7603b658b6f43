package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.flag;
import static dev.pulumiproxmox.simulator.schema.Field.integer;
import static dev.pulumiproxmox.simulator.schema.Field.oneOf;
import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.ha.HaManager;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import dev.pulumiproxmox.simulator.schema.VmKeys;
import dev.pulumiproxmox.simulator.task.Task;
import dev.pulumiproxmox.simulator.vm.Cloning;
import dev.pulumiproxmox.simulator.vm.Creation;
import dev.pulumiproxmox.simulator.vm.Destruction;
import dev.pulumiproxmox.simulator.vm.Templating;
import dev.pulumiproxmox.simulator.vm.VmStatus;
import java.util.HashMap;
import java.util.List;
import java.util.function.Consumer;

/** Listing, creating, cloning, templating and destroying VMs. */
final class VmApi {
    private static final List<String> CREATE_CONTROLS =
            Text.list("vmid pool start ha-managed storage bwlimit import-working-storage live-restore");

    private VmApi() {}

    static void register(Router router) {
        router.on("GET", Router.NODE + "/qemu")
                .takes(new Schema().flags("full"))
                .returns(call -> call.cluster().vms.all().stream()
                        .filter(vm ->
                                vm.node().equals(call.node()) && call.caller().has("/vms/" + vm.id(), "VM.Audit"))
                        .map(vm -> VmStatus.listed(call.cluster(), vm))
                        .toList());
        router.on("POST", Router.NODE + "/qemu")
                .takes(Schema.of("vmid", Formats.VMID.required())
                        .with("pool", Formats.POOL_ID)
                        .with("storage import-working-storage", Formats.STORAGE_ID)
                        .with("bwlimit", integer().min(0))
                        .with("archive", text().maxLength(255))
                        .with("force unique", flag().requiring("archive"))
                        .flags("start ha-managed live-restore")
                        .including(VmKeys.ALL))
                .returns(VmApi::create);
        router.on("POST", Router.VM + "/clone")
                .guardedBy(VmApi::requireCloneRights)
                .takes(Schema.of("newid", Formats.VMID.required())
                        .with("name", Formats.DNS_NAME)
                        .with("description", text())
                        .with("pool", Formats.POOL_ID)
                        .with("snapname", Formats.CONFIG_ID.maxLength(40))
                        .with("storage", Formats.STORAGE_ID)
                        .with("format", oneOf("raw qcow2 vmdk"))
                        .with("target", Formats.NODE)
                        .with("bwlimit", integer().min(0))
                        .flags("full"))
                .returns(call -> {
                    var cloning = new Cloning(call.cluster(), call.caller(), call.node(), call.vmId(), call.params());
                    cloning.check();
                    return call.forkForVm("qmclone", cloning::run);
                });
        router.on("POST", Router.VM + "/template")
                .needsOnVm("VM.Allocate")
                .takes(Schema.of("disk", DiskApi.SLOT))
                .returns(call -> {
                    var templating = new Templating(
                            call.cluster(),
                            call.node(),
                            call.vmId(),
                            call.params().get("disk"));
                    templating.check();
                    return call.forkForVm("qmtemplate", templating::run);
                });
        router.on("DELETE", Router.VM)
                .needsOnVm("VM.Allocate")
                .takes(new Schema().flags("purge destroy-unreferenced-disks skiplock"))
                .returns(VmApi::destroy);
    }

    private static String create(Call call) {
        Cluster cluster = call.cluster();
        String pool = call.params().get("pool");
        cluster.access.pools().requireUsable(pool);
        call.find("storage").ifPresent(call.caller()::requireSpace);
        if (call.isOn("ha-managed")) {
            call.caller().require("/", "Sys.Console");
        }
        if (call.isOn("start")) {
            call.caller().requireOnVm(call.vmId(), pool, "VM.PowerMgmt");
        }
        if (!call.caller().mayAllocate(call.get("vmid"), pool)) {
            throw ApiError.forbidden("");
        }
        ApiError.failIf(call.find("archive").isPresent(), "the simulator has no backups to restore");
        var settings = new HashMap<>(call.params());
        CREATE_CONTROLS.forEach(settings::remove);
        Consumer<Task> build = new Creation(cluster, call.caller(), call.node(), call.vmId(), pool).prepare(settings);
        return call.forkForVm("qmcreate", build.andThen(task -> {
            if (call.isOn("ha-managed")) {
                new HaManager(cluster).request(call.vmId(), call.isOn("start") ? "started" : "stopped");
            } else if (call.isOn("start")) {
                // A task of its own, whose failure this one does not report.
                task.log("Execute autostart");
                PowerApi.start(call);
            }
        }));
    }

    static void requireCloneRights(Call call) {
        call.caller().require("/vms/" + call.get("vmid"), "VM.Clone");
        if (!call.caller().mayAllocate(call.get("newid"), call.params().get("pool"))) {
            throw ApiError.forbidden("");
        }
    }

    private static String destroy(Call call) {
        call.reserveForRoot("skiplock");
        var destruction = new Destruction(
                call.cluster(),
                call.node(),
                call.vmId(),
                call.isOn("purge"),
                call.isOn("destroy-unreferenced-disks"),
                call.isOn("skiplock"));
        destruction.check();
        return call.forkForVm("qmdestroy", destruction::run);
    }
}
