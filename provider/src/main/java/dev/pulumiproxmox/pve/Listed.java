package dev.pulumiproxmox.pve;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The entries of the API's lists. */
public final class Listed {
    private static final Pattern SEPARATORS = Pattern.compile("[;,\\s]+");

    private Listed() {}

    /**
     * A guest in the cluster's list. That it exists, its node, pool and tags are current; name, template and status lag
     * by up to 10 s, and may be those of an earlier VM with this id.
     *
     * @param qemu false for a container
     */
    public record Vm(
            int id,
            String node,
            @Nullable String name,
            @Nullable String pool,
            List<String> tags,
            boolean template,
            String status,
            boolean qemu) {
        public GuestKind kind() {
            return qemu ? GuestKind.VM : GuestKind.CONTAINER;
        }

        static Vm of(JsonNode json) {
            return new Vm(
                    json.path("vmid").asInt(),
                    json.path("node").asText(),
                    text(json, "name"),
                    text(json, "pool"),
                    tagsOf(json),
                    flag(json, "template"),
                    json.path("status").asText("unknown"),
                    json.path("type").asText().equals("qemu"));
        }
    }

    /** A guest in its node's list, which is current. One without a name is listed as {@code VM 100}. */
    public record NodeVm(
            int id, String name, String status, boolean template, List<String> tags, int cpus, long memoryBytes) {
        static NodeVm of(JsonNode json) {
            return new NodeVm(
                    json.path("vmid").asInt(),
                    json.path("name").asText(),
                    json.path("status").asText("unknown"),
                    flag(json, "template"),
                    tagsOf(json),
                    json.path("cpus").asInt(),
                    json.path("maxmem").asLong());
        }
    }

    /** A node. Its figures are 0 when it is offline, or without Sys.Audit on it. */
    public record Node(String name, boolean online, int cpus, long memoryTotal, long memoryUsed) {
        static Node of(JsonNode json) {
            // "unknown" only means that the node's statistics are late.
            return new Node(
                    json.path("node").asText(),
                    !json.path("status").asText().equals("offline"),
                    json.path("maxcpu").asInt(),
                    json.path("maxmem").asLong(),
                    json.path("mem").asLong());
        }
    }

    /**
     * A storage as one node sees it.
     *
     * @param formats those that a new disk may have
     */
    public record Storage(
            String name,
            String node,
            String type,
            Set<String> content,
            Set<String> formats,
            boolean shared,
            boolean active,
            long totalBytes,
            long freeBytes) {
        static Storage of(String node, JsonNode json) {
            return new Storage(
                    json.path("storage").asText(),
                    node,
                    json.path("type").asText(),
                    Set.copyOf(words(json.path("content").asText()).toList()),
                    formatsOf(json),
                    flag(json, "shared"),
                    flag(json, "active"),
                    json.path("total").asLong(),
                    json.path("avail").asLong());
        }

        /**
         * Thick LVM supports qcow2 only with snapshot-as-volume-chain, so for it we rely on the formats in the list.
         */
        private static Set<String> formatsOf(JsonNode json) {
            String type = json.path("type").asText();
            return type.equals("lvm") && !json.path("format").path(0).has("qcow2")
                    ? Set.of("raw")
                    : StorageTraits.of(type).formats();
        }

        public boolean takes(String contentType) {
            return content.contains(contentType);
        }

        public StorageTraits traits() {
            return StorageTraits.of(type);
        }

        /** Whether a new disk or file of this content type can be put here. An iSCSI or ESXi storage only lists its own. */
        public boolean canWrite(String contentType) {
            return takes(contentType)
                    && (GuestKind.isDiskContent(contentType) ? traits().allocates() : traits().takesUploads());
        }
    }

    /**
     * What a NIC can be attached to.
     *
     * @param vnet whether SDN made it; else its privileges are under {@code /sdn/zones/localnetwork}
     */
    public record Bridge(String name, boolean vnet, boolean active) {
        static Bridge of(JsonNode json) {
            return new Bridge(
                    json.path("iface").asText(),
                    !json.path("type").asText().matches("bridge|OVSBridge"),
                    json.path("active").asBoolean());
        }
    }

    /** A node's resolver settings. */
    public record Dns(List<String> servers, List<String> searchDomains) {
        static Dns of(JsonNode json) {
            return new Dns(
                    Stream.of("dns1", "dns2", "dns3")
                            .flatMap(key -> words(json.path(key).asText("")))
                            .toList(),
                    words(json.path("search").asText("")).toList());
        }
    }

    /**
     * A version of Proxmox VE.
     *
     * @param version such as {@code 9.2.11}, of which {@code release} is {@code 9.2}
     */
    public record Version(String version, String release, String repoId) {
        static Version of(JsonNode json) {
            return new Version(
                    json.path("version").asText(),
                    json.path("release").asText(),
                    json.path("repoid").asText());
        }

        /** Whether the delete of an HA resource takes the parameter {@code purge}. Until it did, it never edited a rule. */
        public boolean canKeepHaRules() {
            return isAtLeast91();
        }

        public boolean isAtLeast91() {
            return major() >= 9 && !release.equals("9.0");
        }

        public int major() {
            return Integer.parseInt("0" + version.replaceFirst("\\D.*", ""));
        }
    }

    private static @Nullable String text(JsonNode json, String key) {
        return json.hasNonNull(key) ? json.path(key).asText() : null;
    }

    private static boolean flag(JsonNode json, String key) {
        return json.path(key).asInt() != 0;
    }

    private static List<String> tagsOf(JsonNode json) {
        return words(json.path("tags").asText("")).distinct().sorted().toList();
    }

    private static Stream<String> words(String text) {
        return SEPARATORS.splitAsStream(text).filter(word -> !word.isEmpty());
    }
}
