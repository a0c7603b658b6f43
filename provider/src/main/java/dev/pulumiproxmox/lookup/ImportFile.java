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

    /**
     * Names are not unique in Proxmox, so those that a language could confuse get their VMID. One that starts with a
     * digit gets the prefix, because it also names a variable.
     */
    static String of(String type, String prefix, List<GuestSummary> guests) {
        Map<String, Long> namesakes =
                guests.stream().collect(Collectors.groupingBy(ImportFile::letters, Collectors.counting()));
        ObjectNode file = JsonNodeFactory.instance.objectNode();
        ArrayNode resources = file.putArray("resources");
        for (GuestSummary guest : guests) {
            String name = guest.name().replaceAll("[^A-Za-z0-9]+", "-").replaceFirst("^[0-9]", prefix + "$0");
            // A YAML program reserves this name.
            boolean isTaken = namesakes.getOrDefault(letters(guest), 0L) > 1 || name.equalsIgnoreCase("pulumi");
            resources
                    .addObject()
                    .put("type", "proxmox:index:" + type)
                    .put("name", isTaken ? name + "-" + guest.vmId() : name)
                    .put("id", Integer.toString(guest.vmId()));
        }
        return file.toPrettyString();
    }

    private static String letters(GuestSummary guest) {
        return guest.name().replaceAll("[^A-Za-z0-9]", "").toLowerCase(Locale.ROOT);
    }
}
