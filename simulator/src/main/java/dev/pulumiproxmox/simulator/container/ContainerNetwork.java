package dev.pulumiproxmox.simulator.container;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.network.NodeNetwork;
import dev.pulumiproxmox.simulator.schema.ContainerKeys;
import dev.pulumiproxmox.simulator.vm.ConfigValues;

/** How Proxmox completes a container's NICs, and checks them against its node's bridges. */
record ContainerNetwork(Cluster cluster, String node) {

    /** A NIC without a MAC gets a new one. */
    static String complete(String value, boolean forceNewMac) {
        var nic = ContainerKeys.NET.parse(value);
        nic.put("type", "veth");
        if (forceNewMac || !nic.containsKey("hwaddr")) {
            nic.put("hwaddr", ConfigValues.newMac());
        }
        return ContainerKeys.NET.print(nic);
    }

    /** Before a value is stored. The bridge is looked at only if there is an MTU to compare. */
    void checkSent(String key, String value) {
        var nic = ContainerKeys.NET.parse(value);
        if (nic.containsKey("mtu")) {
            checkBridge(key, value);
        }
        ApiError.failIf(
                !"1".equals(nic.get("link_down"))
                        && "1".equals(nic.get("host-managed"))
                        && "auto".equals(nic.get("ip6")),
                key + ": SLAAC is not supported for host-managed network configuration.");
    }

    void checkBridge(String key, String value) {
        var nic = ContainerKeys.NET.parse(value);
        NodeNetwork network = cluster.nodes.network(node);
        String bridge = nic.getOrDefault("bridge", "");
        ApiError.failIf(!network.isActive(bridge), "bridge '" + bridge + "' does not exist");
        int mtu = Integer.parseInt(nic.getOrDefault("mtu", "0"));
        ApiError.failIf(
                mtu > network.mtu(bridge),
                key + ": MTU size '" + mtu + "' is bigger than bridge MTU '" + network.mtu(bridge) + "'");
    }

    /** The kernel refuses a second interface of one name, so this shows only in a running container. */
    static void checkNameIsFree(Container container, String key, String value) {
        String name = ContainerKeys.NET.parse(value).getOrDefault("name", "");
        String peer = "veth" + container.id() + "i" + key.substring("net".length()) + "p";
        ConfigValues.nicsIn(container.config)
                .forEach((slot, other) -> ApiError.failIf(
                        !slot.equals(key)
                                && name.equals(ContainerKeys.NET.parse(other).get("name")),
                        "command 'lxc-device -n %d add %s %s' failed: exit code 1"
                                .formatted(container.id(), peer, name)));
    }

    /** Proxmox writes LXC's own configuration after each update and before each start, and may fail at that. */
    void checkStartable(Container container) {
        if (!container.isTemplate()) {
            ApiError.failIf(!container.config.containsKey("arch"), "missing 'arch' - internal error");
            ApiError.failIf(!container.config.containsKey("rootfs"), "missing 'rootfs' configuration");
            ConfigValues.nicsIn(container.config).forEach(this::checkBridge);
        }
    }
}
