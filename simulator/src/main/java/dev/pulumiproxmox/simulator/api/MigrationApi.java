package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.integer;
import static dev.pulumiproxmox.simulator.schema.Field.oneOf;
import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.ClusterGuest;
import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.ha.HaManager;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import dev.pulumiproxmox.simulator.vm.Drive;
import dev.pulumiproxmox.simulator.vm.Migration;
import dev.pulumiproxmox.simulator.vm.MigrationPreconditions;
import dev.pulumiproxmox.simulator.vm.Vm;
import java.util.HashMap;
import java.util.function.UnaryOperator;

/** Migration between nodes. */
final class MigrationApi {
    private MigrationApi() {}

    static void register(Router router) {
        router.on("GET", Router.VM + "/migrate")
                .needsOnVm("VM.Migrate")
                .takes(Schema.of("target", Formats.NODE))
                .returns(call -> {
                    call.vm().checkLock();
                    return new MigrationPreconditions(call.cluster(), call.vm()).describe();
                });
        router.on("POST", Router.VM + "/migrate")
                .needsOnVm("VM.Migrate")
                .takes(Schema.of("target", Formats.NODE.required())
                        .with("targetstorage migration_network", text())
                        .with("migration_type", oneOf("secure insecure"))
                        .with("bwlimit", integer().min(0))
                        .flags("force online with-conntrack-state with-local-disks"))
                .returns(MigrationApi::migrate);
    }

    private static String migrate(Call call) {
        Cluster cluster = call.cluster();
        String target = target(call);
        call.reserveForRoot("force migration_type migration_network");
        Vm vm = call.vm();
        vm.checkLock();
        ApiError.failIf(vm.isRunning() && !call.isOn("online"), "can't migrate running VM without --online");
        UnaryOperator<String> storageMap = storageMap(call, GuestKind.VM, target);
        for (Drive drive : vm.allDrives()) {
            if (drive.hasVolume()) {
                StorageSpec spec = cluster.storages.specOf(drive.file());
                cluster.storages.store(target, spec.isShared() ? spec.id() : storageMap.apply(spec.id()));
            }
        }
        if (cluster.ha.manages(vm.id())) {
            return viaHa(call, vm, target);
        }
        return call.forkForVm("qmigrate", task -> new Migration(cluster, task, vm, target, storageMap)
                .run(call.isOn("with-local-disks")));
    }

    static String target(Call call) {
        if (call.get("target").equals(call.node())) {
            throw ApiError.badParameter("target", "target is local node.");
        }
        return call.cluster().nodes.get(call.get("target")).name();
    }

    static String viaHa(Call call, ClusterGuest guest, String target) {
        return call.forkForVm("hamigrate", task -> {
            task.log("Requesting HA migration for " + guest.label() + " to node " + target);
            task.simulateWork();
            new HaManager(call.cluster()).migrate(guest.id(), target);
        });
    }

    /** The parameter lists {@code from:to} pairs, and perhaps one storage for the rest; 1 keeps each name. */
    static UnaryOperator<String> storageMap(Call call, GuestKind kind, String target) {
        boolean isVm = kind == GuestKind.VM;
        var targets = new HashMap<String, String>();
        for (String entry : Text.list(call.params().get(isVm ? "targetstorage" : "target-storage"))) {
            if (!entry.equals("1")) {
                String to = entry.substring(entry.indexOf(':') + 1);
                call.caller().require("/vms/" + call.vmId(), "VM.Config.Disk");
                StorageSpec spec = call.cluster().storages.store(target, to).spec();
                call.caller().requireSpace(to);
                ApiError.failIf(
                        !spec.holds(isVm ? "images" : "rootdir"),
                        "storage '" + to + "' does not support " + (isVm ? "vm images" : "CT rootdirs"));
                targets.put(entry.substring(0, Math.max(0, entry.indexOf(':'))), to);
            }
        }
        return storage -> targets.getOrDefault(storage, targets.getOrDefault("", storage));
    }
}
