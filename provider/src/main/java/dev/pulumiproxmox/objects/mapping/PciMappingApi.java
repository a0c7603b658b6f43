package dev.pulumiproxmox.objects.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectChange;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.MappingType;
import dev.pulumiproxmox.settings.Spellings;
import java.util.Objects;

/**
 * No VM starts with a device whose entry lacks its IOMMU group or its subsystem's ids. So a new entry gets them from the
 * node, as it does in Proxmox's web interface.
 */
final class PciMappingApi extends MappingApi<PciMappingArgs> {
    private static final String GROUP = "iommugroup";
    private static final String SUBSYSTEM = "subsystem-id";

    PciMappingApi() {
        super(PciMappingArgs.class, MappingType.PCI, "devices");
    }

    @Override
    public void preflight(ObjectCall<PciMappingArgs> call, ObjectChange change) {
        super.preflight(call, change);
        for (ObjectConfig entry : change.to().entries(MAP)) {
            if (!isToComplete(entry, change.from())) continue;
            call.preflight().needAny("/", "Sys.Audit", "Sys.Modify");
            Listed.Node node = call.cluster().nodes().get(call.context()).get(nodeOf(entry));
            if (node != null && !node.online()) {
                call.preflight()
                        .problems()
                        .error(
                                PropertyPath.of("devices"),
                                "node " + node.name() + " is offline, so its device cannot be read",
                                "Bring it back, or declare iommuGroup and subsystemId");
            }
        }
    }

    @Override
    public void create(ObjectCall<PciMappingArgs> call, ObjectConfig target) {
        super.create(call, completed(call, ObjectConfig.EMPTY, target));
    }

    @Override
    public void update(ObjectCall<PciMappingArgs> call, ObjectConfig live, ObjectConfig target) {
        super.update(call, live, completed(call, live, target));
    }

    private static ObjectConfig completed(ObjectCall<?> call, ObjectConfig live, ObjectConfig target) {
        return target.withEntries(
                MAP,
                target.entries(MAP).stream()
                        .map(entry -> isToComplete(entry, live) ? completed(call, entry) : entry)
                        .toList());
    }

    private static boolean isToComplete(ObjectConfig entry, ObjectConfig live) {
        return !(entry.has(GROUP) && entry.has(SUBSYSTEM))
                && live.entries(MAP).stream()
                        .noneMatch(old -> nodeOf(old).equals(nodeOf(entry))
                                && Objects.equals(old.get("path"), entry.get("path")));
    }

    /** Of several devices or functions, the first one counts. */
    private static ObjectConfig completed(ObjectCall<?> call, ObjectConfig entry) {
        String first = Spellings.words(entry.get("path")).get(0);
        String address = first.contains(".") ? first : first + ".0";
        String node = nodeOf(entry);
        JsonNode device = call.get(
                        ApiRequest.get("list the PCI devices of node " + node, ApiPath.node(node, "hardware", "pci")))
                .valueStream()
                .filter(listed -> listed.path("id").asText().equals(address))
                .findFirst()
                .orElse(MissingNode.getInstance());
        ObjectConfig result = entry;
        if (!entry.has(GROUP) && device.path(GROUP).asInt(-1) >= 0) {
            result = result.with(GROUP, device.path(GROUP).asText());
        }
        if (!entry.has(SUBSYSTEM) && device.has("subsystem_vendor")) {
            String ids = device.path("subsystem_vendor").asText() + ":"
                    + device.path("subsystem_device").asText();
            result = result.with(SUBSYSTEM, ids.replace("0x", ""));
        }
        return result;
    }
}
