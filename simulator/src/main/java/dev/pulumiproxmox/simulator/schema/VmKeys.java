package dev.pulumiproxmox.simulator.schema;

import static dev.pulumiproxmox.simulator.schema.Field.formatted;
import static dev.pulumiproxmox.simulator.schema.Field.integer;
import static dev.pulumiproxmox.simulator.schema.Field.matching;
import static dev.pulumiproxmox.simulator.schema.Field.number;
import static dev.pulumiproxmox.simulator.schema.Field.oneOf;
import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.core.Text;
import java.util.List;
import java.util.stream.Stream;

/** Every key of a VM's configuration that a client may send. */
public final class VmKeys {
    public static final Schema ALL = new Schema()
            .flags("acpi allow-ksm autostart ciupgrade freeze keephugepages kvm localtime numa onboot protection reboot"
                    + " tablet tdf template")
            .with("args cipassword ciuser searchdomain", text())
            .with("cores smp sockets vcpus", integer().min(1))
            .with("balloon migrate_speed", integer().min(0))
            .with("affinity", formatted(Formats.regex("\\d+(-\\d+)?(,\\d+(-\\d+)?)*", "invalid cpuset '%s'")))
            .with("arch", oneOf("x86_64 aarch64"))
            .with("bios", oneOf("seabios ovmf"))
            .with("bootdisk", matching("(ide|sata|scsi|virtio)\\d+"))
            .with("citype", oneOf("configdrive2 nocloud opennebula"))
            .with("cpu", formatted(CpuSchema::check))
            .with("cpulimit", number().min(0).max(128))
            .with("cpuunits", integer().min(1).max(262144))
            .with("description", text().maxLength(8192))
            .with("hookscript", Formats.VOLUME_ID)
            .with("hotplug", formatted(VmKeys::hotplugFeatures))
            .with("hugepages", oneOf("any 2 1024"))
            .with(
                    "keyboard",
                    oneOf("de de-ch da en-gb en-us es fi fr fr-be fr-ca fr-ch hu is it ja lt mk nl no pl pt pt-br sv sl"
                            + " tr"))
            .with("lock", oneOf("backup clone create migrate rollback snapshot snapshot-delete suspending suspended"))
            .with("migrate_downtime", number().min(0))
            .with("name", Formats.DNS_NAME)
            .with("nameserver", Formats.ADDRESSES)
            .with("ostype", oneOf("other wxp w2k w2k3 w2k8 wvista win7 win8 win10 win11 l24 l26 solaris"))
            .with("scsihw", oneOf("lsi lsi53c810 virtio-scsi-pci virtio-scsi-single megasas pvscsi"))
            .with("shares", integer().min(0).max(50000))
            .with("smbios1", DeviceSchemas.SMBIOS.asField("smbios1").maxLength(512))
            .with("sshkeys", Formats.URL_ENCODED)
            .with("startdate", matching("now|\\d{4}-\\d{1,2}-\\d{1,2}(T\\d{1,2}:\\d{1,2}:\\d{1,2})?"))
            .with("startup", Formats.STARTUP)
            .with("tags", Formats.TAGS)
            .with("vmgenid", matching(DeviceSchemas.UUID_PATTERN + "|[01]"))
            .with("vmstatestorage", Formats.STORAGE_ID)
            .numbered("parallel", 3, matching("/dev/parport\\d+|/dev/usb/lp\\d+"))
            .numbered("serial", 4, matching("/dev/.+|socket"));

    static {
        add("agent", DeviceSchemas.AGENT);
        add("amd-sev", DeviceSchemas.SEV);
        add("audio0", DeviceSchemas.AUDIO);
        add("boot", DeviceSchemas.BOOT);
        add("cdrom", DriveSchemas.of("ide2"));
        add("cicustom", DeviceSchemas.CICUSTOM);
        add("intel-tdx", DeviceSchemas.TDX);
        add("ivshmem", DeviceSchemas.IVSHMEM);
        add("machine", DeviceSchemas.MACHINE);
        add("memory", DeviceSchemas.MEMORY);
        add("rng0", DeviceSchemas.RNG);
        add("spice_enhancements", DeviceSchemas.SPICE);
        add("vga", DeviceSchemas.VGA);
        add("watchdog", DeviceSchemas.WATCHDOG);
        ALL.numberedProperties("hostpci", 16, DeviceSchemas.HOSTPCI);
        ALL.numberedProperties("ipconfig", 32, DeviceSchemas.IPCONFIG);
        ALL.numberedProperties("net", 32, DeviceSchemas.NET);
        ALL.numberedProperties("numa", 8, DeviceSchemas.NUMA);
        ALL.numberedProperties("usb", 14, DeviceSchemas.USB);
        ALL.numberedProperties("virtiofs", 10, DeviceSchemas.VIRTIOFS);
        Stream.concat(DriveSchemas.SLOTS.stream(), DriveSchemas.UNUSED_SLOTS.stream())
                .forEach(slot -> add(slot, DriveSchemas.of(slot)));
    }

    private VmKeys() {}

    public static boolean exists(String key) {
        return ALL.field(key) != null;
    }

    public static List<String> hotplugFeatures(String value) {
        var features = Text.list(value.equals("1") ? "network,disk,usb" : value.equals("0") ? "" : value);
        features.forEach(Formats.regex("network|disk|cpu|memory|usb|cloudinit", "invalid hotplug feature '%s'"));
        return features;
    }

    private static void add(String key, Schema schema) {
        ALL.with(key, schema.asField(key));
    }
}
