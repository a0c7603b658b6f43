package dev.pulumiproxmox.objects.network;

import dev.pulumiproxmox.objects.Id;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Inline;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("A VLAN interface on one node. A change is applied at once, unless somebody else has staged changes there.")
@Example(
        """
        resources:
          storageNetwork:
            type: proxmox:Vlan
            properties:
              node: pve1
              name: eno1.30
              ipv4: 198.51.100.11/24
        """)
record VlanArgs(
        @Doc("The node that has it.")
                @Id
                @Required
                @Matches(value = "[A-Za-z0-9][A-Za-z0-9-]*", fix = "Give the name of a node")
                @Nullable
                String node,
        @Doc(
                        "Its name. `eno1.30` implies `parent` and `vlanId`, and `vlan30` implies `vlanId`. A new name replaces it.")
                @Id
                @Required
                @Matches(
                        value = "(?=.{2,15}$)" + NAME,
                        fix = "Use a name such as eno1.30 or vlan30, of 15 characters at most")
                @Nullable
                String name,
        @Doc("The NIC, bond or bridge that it is on. A change replaces it.")
                @Matches(value = NAME, fix = "Give a name such as eno1")
                @Pve(value = "vlan-raw-device", fixed = true)
                @Nullable
                String parent,
        @Doc("Its tag. A change replaces it.")
                @Range(min = 1, max = 4094)
                @Pve(value = "vlan-id", fixed = true)
                @Nullable
                Integer vlanId,
        @Inline InterfaceSettings settings) {
    static final String NAME = "[A-Za-z]\\w{1,19}(\\.[1-9]\\d{0,3})?";
}
