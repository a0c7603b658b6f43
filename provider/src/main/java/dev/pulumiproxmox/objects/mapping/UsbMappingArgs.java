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
        "One name for a USB device on each node. A VM can pass it through with an API token, and start on any of those nodes.")
@Example(
        """
        resources:
          zigbee:
            type: proxmox:UsbMapping
            properties:
              name: zigbee
              devices:
                - { node: pve1, id: "10c4:ea60" }
          home:
            type: proxmox:VirtualMachine
            properties:
              cloneFrom: { name: debian-12 }
              usbDevices:
                usb0:
                  mapping: ${zigbee.name}
        """)
@Endpoint(
        kind = "USB mapping",
        path = "/cluster/mapping/usb",
        id = "id",
        privilege = "Mapping.Modify",
        aclPath = "/mapping/usb/{id}")
record UsbMappingArgs(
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
        @Doc("The devices, one for each node. Those that others add for other nodes stay.")
                @Entries(MappingApi.MAP)
                @Required
                @Nullable
                List<MappedUsbDevice> devices) {}
