package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.guest.args.CloneFrom;
import dev.pulumiproxmox.guest.args.GuestArgs;
import dev.pulumiproxmox.guest.args.GuestPatterns;
import dev.pulumiproxmox.guest.args.Startup;
import dev.pulumiproxmox.guest.args.WaitFor;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Keys;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.settings.Device;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc("A virtual machine or template. Only what the program declares is managed: anything else that a "
        + "template or an administrator set stays as it is. Only a change of `vmId` replaces it. Import it "
        + "by `100`, `pve1/100` or `pve1/qemu/100`.")
@Example(
        """
        name: web
        runtime: yaml
        resources:
          web:
            type: proxmox:VirtualMachine
            properties:
              cpu: { cores: 2 }
              memory: { sizeMb: 4096 }
              disks:
                scsi0: { storage: local-lvm, size: 20G }
              networks:
                net0: { bridge: vmbr0 }
        """)
public record VmArgs(
        @Doc("The node to run on; by default the one with most free memory that has what the VM needs. Editing"
                        + " it migrates the VM. A move by HA or by hand is followed, never undone.")
                @Matches(value = GuestPatterns.NODE, fix = "Give the name of a node, such as pve1")
                @Nullable
                String node,
        @Doc("Its id; by default the next free one. Changing it replaces the VM.")
                @Range(min = 100, max = 999999999)
                @Nullable
                Integer vmId,
        @Doc("Its name in Proxmox; by default the resource's name, made DNS-safe.")
                @Pve(value = "name", kept = true, privilege = "VM.Config.Options", hotplug = Pve.ALWAYS)
                @Matches(
                        value = GuestPatterns.DNS_NAME,
                        fix = "Use up to 253 letters, digits, dots and hyphens, with no hyphen or dot at either end")
                @Nullable
                String name,
        @Doc("Notes shown in the web interface.")
                @Pve(
                        value = "description",
                        as = Meaning.Description.class,
                        privilege = "VM.Config.Options",
                        hotplug = Pve.ALWAYS)
                @Nullable
                String description,
        @Doc("Tags. Their order does not matter, nor does letter case unless the datacenter's `tag-style` says so.")
                @Pve(value = "tags", as = Meaning.Tags.class, privilege = "VM.Config.Options", hotplug = Pve.ALWAYS)
                @Matches(value = GuestPatterns.TAG, fix = "Give one tag an item, of letters, digits and _ + . -")
                @Nullable
                List<String> tags,
        @Doc("The resource pool that it belongs to.")
                @Pve(value = "pool", hotplug = Pve.ALWAYS)
                @Matches(value = GuestPatterns.POOL, fix = "Give the id of a pool")
                @Nullable
                String pool,
        @Doc("The VM or template to copy. Used only when the VM is created.") @Nullable CloneFrom cloneFrom,
        @Doc("Makes it a template, which never boots. This cannot be undone.") @Nullable Boolean template,
        @Doc("Keeps it running or stopped. Without this, it is started when it is created and then left as it is.")
                @Nullable
                Boolean started,
        @Doc("Reboots a running VM when a change needs it. Otherwise the change waits in `pendingChanges`.") @Nullable
                Boolean rebootOnChange,
        @Doc(
                        "The seconds that the guest gets to shut down, after which the VM is stopped by force. Without this, a guest that still"
                                + " runs after `startup.downDelaySeconds`, or else 180 s, fails the run.")
                @Range(min = 0)
                @Nullable
                Integer forceStopAfter,
        @Doc("What to wait for after a start: `ip` with `installGuestAgent`, else `running`. `customTimeouts` "
                        + "bounds the wait, which is otherwise 15 minutes.")
                @Nullable
                WaitFor waitFor,
        @Doc("Its processors.") @Nullable Cpu cpu,
        @Doc("Its memory.") @Nullable Memory memory,
        @Doc("Disks by slot, such as `scsi0` or `virtio0`.")
                @Device(privilege = "VM.Config.Disk", hotplug = "disk", optionHotplug = Pve.ALWAYS)
                @Keys(
                        value = NamePatterns.DRIVE,
                        fix = "Use scsi0 to scsi30, virtio0 to virtio15, sata0 to sata5 or ide0 to ide3")
                @Nullable
                Map<String, Disk> disks,
        @Doc("CD-ROM drives by slot, such as `ide2`.")
                @Device(privilege = "VM.Config.CDROM", hotplug = "disk", optionHotplug = Pve.ALWAYS)
                @Keys(value = NamePatterns.CDROM, fix = "Use ide0 to ide3, sata0 to sata5 or scsi0 to scsi30")
                @Nullable
                Map<String, Cdrom> cdroms,
        @Doc("NICs by slot, from `net0`.")
                @Device(privilege = "VM.Config.Network", hotplug = "network", optionHotplug = Pve.ALWAYS)
                @Keys(value = GuestPatterns.NIC, fix = "Use net0 to net31")
                @Nullable
                Map<String, Network> networks,
        @Doc("First-boot configuration. Without it no drive is added, and an inherited one is left alone.") @Nullable
                CloudInit cloudInit,
        @Doc("Slots to remove from a clone or an imported VM, such as `ide2` or `net1`. A disk is detached, not "
                        + "deleted.")
                @Nullable
                List<String> removeDevices,
        @Doc("The channel to the QEMU guest agent.") @Nullable Agent agent,
        @Doc("The guest's operating system, as Proxmox names it: `l26`, `win11`, `other` and so on. A VM that is not a "
                        + "clone starts with `l26`.")
                @Pve(value = "ostype", unset = "other", as = Meaning.LowerCase.class, privilege = "VM.Config.Options")
                @Matches(value = "[A-Za-z0-9]+", fix = "Use one of Proxmox's names, such as l26 or win11")
                @Nullable
                String osType,
        @Doc("The firmware: `seabios`, or `ovmf` for UEFI.")
                @Pve(value = "bios", unset = "seabios", privilege = "VM.Config.Options")
                @OneOf(
                        name = "Bios",
                        values = {"seabios", "ovmf"})
                @Nullable
                String bios,
        @Doc("The chipset: `pc`, `q35`, or a pinned version such as `pc-q35-10.0`.")
                @Pve(
                        value = "machine.type",
                        unset = "pc",
                        as = VmMeanings.MachineType.class,
                        privilege = "VM.Config.HWType")
                @Matches(
                        value = "(?i)(pc|q35|virt)[a-z0-9.+-]{0,38}",
                        fix = "Use pc, q35, virt or a version such as pc-q35-10.0")
                @Nullable
                String machine,
        @Doc("Options of the chipset.") @Nullable MachineOptions machineOptions,
        @Doc("The controller of the `scsi` slots. A VM that is not a clone starts with `virtio-scsi-single`.")
                @Pve(value = "scsihw", unset = "lsi", privilege = "VM.Config.HWType")
                @OneOf(
                        name = "ScsiController",
                        values = {"virtio-scsi-single", "virtio-scsi-pci", "lsi", "lsi53c810", "megasas", "pvscsi"})
                @Nullable
                String scsiController,
        @Doc("The slots to boot from, first to last.")
                @Pve(value = "boot.order", as = VmMeanings.SlotOrder.class, privilege = "VM.Config.Disk")
                @Matches(
                        value = "(?i)(ide|sata|scsi|virtio|net|hostpci|usb)[0-9]{1,2}",
                        fix = "Give one slot an item, such as scsi0 or net0")
                @Nullable
                List<String> bootOrder,
        @Doc("Starts it when its node boots.")
                @Pve(value = "onboot", unset = "0", privilege = "VM.Config.Options", hotplug = Pve.ALWAYS)
                @Nullable
                Boolean onBoot,
        @Doc("The order and delays with which its node starts and stops it.") @Nullable Startup startup,
        @Doc("Makes Proxmox refuse to destroy the VM or remove its drives.")
                @Pve(value = "protection", unset = "0", privilege = "VM.Config.Options", hotplug = Pve.ALWAYS)
                @Nullable
                Boolean protection,
        @Doc("The disk for EFI variables.") @Device(value = "efidisk0", privilege = "VM.Config.Disk") @Nullable
                EfiDisk efiDisk,
        @Doc("A virtual TPM.") @Device(value = "tpmstate0", privilege = "VM.Config.Disk") @Nullable Tpm tpm,
        @Doc("Serial ports by slot, from `serial0`. A VM that boots an image starts with one.")
                @Device(privilege = "VM.Config.HWType")
                @Keys(value = "serial[0-3]", fix = "Use serial0 to serial3")
                @Nullable
                Map<String, SerialPort> serials,
        @Doc("Parallel ports by slot, from `parallel0`.")
                @Device
                @Keys(value = "parallel[0-2]", fix = "Use parallel0 to parallel2")
                @Nullable
                Map<String, ParallelPort> parallels,
        @Doc("PCI devices by slot, from `hostpci0`.")
                @Device(privilege = "VM.Config.HWType")
                @Keys(value = "hostpci([0-9]|1[0-5])", fix = "Use hostpci0 to hostpci15")
                @Nullable
                Map<String, PciDevice> pciDevices,
        @Doc("USB devices by slot, from `usb0`.")
                @Device(privilege = "VM.Config.HWType", hotplug = "usb")
                @Keys(value = "usb([0-9]|1[0-3])", fix = "Use usb0 to usb13")
                @Nullable
                Map<String, UsbDevice> usbDevices,
        @Doc("NUMA nodes by slot, from `numa0`.")
                @Device(privilege = "VM.Config.CPU")
                @Keys(value = "numa[0-7]", fix = "Use numa0 to numa7")
                @Nullable
                Map<String, NumaNode> numaNodes,
        @Doc("Shared directories by slot, from `virtiofs0`.")
                @Device(privilege = "VM.Config.Disk")
                @Keys(value = "virtiofs[0-9]", fix = "Use virtiofs0 to virtiofs9")
                @Nullable
                Map<String, VirtiofsShare> virtiofsShares,
        @Doc("The display adapter.") @Nullable Vga vga,
        @Doc("Extras for a SPICE display.") @Nullable Spice spice,
        @Doc("A sound card.") @Device(value = "audio0", privilege = "VM.Config.HWType") @Nullable Audio audio,
        @Doc("A source of random numbers.") @Device(value = "rng0", privilege = "VM.Config.HWType") @Nullable Rng rng,
        @Doc("A watchdog timer.") @Device(value = "watchdog", privilege = "VM.Config.HWType") @Nullable
                Watchdog watchdog,
        @Doc("Memory shared with the host or other VMs.") @Device("ivshmem") @Nullable SharedMemory sharedMemory,
        @Doc("Memory encryption on AMD processors.") @Device("amd-sev") @Nullable AmdSev amdSev,
        @Doc("Memory encryption on Intel processors.") @Device("intel-tdx") @Nullable IntelTdx intelTdx,
        @Doc("The SMBIOS data that the guest reads, such as manufacturer and model.") @Nullable Smbios smbios,
        @Doc("The kinds of device that can be hot-plugged. By default `network`, `disk` and `usb`; an empty list turns "
                        + "it off.")
                @Pve(
                        value = "hotplug",
                        unset = "1",
                        as = VmMeanings.HotplugFeatures.class,
                        privilege = "VM.Config.HWType",
                        hotplug = Pve.ALWAYS)
                @OneOf(
                        name = "HotplugFeature",
                        values = {"network", "disk", "cpu", "memory", "usb", "cloudinit"})
                @Nullable
                List<String> hotplug,
        @Doc("The processor architecture, if not the host's. Only `root@pam` may set it.")
                @Pve("arch")
                @OneOf(
                        name = "Architecture",
                        values = {"x86_64", "aarch64"})
                @Nullable
                String arch,
        @Doc("Offers ACPI, which a clean shutdown needs.")
                @Pve(value = "acpi", unset = "1", privilege = "VM.Config.HWType")
                @Nullable
                Boolean acpi,
        @Doc("Uses hardware virtualisation. If false, the processor is emulated.")
                @Pve(value = "kvm", unset = "1", privilege = "VM.Config.HWType")
                @Nullable
                Boolean kvm,
        @Doc("Adds a USB tablet, which keeps the mouse pointer of a console in sync.")
                @Pve(value = "tablet", unset = "1", privilege = "VM.Config.HWType", hotplug = "usb")
                @Nullable
                Boolean tablet,
        @Doc("The keyboard layout of the VNC console, such as `de` or `en-gb`.")
                @Pve(value = "keyboard", as = Meaning.LowerCase.class, privilege = "VM.Config.Options")
                @Matches(value = "[A-Za-z]{2}(-[A-Za-z]{2})?", fix = "Give a layout such as de or en-gb")
                @Nullable
                String keyboard,
        @Doc("Runs its clock in local time. By default only Windows guests do.")
                @Pve(value = "localtime", privilege = "VM.Config.Options")
                @Nullable
                Boolean localTime,
        @Doc("The time that its clock is set to at each start: `now`, or a date such as `2026-01-31T12:00:00`.")
                @Pve(value = "startdate", unset = "now", privilege = "VM.Config.Options")
                @Matches(
                        value = "now|[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}(T[0-9]{1,2}:[0-9]{1,2}:[0-9]{1,2})?",
                        fix = "Use now, or a date such as 2026-01-31T12:00:00")
                @Nullable
                String startDate,
        @Doc("Makes up for timer interrupts that the guest missed.")
                @Pve(value = "tdf", unset = "0", privilege = "VM.Config.Options")
                @Nullable
                Boolean timeDriftFix,
        @Doc("Lets the guest reboot. If false, a reboot stops the VM.")
                @Pve(value = "reboot", unset = "1", privilege = "VM.Config.Options")
                @Nullable
                Boolean allowReboot,
        @Doc("Starts with the processor paused.")
                @Pve(value = "freeze", unset = "0", privilege = "VM.PowerMgmt")
                @Nullable
                Boolean freezeAtStart,
        @Doc("The longest pause that a live migration aims for.")
                @Pve(value = "migrate_downtime", unset = "0.1", privilege = "VM.Config.Options", hotplug = Pve.ALWAYS)
                @Range(min = 0)
                @Nullable
                Double migrateDowntimeSeconds,
        @Doc("Limit on the speed of a migration, in MB/s; 0 for none.")
                @Pve(value = "migrate_speed", unset = "0", privilege = "VM.Config.Options", hotplug = Pve.ALWAYS)
                @Range(min = 0)
                @Nullable
                Integer migrateSpeed,
        @Doc("Where its memory is saved for snapshots and hibernation.")
                @Pve(value = "vmstatestorage", privilege = "VM.Config.Disk", hotplug = Pve.ALWAYS)
                @Matches(value = GuestPatterns.STORAGE, fix = "Give the id of a storage, such as local-lvm")
                @Nullable
                String stateStorage,
        @Doc("A snippet that the host runs around each start and stop. Only `root@pam` may set it.")
                @Pve(value = "hookscript", hotplug = Pve.ALWAYS)
                @Matches(value = GuestPatterns.VOLUME, fix = "Give a volume id such as local:snippets/hook.sh")
                @Nullable
                String hookScript,
        @Doc("Further arguments for QEMU. Only `root@pam` may set it.")
                @Pve("args")
                @Matches(value = ".*", fix = "Use one line")
                @Nullable
                String args,
        @Doc("Raw keys that a newer Proxmox has and this provider does not. They are managed like any other setting.")
                @Keys(value = GuestPatterns.RAW_KEY, fix = "Use a key of the VM configuration")
                @Matches(value = ".*", fix = "Use one line")
                @Nullable
                Map<String, String> extraConfig)
        implements GuestArgs {}
