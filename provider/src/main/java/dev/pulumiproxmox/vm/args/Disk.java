package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.guest.args.GuestPatterns;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.protocol.model.TakesNumber;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("A disk. One that is removed from the program is detached to `unusedN`, never deleted.")
public record Disk(
        @Doc(
                        "The storage that holds it; a change moves the disk. By default a new disk goes on the storage of the VM's other disks.")
                @Matches(value = GuestPatterns.STORAGE, fix = "Give the id of a storage, such as local-lvm")
                @Nullable
                String storage,
        @Doc("Such as `20G` or `512M`; a bare number is GiB. A disk can grow but never shrink.") @TakesNumber @Nullable
                String size,
        @Doc("The image that a new disk is filled from. Used only when the disk is created.")
                @Matches(value = GuestPatterns.VOLUME, fix = "Give a volume id such as local:import/debian.qcow2")
                @Nullable
                String fileId,
        @Doc("An existing volume or host path to attach, in place of `storage`, `size` and `fileId`. As an "
                        + "output, the volume in use.")
                @Matches(
                        value = GuestPatterns.VOLUME_OR_PATH,
                        fix = "Give a volume id such as local-lvm:vm-100-disk-1, or a path under /dev")
                @Nullable
                String volume,
        @Doc("Lets the VM write to it while another running guest does too, which only a cluster file system survives. "
                        + "By default such a VM is not started.")
                @Nullable
                Boolean multiAttach,
        @Doc("The file format when the disk is created or moved. By default the storage chooses.")
                @OneOf(
                        name = "DiskFormat",
                        values = {"raw", "qcow2", "vmdk"})
                @Nullable
                String format,
        @Doc("How the host caches its data.")
                @Pve(value = ".cache", unset = "none", hotplug = Pve.NEVER)
                @OneOf(
                        name = "DiskCache",
                        values = {"none", "writethrough", "writeback", "unsafe", "directsync"})
                @Nullable
                String cache,
        @Doc("Passes the guest's trim requests on to the storage.")
                @Pve(value = ".discard", unset = "ignore", as = VmMeanings.OnOrIgnore.class, hotplug = Pve.NEVER)
                @Nullable
                Boolean discard,
        @Doc("Shows it to the guest as a solid-state drive. Not on `virtio`.")
                @Pve(value = ".ssd", unset = "0", buses = "ide|sata|scsi", hotplug = Pve.NEVER)
                @Nullable
                Boolean ssd,
        @Doc("Gives it an I/O thread of its own. On `scsi` and `virtio`.")
                @Pve(value = ".iothread", unset = "0", buses = "scsi|virtio", hotplug = Pve.NEVER)
                @Nullable
                Boolean iothread,
        @Doc("The way that QEMU does asynchronous I/O.")
                @Pve(value = ".aio", hotplug = Pve.NEVER)
                @OneOf(
                        name = "DiskAio",
                        values = {"native", "threads", "io_uring"})
                @Nullable
                String aio,
        @Doc("Includes it in backups.") @Pve(value = ".backup", unset = "1") @Nullable Boolean backup,
        @Doc("Includes it in storage replication.") @Pve(value = ".replicate", unset = "1") @Nullable Boolean replicate,
        @Doc("Keeps the guest from writing. On `scsi` and `virtio`.")
                @Pve(value = ".ro", unset = "0", buses = "scsi|virtio", hotplug = Pve.NEVER)
                @Nullable
                Boolean readOnly,
        @Doc("Tells Proxmox that every node has this host path.") @Pve(value = ".shared", unset = "0") @Nullable
                Boolean shared,
        @Doc("Throws away all writes when the VM stops.") @Pve(value = ".snapshot", unset = "0") @Nullable
                Boolean snapshot,
        @Doc("Turns writes of zeroes into cheaper operations.") @Pve(value = ".detect_zeroes", unset = "1") @Nullable
                Boolean detectZeroes,
        @Doc("The serial number that the guest sees.")
                @Pve(value = ".serial", as = Meaning.UrlEncoded.class)
                @Matches(
                        value = "[ -~&&[^,=]]{1,20}",
                        fix = "Use up to 20 ASCII characters, with no comma or equals sign")
                @Nullable
                String serial,
        @Doc("Its World Wide Name: `0x` and 16 hex digits. Not on `virtio`.")
                @Pve(value = ".wwn", buses = "ide|sata|scsi", as = Meaning.AnyCase.class)
                @Matches(value = "0x[0-9a-fA-F]{16}", fix = "Use 0x and 16 hex digits")
                @Nullable
                String wwn,
        @Doc("The model name that the guest sees. On `ide`.")
                @Pve(value = ".model", buses = "ide", as = Meaning.UrlEncoded.class)
                @Matches(
                        value = "[ -~&&[^,=]]{1,40}",
                        fix = "Use up to 40 ASCII characters, with no comma or equals sign")
                @Nullable
                String model,
        @Doc("The vendor name that the guest sees. On `scsi`.")
                @Pve(value = ".vendor", buses = "scsi", hotplug = Pve.NEVER)
                @Matches(value = "[A-Za-z0-9_ -]{1,8}", fix = "Use up to 8 letters, digits, spaces, - and _")
                @Nullable
                String vendor,
        @Doc("The product name that the guest sees. On `scsi`.")
                @Pve(value = ".product", buses = "scsi", hotplug = Pve.NEVER)
                @Matches(value = "[A-Za-z0-9_ -]{1,16}", fix = "Use up to 16 letters, digits, spaces, - and _")
                @Nullable
                String product,
        @Doc("Request queues. On `scsi`.")
                @Pve(value = ".queues", buses = "scsi", hotplug = Pve.NEVER)
                @Range(min = 2)
                @Nullable
                Integer queues,
        @Doc("Passes a host block device through with all its SCSI commands. On `scsi`.")
                @Pve(value = ".scsiblock", unset = "0", buses = "scsi")
                @Nullable
                Boolean scsiBlock,
        @Doc("What a failed read does to the VM.")
                @Pve(".rerror")
                @OneOf(
                        name = "DiskReadErrorAction",
                        values = {"ignore", "report", "stop"})
                @Nullable
                String onReadError,
        @Doc("What a failed write does to the VM.")
                @Pve(".werror")
                @OneOf(
                        name = "DiskWriteErrorAction",
                        values = {"enospc", "ignore", "report", "stop"})
                @Nullable
                String onWriteError,
        @Doc("Limits on its throughput.") @Nullable DiskLimits limits) {}
