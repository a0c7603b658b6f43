package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.integer;
import static dev.pulumiproxmox.simulator.schema.Field.oneOf;
import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Digests;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import dev.pulumiproxmox.simulator.vm.HaManager;
import java.util.Map;

/** High-availability resources. */
final class HaApi {
    private static final String RESOURCES = "/cluster/ha/resources";

    private HaApi() {}

    static void register(Router router) {
        Schema settings = Schema.of("state", oneOf("started stopped enabled disabled ignored"))
                .with("comment", text().maxLength(4096))
                .with("group", Formats.CONFIG_ID)
                .with("max_relocate max_restart", integer().min(0))
                .flags("failback");
        Schema type = Schema.of("type", oneOf("ct vm"));
        router.on("GET", RESOURCES)
                .needs("/", "Sys.Audit")
                .takes(type)
                .returns(call -> call.cluster().ha.all().keySet().stream()
                        .filter(vmId -> call.allows("type", "vm"))
                        .map(vmId -> describe(call, vmId))
                        .toList());
        router.on("GET", RESOURCES + "/{sid}")
                .needs("/", "Sys.Audit")
                .returns(call -> describe(call, configured(call)));
        router.on("POST", RESOURCES)
                .needs("/", "Sys.Console")
                .takes(Schema.of("sid", text().required()).including(settings).including(type))
                .runs(HaApi::add);
        router.on("PUT", RESOURCES + "/{sid}")
                .needs("/", "Sys.Console")
                .takes(settings)
                .runs(call -> set(call, configured(call)));
        router.on("DELETE", RESOURCES + "/{sid}")
                .needs("/", "Sys.Console")
                .takes(new Schema().flags("purge"))
                .runs(call -> call.cluster().ha.all().remove(configured(call)));
        router.on("POST", RESOURCES + "/{sid}/migrate")
                .needs("/", "Sys.Console")
                .takes(Schema.of("node", Formats.NODE.required()))
                .runs(call -> new HaManager(call.cluster())
                        .migrate(
                                configured(call),
                                call.cluster().nodes.get(call.node()).name()));
    }

    private static void add(Call call) {
        int vmId = vmId(call);
        ApiError.failIf(call.cluster().vms.find(vmId).isEmpty(), "unable to add service 'vm:" + vmId + "': no such VM");
        ApiError.failIf(
                call.cluster().ha.isConfigured(vmId),
                "create resource failed: resource ID 'vm:" + vmId + "' already defined");
        set(call, vmId);
    }

    private static void set(Call call, int vmId) {
        call.cluster().ha.set(vmId, call.params());
        new HaManager(call.cluster()).reconcile(vmId);
    }

    private static Row describe(Call call, int vmId) {
        var all = call.cluster().ha.all();
        var row = new Row();
        all.getOrDefault(vmId, Map.of())
                .forEach((key, value) -> row.with(key, key.matches("max_.*|failback") ? Long.valueOf(value) : value));
        return row.with("sid", "vm:" + vmId).with("type", "vm").with("digest", Digests.sha1(row.toString()));
    }

    private static int configured(Call call) {
        ApiError.failIf(!call.cluster().ha.isConfigured(vmId(call)), "no such resource 'vm:" + vmId(call) + "'");
        return vmId(call);
    }

    private static int vmId(Call call) {
        if (!call.get("sid").matches("(vm:)?\\d{3,9}")) {
            throw ApiError.badParameter("sid", "invalid format - value does not look like a valid ha resource id\n");
        }
        return Integer.parseInt(call.get("sid").replace("vm:", ""));
    }
}
