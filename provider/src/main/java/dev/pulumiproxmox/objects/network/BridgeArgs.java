package dev.pulumiproxmox.objects.network;

import dev.pulumiproxmox.objects.Id;
import dev.pulumiproxmox.objects.Members;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Inline;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.protocol.model.TakesNumber;
import dev.pulumiproxmox.settings.Pve;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("A Linux bridge on one node. A change is applied at once, unless somebody else has staged changes there.")
@Example(
        """
        resources:
          lab:
            type: proxmox:Bridge
            properties:
              node: pve1
              name: vmbr1
              vlanAware: true
          web:
            type: proxmox:VirtualMachine
            properties:
              node: ${lab.node}
              cloneFrom: { name: debian-12 }
              networks:
                net0: { bridge: "${lab.name}" }
        """)
record BridgeArgs(
        @Doc("The node that has it.")
                @Id
                @Required
                @Matches(value = "[A-Za-z0-9][A-Za-z0-9-]*", fix = "Give the name of a node")
                @Nullable
                String node,
        @Doc("Its name, such as `vmbr1`. A new name replaces the bridge.")
                @Id
                @Required
                @Matches(
                        value = "[A-Za-z]\\w{1,14}",
                        fix = "Use a letter and then 1 to 14 letters, digits or underscores")
                @Nullable
                String name,
        @Doc("The node's interfaces that it joins, such as `eno2` or `eno1.30`. Those that others add stay.")
                @Matches(value = VlanArgs.NAME, fix = "Give one name in each item, such as eno2")
                @Pve("bridge_ports")
                @Members
                @Nullable
                List<String> ports,
        @Doc("Whether it passes tagged traffic, so that a guest's NIC can have `trunks`.")
                @Pve(value = "bridge_vlan_aware", unset = "0")
                @Nullable
                Boolean vlanAware,
        @Doc("The VLANs that a `vlanAware` bridge allows, as ids and ranges such as `10-20`. The default is `2-4094`.")
                @Matches(value = "\\d{1,4}(-\\d{1,4})?", fix = "Give one id or range in each item, such as 30 or 10-20")
                @TakesNumber
                @Pve(value = "bridge_vids", as = InterfaceMeanings.VlanRanges.class)
                @Nullable
                List<String> vlans,
        @Inline InterfaceSettings settings) {}
