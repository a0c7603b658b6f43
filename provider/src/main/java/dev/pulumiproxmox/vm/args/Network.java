package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.guest.args.GuestPatterns;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.protocol.model.TakesNumber;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("A network interface (NIC).")
public record Network(
        @Doc("The bridge or SDN vnet that it joins; a new NIC joins `vmbr0`.")
                @Pve(value = ".bridge", initial = "vmbr0")
                @Matches(value = GuestPatterns.BRIDGE, fix = "Give the name of a bridge, such as vmbr0")
                @Nullable
                String bridge,
        @Doc("The model that the guest sees; a new NIC is `virtio`.")
                @Pve(value = ".model", initial = "virtio", hotplug = "network")
                @OneOf(
                        name = "NetworkModel",
                        values = {
                            "virtio",
                            "e1000",
                            "e1000e",
                            "e1000-82540em",
                            "e1000-82544gc",
                            "e1000-82545em",
                            "i82551",
                            "i82557b",
                            "i82559er",
                            "ne2k_isa",
                            "ne2k_pci",
                            "pcnet",
                            "rtl8139",
                            "vmxnet3"
                        })
                @Nullable
                String model,
        @Doc("Its MAC address. By default Proxmox chooses one, which then stays.")
                @Pve(value = ".macaddr", kept = true, as = Meaning.Mac.class, hotplug = "network")
                @Matches(
                        value = GuestPatterns.MAC,
                        fix = "Give a unicast address of six hex pairs, such as BC:24:11:00:00:01")
                @Nullable
                String mac,
        @Doc("The VLAN that its traffic is tagged with.") @Pve(".tag") @Range(min = 1, max = 4094) @Nullable
                Integer vlan,
        @Doc("VLANs that pass through tagged, such as `10` or `20-29`.")
                @Pve(value = ".trunks", as = Meaning.Ranges.class)
                @Matches(value = GuestPatterns.RANGE, fix = "Give a number or a range such as 10-20")
                @TakesNumber
                @Nullable
                List<String> trunks,
        @Doc("Puts it behind Proxmox's firewall.") @Pve(value = ".firewall", unset = "0") @Nullable Boolean firewall,
        @Doc("Its MTU; 1 takes the bridge's. For `virtio`.")
                @Pve(value = ".mtu", hotplug = "network")
                @Range(min = 1, max = 65520)
                @Nullable
                Integer mtu,
        @Doc("Packet queues, for `virtio`.")
                @Pve(value = ".queues", unset = "0", hotplug = "network")
                @Range(min = 0, max = 64)
                @Nullable
                Integer queues,
        @Doc("Limit on its traffic, in megabytes a second.")
                @Pve(value = ".rate", unset = "0")
                @Range(min = 0)
                @Nullable
                Double rate,
        @Doc("Disconnects it, as if its cable were unplugged.") @Pve(value = ".link_down", unset = "0") @Nullable
                Boolean linkDown) {}
