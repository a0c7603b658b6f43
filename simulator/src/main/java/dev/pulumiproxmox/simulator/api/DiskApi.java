package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.integer;
import static dev.pulumiproxmox.simulator.schema.Field.matching;
import static dev.pulumiproxmox.simulator.schema.Field.oneOf;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.schema.DriveSchemas;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import dev.pulumiproxmox.simulator.vm.DiskChange;
import java.util.Map;

/** Resizing and moving disks. */
final class DiskApi {
    static final Field SLOT = oneOf(String.join(" ", DriveSchemas.SLOTS));

    private DiskApi() {}

    static void register(Router router) {
        Field anySlot = oneOf(String.join(" ", DriveSchemas.SLOTS) + " " + String.join(" ", DriveSchemas.UNUSED_SLOTS));
        router.on("PUT", Router.VM + "/resize")
                .needsOnVm("VM.Config.Disk")
                .takes(Schema.of("disk", SLOT.required())
                        .with("size", matching("\\+?\\d+(\\.\\d+)?[KMGT]?").required())
                        .with("digest", Formats.DIGEST)
                        .flags("skiplock"))
                .returns(call -> {
                    call.reserveForRoot("skiplock");
                    return call.forkForVm("resize", change(call)::resize);
                });
        router.on("POST", Router.VM + "/move_disk")
                .needsOnVm("VM.Config.Disk")
                .takes(Schema.of("disk", anySlot.required())
                        .with("target-disk", anySlot)
                        .with("storage", Formats.STORAGE_ID)
                        .with("format", oneOf("raw qcow2 vmdk"))
                        .with("target-vmid", Formats.VMID)
                        .with("digest target-digest", Formats.DIGEST)
                        .with("bwlimit", integer().min(0))
                        .flags("delete"))
                .returns(DiskApi::move);
    }

    /** Refuses a move that names both a storage and a guest, or neither. */
    static boolean movesToStorage(Call call) {
        boolean toStorage = call.find("storage").isPresent();
        if (toStorage == call.find("target-vmid").isPresent()) {
            String problem = toStorage
                    ? "either set 'storage' or 'target-vmid', but not both"
                    : "both 'storage' and 'target-vmid' missing, either needs to be set";
            throw ApiError.badParameters(Map.of("storage", problem, "target-vmid", problem));
        }
        return toStorage;
    }

    private static String move(Call call) {
        DiskChange change = change(call);
        if (movesToStorage(call)) {
            change.checkMove();
            return call.forkForVm("qmmove", change::move);
        }
        String subject = call.vmId() + "-" + call.get("disk") + ">"
                + change.checkReassignment().id() + "-" + change.targetSlot();
        return call.fork("qmmove", subject, change::reassign).upid().toString();
    }

    private static DiskChange change(Call call) {
        return new DiskChange(call.cluster(), call.caller(), call.node(), call.vmId(), call.params());
    }
}
