package dev.pulumiproxmox.lookup;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The file that {@code pulumi import --file} takes. */
final class ImportFile {
    private ImportFile() {}

    /** Names are not unique in Proxmox, so those that a language could confuse get their VMID. */
    static String of(List<VirtualMachineSummary> vms) {
        Map<String, Long> namesakes =
                vms.stream().collect(Collectors.groupingBy(ImportFile::letters, Collectors.counting()));
        ObjectNode file = JsonNodeFactory.instance.objectNode();
        ArrayNode resources = file.putArray("resources");
        for (VirtualMachineSummary vm : vms) {
            String name = vm.name().replaceAll("[^A-Za-z0-9]+", "-").replaceFirst("^[0-9]", "vm-$0");
            resources
                    .addObject()
                    .put("type", "proxmox:index:VirtualMachine")
                    .put("name", namesakes.getOrDefault(letters(vm), 0L) > 1 ? name + "-" + vm.vmId() : name)
                    .put("id", Integer.toString(vm.vmId()));
        }
        return file.toPrettyString();
    }

    private static String letters(VirtualMachineSummary vm) {
        return vm.name().replaceAll("[^A-Za-z0-9]", "").toLowerCase(Locale.ROOT);
    }
}
