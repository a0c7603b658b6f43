package dev.pulumiproxmox.guest.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Range;
import org.jspecify.annotations.Nullable;

@Doc("The guest or template that a guest is copied from. Used only when the guest is created.")
public record CloneFrom(
        @Doc("The id of the source, which may be on any node. Give this or `name`.")
                @Range(min = 100, max = 999999999)
                @Nullable
                Integer vmId,
        @Doc(
                        "The name of the source. If several guests have that name and exactly one is a template, that one is used.")
                @Matches(value = GuestPatterns.DNS_NAME, fix = "Give the name of a guest or template")
                @Nullable
                String name,
        @Doc(
                        "Copies the disks, which is the default. A linked clone (`false`) keeps its template from being destroyed, and cannot leave local storage.")
                @Nullable
                Boolean full,
        @Doc("Where the copied disks go. By default each stays on the storage of its source.")
                @Matches(value = GuestPatterns.STORAGE, fix = "Give the id of a storage, such as local-lvm")
                @Nullable
                String storage) {
    public boolean isFull() {
        return !Boolean.FALSE.equals(full);
    }

    /** One text for all the spellings of a source, which state remembers. */
    public String describe() {
        return (vmId != null ? "id " + vmId : "name " + name)
                + (isFull() ? "" : ", linked")
                + (storage == null ? "" : ", on " + storage);
    }
}
