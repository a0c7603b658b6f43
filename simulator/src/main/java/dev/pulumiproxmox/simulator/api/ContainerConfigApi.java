package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.matching;
import static dev.pulumiproxmox.simulator.schema.Field.number;
import static dev.pulumiproxmox.simulator.schema.Field.oneOf;

import dev.pulumiproxmox.simulator.container.Container;
import dev.pulumiproxmox.simulator.container.ContainerUpdate;
import dev.pulumiproxmox.simulator.container.MountChange;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.schema.ContainerKeys;
import dev.pulumiproxmox.simulator.schema.DriveSchemas;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import dev.pulumiproxmox.simulator.vm.ConfigViews;
import java.util.Map;

/** Reading and changing a container's configuration and volumes. */
final class ContainerConfigApi {
    private static final String ANY_CONFIG =
            "VM.Config.Disk VM.Config.CPU VM.Config.Memory VM.Config.Network VM.Config.Options";

    /** It often holds secrets, so reading it takes VM.Config.Options. */
    private static final String RESTRICTED = "env";

    private ContainerConfigApi() {}

    static void register(Router router) {
        String slots = String.join(" ", ContainerKeys.SLOTS);
        router.on("GET", Router.CONTAINER + "/config")
                .needsOnVm("VM.Audit")
                .takes(Schema.of("snapshot", SnapshotApi.NAME).flags("current"))
                .returns(ContainerConfigApi::config);
        router.on("GET", Router.CONTAINER + "/pending")
                .needsOnVm("VM.Audit")
                .returns(call -> ConfigViews.pending(call.container()).stream()
                        .filter(row -> !RESTRICTED.equals(row.get("key")) || seesAll(call))
                        .toList());
        router.on("PUT", Router.CONTAINER + "/config")
                .needsOnVm(ANY_CONFIG)
                .takes(Schema.of("delete revert", Formats.CONFIG_IDS)
                        .with("digest", Formats.DIGEST)
                        .including(ContainerKeys.ALL))
                .runs(call -> new ContainerUpdate(call.cluster(), call.caller(), call.node(), call.vmId())
                        .run(call.params()));
        router.on("PUT", Router.CONTAINER + "/resize")
                .needsOnVm("VM.Config.Disk")
                .takes(Schema.of("disk", oneOf(slots).required())
                        .with("size", matching("\\+?\\d+(\\.\\d+)?[KMGT]?").required())
                        .with("digest", Formats.DIGEST))
                .returns(call -> {
                    change(call).checkResize();
                    return call.forkForVm("resize", change(call)::resize);
                });
        Field anySlot = oneOf(slots + " " + String.join(" ", DriveSchemas.UNUSED_SLOTS));
        router.on("POST", Router.CONTAINER + "/move_volume")
                .needsOnVm("VM.Config.Disk")
                .takes(Schema.of("volume", anySlot.required())
                        .with("target-volume", anySlot)
                        .with("storage", Formats.STORAGE_ID)
                        .with("target-vmid", Formats.VMID)
                        .with("digest target-digest", Formats.DIGEST)
                        .with("bwlimit", number().min(0))
                        .flags("delete"))
                .returns(ContainerConfigApi::move);
    }

    private static Row config(Call call) {
        if (call.find("snapshot").isPresent() && call.isOn("current")) {
            String problem = "cannot use 'snapshot' parameter with 'current'";
            throw ApiError.badParameters(Map.of("snapshot", problem, "current", problem));
        }
        Container container = call.container();
        Row config = call.find("snapshot")
                .map(name -> ConfigViews.snapshot(container, name).with("digest", container.digest()))
                .orElseGet(() -> ConfigViews.config(container, call.isOn("current")));
        if (!seesAll(call)) {
            config.remove(RESTRICTED);
        }
        return config;
    }

    private static boolean seesAll(Call call) {
        return call.caller().has("/vms/" + call.vmId(), "VM.Config.Options");
    }

    private static String move(Call call) {
        ApiError.failIf(
                call.find("storage").isPresent() && call.find("target-vmid").isPresent(),
                "either set storage or target-vmid, but not both");
        MountChange change = change(call);
        if (DiskApi.movesToStorage(call)) {
            return call.forkForVm("move_volume", change.prepareMove());
        }
        String subject = call.vmId() + "-" + call.get("volume") + ">"
                + change.checkReassignment().id() + "-" + change.targetSlot();
        return call.fork("move_volume", subject, change::reassign).upid().toString();
    }

    private static MountChange change(Call call) {
        return new MountChange(call.cluster(), call.caller(), call.node(), call.vmId(), call.params());
    }
}
