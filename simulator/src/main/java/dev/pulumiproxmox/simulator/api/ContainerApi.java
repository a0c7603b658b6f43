package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.flag;
import static dev.pulumiproxmox.simulator.schema.Field.integer;
import static dev.pulumiproxmox.simulator.schema.Field.number;
import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.container.Container;
import dev.pulumiproxmox.simulator.container.ContainerCloning;
import dev.pulumiproxmox.simulator.container.ContainerCreation;
import dev.pulumiproxmox.simulator.container.ContainerDestruction;
import dev.pulumiproxmox.simulator.container.ContainerMigration;
import dev.pulumiproxmox.simulator.container.ContainerStatus;
import dev.pulumiproxmox.simulator.container.ContainerTemplating;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.ha.HaManager;
import dev.pulumiproxmox.simulator.schema.ContainerKeys;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import dev.pulumiproxmox.simulator.task.Task;
import dev.pulumiproxmox.simulator.task.TaskContext;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Listing, creating, cloning, templating, migrating and destroying containers. */
final class ContainerApi {
    private ContainerApi() {}

    static void register(Router router) {
        router.on("GET", Router.NODE + "/lxc").returns(call -> call.cluster().vms.guests().stream()
                .filter(guest -> guest instanceof Container
                        && guest.node().equals(call.node())
                        && call.caller().has("/vms/" + guest.id(), "VM.Audit"))
                .map(guest -> ContainerStatus.listed(call.cluster(), (Container) guest))
                .toList());
        router.on("POST", Router.NODE + "/lxc")
                .takes(Schema.of("vmid", Formats.VMID.required())
                        .with("ostemplate", text().maxLength(255).required())
                        .with("password", text().minLength(5))
                        .with("ssh-public-keys", text())
                        .with("pool", Formats.POOL_ID)
                        .with("storage", Formats.STORAGE_ID)
                        .with("bwlimit", number().min(0))
                        .with("unique", flag().requiring("restore"))
                        .flags("force restore ignore-unpack-errors start ha-managed")
                        .including(ContainerKeys.ALL))
                .returns(ContainerApi::create);
        router.on("POST", Router.CONTAINER + "/clone")
                .guardedBy(VmApi::requireCloneRights)
                .takes(Schema.of("newid", Formats.VMID.required())
                        .with("hostname", Formats.DNS_NAME)
                        .with("description", text())
                        .with("pool", Formats.POOL_ID)
                        .with("snapname", SnapshotApi.NAME)
                        .with("storage", Formats.STORAGE_ID)
                        .with("target", Formats.NODE)
                        .with("bwlimit", number().min(0))
                        .flags("full"))
                .returns(call -> call.forkForVm(
                        "vzclone",
                        new ContainerCloning(call.cluster(), call.caller(), call.node(), call.vmId(), call.params())
                                .prepare()));
        router.on("POST", Router.CONTAINER + "/template")
                .needsOnVm("VM.Allocate")
                .runs(ContainerApi::makeTemplate);
        router.on("GET", Router.CONTAINER + "/migrate")
                .needsOnVm("VM.Migrate")
                .takes(Schema.of("target", Formats.NODE))
                .returns(ContainerApi::migrationTargets);
        router.on("POST", Router.CONTAINER + "/migrate")
                .needsOnVm("VM.Migrate")
                .takes(Schema.of("target", Formats.NODE.required())
                        .with("target-storage", text())
                        .with("timeout", integer())
                        .with("bwlimit", number().min(0))
                        .flags("online restart"))
                .returns(ContainerApi::migrate);
        router.on("DELETE", Router.CONTAINER)
                .needsOnVm("VM.Allocate")
                .takes(new Schema().flags("force purge destroy-unreferenced-disks"))
                .returns(ContainerApi::destroy);
    }

    private static String create(Call call) {
        Consumer<Task> build =
                new ContainerCreation(call.cluster(), call.caller(), call.node(), call.vmId(), call.params()).prepare();
        return call.forkForVm("vzcreate", build.andThen(task -> {
            if (call.isOn("start")) {
                // A task of its own, whose failure this one does not report.
                ContainerPowerApi.start(call);
            }
            if (call.isOn("ha-managed")) {
                new HaManager(call.cluster()).request(call.vmId(), call.isOn("start") ? "started" : "stopped");
            }
        }));
    }

    /** A task does the work, but the answer does not name it. */
    private static void makeTemplate(Call call) {
        var templating = new ContainerTemplating(call.cluster(), call.node(), call.vmId());
        call.cluster().locks.hold(TaskContext.REQUEST, GuestKind.CONTAINER, call.vmId(), templating::check);
        call.forkForVm("vztemplate", templating::run);
    }

    /** Unlike a VM's, this answer says nothing of storages. */
    private static Row migrationTargets(Call call) {
        if (call.cluster().isPve8()) {
            throw new ApiError(
                    501,
                    "Method 'GET /nodes/%s/lxc/%d/migrate' not implemented".formatted(call.node(), call.vmId()),
                    Map.of());
        }
        call.container().checkLock();
        return Row.of("running", call.container().isRunning())
                .with(
                        "allowed-nodes",
                        call.cluster().nodes.names().stream()
                                .filter(node -> !node.equals(call.node()))
                                .toList())
                .with("not-allowed-nodes", Map.of());
    }

    private static String migrate(Call call) {
        Cluster cluster = call.cluster();
        String target = MigrationApi.target(call);
        Container container = call.container();
        ApiError.failIf(
                container.isRunning() && !call.isOn("online") && !call.isOn("restart"),
                "can't migrate running container without --online or --restart");
        UnaryOperator<String> storageMap = MigrationApi.storageMap(call, GuestKind.CONTAINER, target);
        if (cluster.ha.manages(container.id())) {
            return MigrationApi.viaHa(call, container, target);
        }
        long timeout = call.findNumber("timeout").orElse(ContainerMigration.DEFAULT_TIMEOUT);
        return call.forkForVm("vzmigrate", task -> new ContainerMigration(cluster, task, container, target, storageMap)
                .run(call.isOn("online"), call.isOn("restart"), timeout));
    }

    private static String destroy(Call call) {
        var destruction = new ContainerDestruction(
                call.cluster(),
                call.node(),
                call.vmId(),
                call.isOn("purge"),
                call.isOn("destroy-unreferenced-disks"),
                call.isOn("force"));
        destruction.check();
        return call.forkForVm("vzdestroy", destruction::run);
    }
}
