package dev.pulumiproxmox.pve;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The three types of resource mapping, which give one name to a device or a directory on each node. */
public enum MappingType {
    PCI("pci", "PCI mapping", "PciMapping", "hostpci"),
    USB("usb", "USB mapping", "UsbMapping", "usb"),
    DIRECTORY("dir", "directory mapping", "DirectoryMapping", "virtiofs");

    private final String segment;
    private final String noun;
    private final String resource;
    private final String family;

    MappingType(String segment, String noun, String resource, String family) {
        this.segment = segment;
        this.noun = noun;
        this.resource = resource;
        this.family = family;
    }

    /** The type of mapping that a key of a VM can name. */
    public static Optional<MappingType> ofKey(String key) {
        return Arrays.stream(values())
                .filter(type -> key.startsWith(type.family) && key.matches("[a-z]+[0-9]+"))
                .findFirst();
    }

    /** The mapping that a VM's device names, if any. */
    public Optional<String> nameIn(String device) {
        return this == DIRECTORY
                ? PropertyString.parse(device, "dirid").get("dirid")
                : PropertyString.parse(device, "host").get("mapping");
    }

    public String noun() {
        return noun;
    }

    /** The provider's resource for it. */
    public String resource() {
        return resource;
    }

    /** The ACL path of all the mappings of this type. */
    public String aclPath() {
        return "/mapping/" + segment;
    }

    public String aclPath(String name) {
        return aclPath() + "/" + name;
    }

    /** What {@link Holders.Hold#volume} is for a device that names the mapping. No volume or host path looks like it. */
    public String heldAs(String name) {
        return "mapping/" + segment + "/" + name;
    }

    public ApiRequest list() {
        return ApiRequest.get("list the " + noun + "s", ApiPath.of("cluster", "mapping", segment));
    }

    /** The nodes of each mapping that the login may see. */
    public SharedRead<Map<String, Set<String>>> nodesByName(Cluster cluster) {
        return cluster.shared(list(), list -> list.valueStream()
                .collect(Collectors.toMap(mapping -> mapping.path("id").asText(), MappingType::nodesOf)));
    }

    private static Set<String> nodesOf(JsonNode mapping) {
        return mapping.path("map")
                .valueStream()
                .flatMap(entry -> PropertyString.parse(entry.asText(), null).get("node").stream())
                .collect(Collectors.toSet());
    }
}
