package dev.pulumiproxmox.objects.mapping;

import dev.pulumiproxmox.objects.Endpoint;
import dev.pulumiproxmox.objects.Entries;
import dev.pulumiproxmox.objects.Id;
import dev.pulumiproxmox.objects.Marked;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc(
        "One name for a PCI device on each node. A VM can pass it through with an API token, and start on any of those nodes.")
@Example(
        """
        resources:
          gpu:
            type: proxmox:PciMapping
            properties:
              name: gpu
              devices:
                - { node: pve1, path: "0000:01:00", id: "10de:1b80" }
                - { node: pve2, path: "0000:41:00", id: "10de:1b80" }
          trainer:
            type: proxmox:VirtualMachine
            properties:
              cloneFrom: { name: debian-12 }
              pciDevices:
                hostpci0:
                  mapping: ${gpu.name}
        """)
@Endpoint(
        kind = "PCI mapping",
        path = "/cluster/mapping/pci",
        id = "id",
        privilege = "Mapping.Modify",
        aclPath = "/mapping/pci/{id}")
record PciMappingArgs(
        @Doc("Its id, by which VMs refer to it. A new name replaces the mapping.")
                @Id
                @Required
                @Matches(value = MappingPatterns.NAME, fix = MappingPatterns.NAME_FIX)
                @Nullable
                String name,
        @Doc("A note about it.")
                @Pve(value = "description", as = Meaning.Trimmed.class)
                @Marked
                @Matches(value = MappingPatterns.LINE, fix = MappingPatterns.LINE_FIX)
                @Nullable
                String description,
        @Doc("The devices. A node may have several, and a VM takes a free one. Those that others add stay.")
                @Entries(MappingApi.MAP)
                @Required
                @Nullable
                List<MappedPciDevice> devices,
        @Doc("Whether the devices provide mediated devices, such as vGPUs. It must match the hardware.")
                @Pve(value = "mdev", unset = "0")
                @Nullable
                Boolean mediated,
        @Doc("Whether a running VM may migrate with the device. The hardware and its driver must support that.")
                @Pve(value = "live-migration-capable", unset = "0")
                @Nullable
                Boolean liveMigration) {}
