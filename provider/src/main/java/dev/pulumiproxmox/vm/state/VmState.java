package dev.pulumiproxmox.vm.state;

import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.guest.state.GuestState;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Hidden;
import dev.pulumiproxmox.protocol.model.Inline;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.LiveVm;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The outputs of a VM: its settings with their live values, and what only a live VM can tell. */
public record VmState(
        @Inline @Nullable VmArgs settings,
        @Doc("The node that it is on now.") String node,
        @Doc("Its id.") int vmId,
        @Doc("Its name in Proxmox; empty if it has none.") String name,
        @Doc("Whether it is a template.") boolean template,
        @Doc("Whether it is running.") boolean started,
        @Doc("`running` or `stopped`.") String status,
        @Doc("Its SMBIOS UUID, or else its generation id, by which the provider identifies it.") String uuid,
        @Doc(
                        "The properties, such as `memory.sizeMb`, whose new value the guest does not have yet. They usually take effect at the next reboot.")
                List<String> pendingChanges,
        @Doc("The MAC address of each NIC, by slot.") Map<String, String> macAddresses,
        @Doc(
                        "The IPv4 addresses of each NIC, by slot: those that the agent reports, or else the declared one. While `cloudInit.networks` is pending, that is the one declared before.")
                Map<String, List<String>> ipv4Addresses,
        @Doc("The IPv6 addresses of each NIC, by slot, without the link-local ones.")
                Map<String, List<String>> ipv6Addresses,
        @Doc(
                        "The address to connect to: the declared one, or else one that the agent reports, which stays while the guest holds it. An edited address shows once the guest has it.")
                @Nullable
                String ipv4Address,
        @Hidden VmMemory memory)
        implements GuestState<LiveVm> {

    @Override
    public LiveVm recall() {
        return memory.recall(vmId, node, started);
    }

    /** If a create failed before it could read the UUID, only the marker identifies the VM. */
    @Override
    public boolean isMachine(LiveVm vm) {
        return isKnownByMarker()
                ? recall().config()
                        .marker()
                        .filter(marker -> vm.config().hasMarker(marker))
                        .isPresent()
                : vm.config().isMachine(uuid);
    }

    /** Without a UUID, any VM with this id may be it. */
    @Override
    public String objectName() {
        return "vm/" + vmId + (uuid.isEmpty() ? "" : "/" + uuid);
    }

    @Override
    public boolean isKnownByMarker() {
        return uuid.isEmpty() && memory.isBeingCreated();
    }

    /** The addresses, unless the VM has no agent and they can only be declared ones. */
    public GuestAddresses reportedAddresses() {
        if (recall().current().hasAgent()) {
            return new GuestAddresses(ipv4Addresses, ipv6Addresses, ipv4Address);
        }
        return GuestAddresses.NONE;
    }
}
