package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.api.Operation.CREATE;
import static dev.pulumiproxmox.simulator.api.Operation.DELETE;
import static dev.pulumiproxmox.simulator.api.Operation.LIST;
import static dev.pulumiproxmox.simulator.api.Operation.READ;
import static dev.pulumiproxmox.simulator.api.Operation.UPDATE;

import dev.pulumiproxmox.simulator.cluster.MappingType;
import dev.pulumiproxmox.simulator.cluster.PciDevice;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.MappingSchemas;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** PCI, USB and directory mappings, and the hardware that they name. */
record MappingApi(MappingType type) {
    static void register(Router router) {
        for (MappingType type : MappingType.values()) {
            new MappingApi(type).kind().register(router);
        }
        router.on("GET", Router.NODE + "/hardware/pci")
                .needs("/", "Sys.Audit Sys.Modify")
                .returns(call -> call.cluster().settings.pciDevices.stream()
                        .filter(device -> device.node().equals(call.node()))
                        .map(PciDevice::describe)
                        .toList());
    }

    private ObjectKind kind() {
        String acl = "/mapping/" + type.id();
        String noun = type == MappingType.DIR ? "directory" : "hardware";
        Field map = Field.arrayOf(Field.formatted(entry -> type.entrySchema().check("map", entry)));
        return new ObjectKind("/cluster" + acl, "id", Formats.CONFIG_ID, call -> call.cluster()
                        .mappings
                        .of(type))
                .fields(Schema.of("description", MappingSchemas.DESCRIPTION)
                        .with("map", type == MappingType.USB ? map.required() : map)
                        .flags(type == MappingType.PCI ? "mdev live-migration-capable" : ""))
                .takes(Schema.of("map", map.required()), CREATE)
                .takes(Schema.of("check-node", Formats.NODE), LIST)
                .asSection()
                .withDigest()
                .withDelete("")
                .needs(acl, "Mapping.Modify", CREATE, DELETE)
                .needs(acl + "/{id}", "Mapping.Modify", UPDATE)
                .guardedBy(this::checkVisible, READ)
                .listsOnly(mapping -> isVisible(mapping.call(), mapping.id()))
                .missing("mapping '%s' not found", READ)
                .missing(type.id() + " ID '%s' does not exist", UPDATE)
                .exists(type.id() + " ID '%s' already defined")
                .failsAs("create " + noun + " mapping failed: ", CREATE)
                .failsAs("update " + noun + " mapping failed: ", UPDATE)
                .checks(this::checkEntries, CREATE)
                .rule(mapping -> checkEntries(mapping.call()), UPDATE)
                .rule(mapping -> mapping.values().with("type", type.id()), LIST, READ)
                .rule(this::addChecks, LIST);
    }

    private boolean isVisible(Call call, String id) {
        return call.caller().hasAny("/mapping/" + type.id() + "/" + id, "Mapping.Modify Mapping.Use Mapping.Audit");
    }

    private void checkVisible(Call call) {
        if (!isVisible(call, call.get("id"))) {
            throw ApiError.forbidden("");
        }
    }

    /** Only directories are checked, and only on the node that answers. */
    private void checkEntries(Call call) {
        ApiError.failIf(call.find("map").isEmpty(), "missing value for required option 'map'");
        if (type != MappingType.DIR) {
            return;
        }
        var counts = new TreeMap<String, Integer>();
        for (String text : call.repeated().getOrDefault("map", List.of())) {
            Map<String, String> entry = type.entrySchema().parse(text);
            String node = entry.getOrDefault("node", "");
            type.problem(call.get("id"), entry, call.cluster().settings)
                    .ifPresent(problem -> ApiError.failIf(node.equals(call.entryNode()), problem));
            counts.merge(node, 1, Integer::sum);
        }
        counts.forEach(
                (node, count) -> ApiError.failIf(count > 1, "Node '" + node + "' is specified " + count + " times."));
    }

    private void addChecks(ObjectCall mapping) {
        mapping.call().find("check-node").ifPresent(node -> {
            mapping.cluster().nodes.reach(node);
            var entries = type.entriesOn(mapping.before(), node);
            List<Row> findings = entries.isEmpty()
                    ? List.of(Row.of("severity", "warning").with("message", "No mapping for node " + node + "."))
                    : entries.stream()
                            .flatMap(entry -> type.problem(mapping.id(), entry, mapping.cluster().settings).stream())
                            .map(problem -> Row.of("severity", "error")
                                    .with("message", "Invalid configuration: " + problem + "\n"))
                            .toList();
            mapping.values().with(type == MappingType.USB ? "errors" : "checks", findings);
        });
    }
}
