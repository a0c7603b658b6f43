package dev.pulumiproxmox.simulator.schema;

import static dev.pulumiproxmox.simulator.schema.Field.flag;
import static dev.pulumiproxmox.simulator.schema.Field.integer;
import static dev.pulumiproxmox.simulator.schema.Field.matching;
import static dev.pulumiproxmox.simulator.schema.Field.number;
import static dev.pulumiproxmox.simulator.schema.Field.oneOf;

import dev.pulumiproxmox.simulator.core.ApiError;

/** The property strings of a VM's configuration, other than drives and the CPU. */
public final class DeviceSchemas {
    static final String UUID_PATTERN = "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";
    private static final Field RANGES = matching("\\d+(-\\d+)?(;\\d+(-\\d+)?)*");
    private static final String PCI_ADDRESS = "([a-f0-9]{4,}:)?[a-f0-9]{2}:[a-f0-9]{2}(\\.[a-f0-9])?";
    private static final String NIC_MODELS = "e1000 e1000-82540em e1000-82544gc e1000-82545em e1000e i82551 i82557b"
            + " i82559er ne2k_isa ne2k_pci pcnet rtl8139 virtio vmxnet3";

    public static final Schema NET = new Schema()
            .leading("model", oneOf(NIC_MODELS).required())
            .namedAlias(NIC_MODELS, "macaddr", "model")
            .flags("firewall link_down")
            .with("macaddr", Formats.MAC)
            .with("bridge", Formats.BRIDGE)
            .with("mtu", integer().min(1).max(65520))
            .with("queues", integer().min(0).max(64))
            .with("rate", number().min(0))
            .with("tag", integer().min(1).max(4094))
            .with("trunks", RANGES);
    public static final Schema AGENT = new Schema()
            .leading("enabled", flag().required())
            .flags("freeze-fs fstrim_cloned_disks")
            .alias("freeze-fs-on-backup guest-fsfreeze", "freeze-fs")
            .with("type", oneOf("virtio isa"));
    public static final Schema BOOT = new Schema()
            .leading("legacy", matching("[acdn]{1,4}"))
            .with(
                    "order",
                    Formats.listOf(device -> ApiError.failIf(
                            !device.matches("(ide|sata|scsi|virtio|net|usb|hostpci)\\d+") || !VmKeys.exists(device),
                            "invalid boot device '" + device + "'")));
    public static final Schema MACHINE = new Schema()
            .leading(
                    "type",
                    matching("pc|q35|pc(-i440fx|-q35)?-\\d+(\\.\\d+)+(\\+pve\\d+)?(\\.pxe)?"
                                    + "|virt(-\\d+(\\.\\d+)+)?(\\+pve\\d+)?")
                            .maxLength(40))
            .flags("enable-s3 enable-s4")
            .with("aw-bits", number().min(32).max(64))
            .with("viommu", oneOf("intel virtio"));
    public static final Schema MEMORY =
            new Schema().leading("current", integer().min(16).required());
    public static final Schema SMBIOS = Schema.of("uuid", matching(UUID_PATTERN))
            .with("family manufacturer product serial sku version", matching("[A-Za-z0-9+/]+={0,2}"))
            .flags("base64");
    public static final Schema CICUSTOM = Schema.of("meta network user vendor", Formats.VOLUME_ID);
    public static final Schema IPCONFIG = Schema.of("ip", Formats.IPV4_CONFIG)
            .with("gw", Formats.IPV4.requiring("ip"))
            .with("ip6", Formats.IPV6_CONFIG)
            .with("gw6", Formats.IPV6.requiring("ip6"));
    public static final Schema HOSTPCI = new Schema()
            .leading("host", matching(PCI_ADDRESS + "(;" + PCI_ADDRESS + ")*"))
            .flags("legacy-igd pcie rombar x-vga")
            .with("mapping", Formats.CONFIG_ID)
            .with("device-id sub-device-id sub-vendor-id vendor-id", matching("0x\\p{XDigit}{4}"))
            .with("driver", oneOf("vfio keep"))
            .with("mdev", matching("[^/.:]+"))
            .with("romfile", matching("[^,;]+"));
    public static final Schema USB = new Schema()
            .leading("host", matching("(0x)?\\p{XDigit}{4}:(0x)?\\p{XDigit}{4}|\\d+-\\d+(\\.\\d+)*|(?i:spice)"))
            .with("mapping", Formats.CONFIG_ID)
            .flags("usb3");
    public static final Schema RNG = new Schema()
            .leading("source", oneOf("/dev/urandom /dev/random /dev/hwrng").required())
            .with("max_bytes period", integer());
    public static final Schema VGA = new Schema()
            .leading(
                    "type",
                    oneOf("cirrus qxl qxl2 qxl3 qxl4 none serial0 serial1 serial2 serial3 std virtio virtio-gl vmware"))
            .with("clipboard", oneOf("vnc"))
            .with("memory", integer().min(4).max(512));
    public static final Schema VIRTIOFS = new Schema()
            .leading("dirid", Formats.CONFIG_ID.required())
            .with("cache", oneOf("auto always metadata never"))
            .flags("direct-io expose-acl expose-xattr");

    static final Schema AUDIO = Schema.of(
                    "device", oneOf("ich9-intel-hda intel-hda AC97").required())
            .with("driver", oneOf("spice none"));
    static final Schema IVSHMEM =
            Schema.of("size", integer().min(1).required()).with("name", matching("[a-zA-Z0-9-]+"));
    static final Schema NUMA = Schema.of("cpus", RANGES.required())
            .with("hostnodes", RANGES)
            .with("memory", number())
            .with("policy", oneOf("preferred bind interleave"));
    static final Schema SEV = new Schema()
            .leading("type", oneOf("std es snp").required())
            .flags("allow-smt kernel-hashes no-debug no-key-sharing");
    static final Schema SPICE =
            Schema.of("videostreaming", oneOf("off all filter")).flags("foldersharing");
    static final Schema TDX = new Schema()
            .leading("type", oneOf("tdx").required())
            .with("attestation", flag().required())
            .with("vsock-cid", integer().min(2))
            .with("vsock-port", integer().min(0));
    static final Schema WATCHDOG = new Schema()
            .leading("model", oneOf("i6300esb ib700"))
            .with("action", oneOf("reset shutdown poweroff pause debug none"));

    private DeviceSchemas() {}
}
