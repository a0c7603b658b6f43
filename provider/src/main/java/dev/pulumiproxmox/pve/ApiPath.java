package dev.pulumiproxmox.pve;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;

/** A path below {@code /api2/json}. Each segment is encoded by itself, so no name can reach another endpoint. */
public record ApiPath(List<String> segments) {
    private static final Pattern LISTS = Pattern.compile(
            "/cluster/resources|/pools|/nodes(/[^/]+/(qemu|lxc|network|tasks|certificates/info|storage(/[^/]+/content)?|(qemu|lxc)/\\d+/(pending|snapshot)))?");

    public ApiPath {
        segments = List.copyOf(segments);
    }

    public static ApiPath of(Object... segments) {
        return new ApiPath(List.of()).resolve(segments);
    }

    public static ApiPath node(String node, Object... below) {
        return of("nodes", node).resolve(below);
    }

    public static ApiPath vm(String node, int vmId, Object... below) {
        return node(node, "qemu", vmId).resolve(below);
    }

    public static ApiPath storage(String node, String storage, Object... below) {
        return node(node, "storage", storage).resolve(below);
    }

    public ApiPath resolve(Object... below) {
        List<String> longer = new ArrayList<>(segments);
        for (Object segment : below) longer.add(String.valueOf(segment));
        return new ApiPath(longer);
    }

    /** A URL drops or resolves these segments even when they are encoded. */
    boolean hasUnusableSegment() {
        return segments.stream().anyMatch(segment -> segment.isEmpty() || segment.equals(".") || segment.equals(".."));
    }

    boolean leadsToGuestAgent() {
        return segments.size() > 4
                && segments.get(2).equals("qemu")
                && segments.get(4).equals("agent");
    }

    /** The guest that a write to this path may give a volume. A stop or a destroy can only take one away. */
    OptionalInt guestConfigured() {
        boolean guest = segments.size() > 4
                && segments.get(0).equals("nodes")
                && segments.get(2).matches("qemu|lxc");
        return guest && !segments.get(4).matches("agent|status")
                ? OptionalInt.of(Integer.parseInt(segments.get(3)))
                : OptionalInt.empty();
    }

    /** Whether a write to this path puts a guest on a node. */
    boolean placesGuest() {
        return segments.size() > 2
                && Set.of("qemu", "lxc", "clone", "migrate").contains(segments.get(segments.size() - 1));
    }

    /** Whether Proxmox answers a read of this path with a list. */
    boolean leadsToList() {
        return LISTS.matcher(toString()).matches();
    }

    /** The name to give in a message when the endpoint cannot pass the request on. */
    String target() {
        return node().map(name -> "node " + name).orElse("the API");
    }

    Optional<String> node() {
        return segments.size() > 1 && segments.get(0).equals("nodes") ? Optional.of(segments.get(1)) : Optional.empty();
    }

    @Override
    public String toString() {
        return "/" + String.join("/", segments);
    }
}
