package dev.pulumiproxmox.container.state;

import dev.pulumiproxmox.container.args.ContainerArgs;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.config.MountPoint;
import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.guest.state.GuestHistory;
import dev.pulumiproxmox.guest.state.GuestState;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Hidden;
import dev.pulumiproxmox.protocol.model.Inline;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The outputs of a container: its settings with their live values, and what only a live container can tell. */
public record ContainerState(
        @Inline @Nullable ContainerArgs settings,
        @Doc("The node that it is on now.") String node,
        @Doc("Its id.") int vmId,
        @Doc("Its host name.") String hostname,
        @Doc("Whether it is unprivileged.") boolean unprivileged,
        @Doc("Whether it is a template.") boolean template,
        @Doc("Whether it is running.") boolean started,
        @Doc("`running` or `stopped`.") String status,
        @Doc("The properties, such as `dnsServers`, whose new value takes effect at its next start.")
                List<String> pendingChanges,
        @Doc("The MAC address of each NIC, by slot.") Map<String, String> macAddresses,
        @Doc("The IPv4 addresses of each NIC, by slot: the static one, or else those that the running container has.")
                Map<String, List<String>> ipv4Addresses,
        @Doc("The IPv6 addresses of each NIC, by slot, without the link-local ones.")
                Map<String, List<String>> ipv6Addresses,
        @Doc(
                        "The address to connect to: the first static one, or else one that the running container has, which stays while it holds it.")
                @Nullable
                String ipv4Address,
        @Hidden KnownContainer memory)
        implements GuestState<LiveContainer> {
    @Override
    public LiveContainer recall() {
        return memory.recall(vmId, node, started);
    }

    @Override
    public boolean isMachine(LiveContainer container) {
        return memory.proof().isShownBy(container);
    }

    @Override
    public boolean isMachine(LiveContainer container, GuestHistory history) {
        // Its create asked for the line, so a container without it was made by someone else.
        return isKnownByMarker() ? isMachine(container) : memory.proof().identifies(container, recall(), history);
    }

    @Override
    public boolean isKnownByMarker() {
        return memory.isBeingCreated() && !memory.config().containsKey(MountPoint.ROOT);
    }

    /** Without an identity line, any guest with this id may be it. */
    @Override
    public String objectName() {
        return "vm/" + vmId
                + (memory.proof().line() == null ? "" : "/" + memory.proof().line());
    }

    /** Its addresses when this state was written. */
    public GuestAddresses addresses() {
        return new GuestAddresses(ipv4Addresses, ipv6Addresses, ipv4Address);
    }
}
