package dev.pulumiproxmox.objects.mapping;

import dev.pulumiproxmox.objects.Id;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("The USB device of one node.")
record MappedUsbDevice(
        @Doc("The node that has it.")
                @Id
                @Required
                @Pve("node")
                @Matches(value = MappingPatterns.NODE, fix = MappingPatterns.NODE_FIX)
                @Nullable
                String node,
        @Doc("Its vendor and product ids, as `lsusb` shows them.")
                @Required
                @Pve(value = "id", as = Meaning.LowerCase.class)
                @Matches(value = MappingPatterns.DEVICE_ID, fix = MappingPatterns.DEVICE_ID_FIX)
                @Nullable
                String id,
        @Doc("Its port, such as `1-2.3`. Without it, the VM gets the device on whichever port it is.")
                @Pve("path")
                @Matches(value = "[0-9]+-[0-9]+(\\.[0-9]+){0,7}", fix = "Give the bus and the port, such as \"1-2.3\"")
                @Nullable
                String path,
        @Doc("A note about this device.")
                @Pve(value = "description", as = Meaning.Trimmed.class)
                @Matches(value = MappingPatterns.ENTRY_LINE, fix = MappingPatterns.ENTRY_LINE_FIX)
                @Nullable
                String description) {}
