package dev.pulumiproxmox.e2e.vm.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A device in its slot. */
record Device(Kind kind, String slot) {
    enum Kind {
        DISK("disks", "(ide|sata|scsi|virtio)[0-9]+", "scsi0", "{size: 10G}"),
        CDROM("cdroms", "(ide|sata|scsi)[0-9]+", "ide2", "{}"),
        NETWORK("networks", "net[0-9]+", "net0", "{}"),
        EFI_DISK("efiDisk", "efidisk0", "efidisk0", "{}"),
        TPM("tpm", "tpmstate0", "tpmstate0", "{}"),
        SERIAL("serials", "serial[0-9]", "serial0", "{}"),
        USB("usbDevices", "usb[0-9]+", "usb0", "{host: spice}"),
        AUDIO("audio", "audio0", "audio0", "{}"),
        RNG("rng", "rng0", "rng0", "{}"),
        WATCHDOG("watchdog", "watchdog", "watchdog", "{}"),
        PARALLEL("parallels", "parallel[0-9]", "parallel0", "{device: /dev/parport0}"),
        PCI("pciDevices", "hostpci[0-9]+", "hostpci0", "{host: '01:00.0'}"),
        NUMA("numaNodes", "numa[0-9]", "numa0", "{cpus: ['0']}"),
        VIRTIOFS("virtiofsShares", "virtiofs[0-9]", "virtiofs0", "{mapping: files}"),
        SHARED_MEMORY("sharedMemory", "ivshmem", "ivshmem", "{sizeMb: 32}"),
        AMD_SEV("amdSev", "amd-sev", "amd-sev", "{}"),
        INTEL_TDX("intelTdx", "intel-tdx", "intel-tdx", "{}");

        final String property;
        final String slots;
        final String usualSlot;

        /** The least that a program must say of a new one, in YAML. */
        final String least;

        Kind(String property, String slots, String usualSlot, String least) {
            this.property = property;
            this.slots = slots;
            this.usualSlot = usualSlot;
            this.least = least;
        }

        boolean isNumbered() {
            return !slots.equals(usualSlot);
        }

        Device in(String slot) {
            return new Device(this, slot);
        }

        static Optional<Kind> ofSlot(String slot) {
            return Stream.of(values()).filter(kind -> slot.matches(kind.slots)).findFirst();
        }
    }

    /** What random programs choose from: few slots, so that devices and seeds often meet in one. */
    static final List<Device> COMMON = Stream.of(
                    Stream.of("scsi0", "scsi1", "scsi1", "scsi30", "virtio0", "sata0", "ide0")
                            .map(Kind.DISK::in),
                    Stream.of("ide2", "ide2", "sata0", "scsi1").map(Kind.CDROM::in),
                    Stream.of("net0", "net1", "net2").map(Kind.NETWORK::in),
                    Stream.of(Kind.EFI_DISK, Kind.TPM, Kind.SERIAL, Kind.USB, Kind.AUDIO, Kind.RNG, Kind.WATCHDOG)
                            .map(kind -> kind.in(kind.usualSlot)))
            .flatMap(devices -> devices)
            .toList();

    String path() {
        return kind.isNumbered() ? kind.property + "." + slot : kind.property;
    }

    boolean hasVolume() {
        return kind == Kind.DISK || kind == Kind.EFI_DISK || kind == Kind.TPM;
    }

    boolean isDrive() {
        return hasVolume() || kind == Kind.CDROM;
    }
}
