package dev.pulumiproxmox.simulator.qemu;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Turns a VM's configuration into QEMU's arguments, with the buses and controllers that Proxmox would choose. */
final class CommandLine {
    static final String QEMU = "qemu-system-x86_64";

    private final List<String> arguments = new ArrayList<>();
    private final Set<String> controllers = new HashSet<>();
    private final Map<String, String> config;
    private final List<String> bootOrder;
    private final boolean q35;

    private CommandLine(Map<String, String> config) {
        this.config = config;
        this.bootOrder = List.of(setting("boot", "legacy", "order").orElse("").split(";", -1));
        // A pinned version such as pc-q35-10.0+pve1 exists only in Proxmox's own QEMU.
        this.q35 = setting("machine", "type", "type").orElse("pc").contains("q35");
    }

    /** @param media by slot; a drive without one is empty */
    static List<String> of(
            int vmId,
            Map<String, String> config,
            Map<String, Medium> media,
            Accelerator accelerator,
            Path console,
            Path agentSocket) {
        CommandLine line = new CommandLine(config);
        line.add(QEMU, "-nodefaults", "-display", "none", "-qmp", "stdio", "-name", "vm-" + vmId);
        line.add("-machine", line.q35 ? "q35" : "pc", "-device", "virtio-rng-pci");
        line.add("-chardev", "file,id=console,append=on,path=" + escape(console), "-serial", "chardev:console");
        line.setting("smbios1", "uuid", "uuid").ifPresent(uuid -> line.add("-smbios", "type=1,uuid=" + uuid));
        line.addProcessor(accelerator);
        for (QemuDrive drive : QemuDrive.of(config)) {
            line.addDrive(drive, Optional.ofNullable(media.get(drive.slot())));
        }
        Nic.of(config).forEach(nic -> line.addNic(vmId, nic));
        if (hasAgent(config)) {
            line.add("-chardev", "socket,id=agent,server=on,wait=off,path=" + escape(agentSocket));
            line.add(
                    "-device",
                    "virtio-serial",
                    "-device",
                    "virtserialport,id=agent,chardev=agent,name=org.qemu.guest_agent.0");
        }
        return List.copyOf(line.arguments);
    }

    static boolean hasAgent(Map<String, String> config) {
        return Options.parse(config.getOrDefault("agent", ""), "enabled").isOn("enabled");
    }

    private void addProcessor(Accelerator accelerator) {
        int memory = number("memory", "current", 512);
        if (accelerator == Accelerator.KVM) {
            int cpus = number("cores", "cores", 1) * number("sockets", "sockets", 1);
            add("-accel", "kvm", "-cpu", "host", "-smp", Integer.toString(cpus), "-m", Integer.toString(memory));
        } else {
            // x86-64-v2, which current distributions need. Wider vectors are slow to emulate.
            add("-accel", "tcg", "-cpu", "qemu64,+popcnt,+sse4.1,+sse4.2,+ssse3");
            add("-m", Integer.toString(Math.min(memory, 2048)));
        }
    }

    private void addDrive(QemuDrive drive, Optional<Medium> medium) {
        if (medium.isEmpty() && !drive.isCdrom()) {
            return;
        }
        String kind = drive.isCdrom() ? "cd" : "hd";
        int index = drive.index();
        String device =
                switch (drive.bus()) {
                    case "virtio" -> "virtio-blk-pci";
                    case "sata" -> "ide-" + kind + ",bus=" + controller("ahci", "ahci0") + "." + index;
                    case "ide" -> "ide-" + kind + ",bus=ide." + (q35 ? index : index / 2 + ",unit=" + index % 2);
                    default -> "scsi-" + kind + "," + scsiAddress(index);
                };
        add(
                "-drive",
                "if=none,id=drive-" + drive.slot()
                        + medium.map(it -> ",cache=unsafe,format=" + it.format() + ",file=" + escape(it.file()))
                                .orElse("")
                        + (drive.isCdrom() ? ",media=cdrom" : "")
                        + (drive.options().isOn("ro") ? ",readonly=on" : ""));
        add(
                "-device",
                device + ",id=" + drive.slot() + ",drive=drive-" + drive.slot()
                        + drive.options()
                                .get("serial")
                                .map(it -> ",serial=" + it)
                                .orElse("")
                        + (bootOrder.contains(drive.slot()) ? ",bootindex=" + bootOrder.indexOf(drive.slot()) : ""));
    }

    private String scsiAddress(int index) {
        String type = config.getOrDefault("scsihw", "lsi");
        return switch (type) {
            case "virtio-scsi-single" ->
                "bus=" + controller("virtio-scsi-pci", "scsihw" + index) + ".0,scsi-id=0,lun=" + index;
            case "virtio-scsi-pci" -> "bus=" + controller(type, "scsihw0") + ".0,scsi-id=0,lun=" + index;
            case "lsi", "lsi53c810" -> "bus=" + controller(type, "scsihw" + index / 7) + ".0,scsi-id=" + index % 7;
            default -> "bus=" + controller(type, "scsihw0") + ".0,scsi-id=" + index;
        };
    }

    private String controller(String type, String id) {
        if (controllers.add(id)) {
            add("-device", type + ",id=" + id);
        }
        return id;
    }

    /** Each NIC is alone on a network that has a DHCP server and no way out. Its lease follows from the VMID. */
    private void addNic(int vmId, Nic nic) {
        String lease = "10.%d.%d.%d".formatted(nic.index(), 1 + vmId / 200 % 254, 20 + vmId % 200);
        add(
                "-netdev",
                "user,id=%s,restrict=on,net=10.%d.0.0/16,dhcpstart=%s,ipv6-net=fd00:%d::/64"
                        .formatted(nic.slot(), nic.index(), lease, nic.index()));
        String model = nic.model().equals("virtio") ? "virtio-net-pci" : nic.model();
        add("-device", model + ",netdev=" + nic.slot() + ",mac=" + nic.mac() + ",romfile=");
    }

    private int number(String key, String mainKey, int fallback) {
        return setting(key, mainKey, mainKey).map(Integer::parseInt).orElse(fallback);
    }

    private Optional<String> setting(String key, String mainKey, String option) {
        return Options.parse(config.getOrDefault(key, ""), mainKey).get(option);
    }

    private void add(String... more) {
        Collections.addAll(arguments, more);
    }

    private static String escape(Path path) {
        return path.toString().replace(",", ",,");
    }
}
