package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("How Proxmox talks to the QEMU guest agent.")
public record Agent(
        @Doc("Gives the VM the channel that the agent uses. Addresses are read through it.")
                @Pve(value = "agent.enabled", unset = "0", initial = "0", privilege = "VM.Config.Options")
                @Nullable
                Boolean enabled,
        @Doc("The kind of port that carries the channel.")
                @Pve(value = "agent.type", unset = "virtio", privilege = "VM.Config.Options")
                @OneOf(
                        name = "AgentType",
                        values = {"virtio", "isa"})
                @Nullable
                String type,
        @Doc("Trims the guest's file systems after a disk was moved or the VM migrated.")
                @Pve(
                        value = "agent.fstrim_cloned_disks",
                        unset = "0",
                        privilege = "VM.Config.Options",
                        hotplug = Pve.ALWAYS)
                @Nullable
                Boolean trimAfterMove,
        @Doc("Freezes the guest's file systems while a backup starts.")
                @Pve(value = "agent.freeze-fs-on-backup", unset = "1", privilege = "VM.Config.Options")
                @Nullable
                Boolean freezeFileSystems) {}
