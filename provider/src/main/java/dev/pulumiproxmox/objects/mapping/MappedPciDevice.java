package dev.pulumiproxmox.objects.mapping;

import dev.pulumiproxmox.objects.Id;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import dev.pulumiproxmox.settings.Spellings;
import org.jspecify.annotations.Nullable;

@Doc("A PCI device of one node. It is recognised by its node and its path.")
record MappedPciDevice(
        @Doc("The node that has it.")
                @Id
                @Required
                @Pve("node")
                @Matches(value = MappingPatterns.NODE, fix = MappingPatterns.NODE_FIX)
                @Nullable
                String node,
        @Doc(
                        "Its address, such as `0000:01:00.0`, or `0000:01:00` for all of its functions. Semicolons join devices that a VM takes together.")
                @Id
                @Required
                @Pve(value = "path", as = MappedPciDevice.Addresses.class)
                @Matches(
                        value = "(?i)" + MappedPciDevice.ADDRESS + "(;" + MappedPciDevice.ADDRESS + "){0,15}",
                        fix = "Give an address as lspci shows it, such as \"0000:01:00.0\"")
                @Nullable
                String path,
        @Doc("Its vendor and device ids, as `lspci -nn` shows them. No VM starts with a device that has others.")
                @Required
                @Pve(value = "id", as = Meaning.LowerCase.class)
                @Matches(value = MappingPatterns.DEVICE_ID, fix = MappingPatterns.DEVICE_ID_FIX)
                @Nullable
                String id,
        @Doc("Its subsystem's vendor and device ids. By default they are read from the node when the device is added.")
                @Pve(value = "subsystem-id", as = Meaning.LowerCase.class, kept = true)
                @Matches(value = MappingPatterns.DEVICE_ID, fix = MappingPatterns.DEVICE_ID_FIX)
                @Nullable
                String subsystemId,
        @Doc("Its IOMMU group. By default it is read from the node when the device is added.")
                @Pve(value = "iommugroup", kept = true)
                @Range(min = 0)
                @Nullable
                Integer iommuGroup,
        @Doc("A note about this device.")
                @Pve(value = "description", as = Meaning.Trimmed.class)
                @Matches(value = MappingPatterns.ENTRY_LINE, fix = MappingPatterns.ENTRY_LINE_FIX)
                @Nullable
                String description) {
    static final String ADDRESS = "([0-9a-f]{4,8}:)?[0-9a-f]{2}:[0-9a-f]{2}(\\.[0-9a-f])?";

    /** Proxmox wants lower case, and the domain that lspci leaves out. */
    public record Addresses() implements Meaning.Normalized {
        @Override
        public String canonical(String text) {
            return Spellings.lowerCase(text).replaceAll("(?<=^|;)(?=[0-9a-f]{2}:)", "0000:");
        }
    }
}
