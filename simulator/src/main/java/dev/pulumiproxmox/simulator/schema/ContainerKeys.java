package dev.pulumiproxmox.simulator.schema;

import static dev.pulumiproxmox.simulator.schema.Field.formatted;
import static dev.pulumiproxmox.simulator.schema.Field.integer;
import static dev.pulumiproxmox.simulator.schema.Field.matching;
import static dev.pulumiproxmox.simulator.schema.Field.number;
import static dev.pulumiproxmox.simulator.schema.Field.oneOf;
import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.core.ApiError;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every key of a container's configuration that a client may send. */
public final class ContainerKeys {
    private static final String MOUNT_OPTION = "(discard|lazytime|noatime|nodev|noexec|nosuid)";
    private static final String ID_RANGE = "[ug]:\\d+:\\d+:[1-9]\\d*";
    private static final String NO_CONTROL = "[^\\x00-\\x08\\x0a-\\x1F\\x7F]";
    private static final String VARIABLE = "\\w+=" + NO_CONTROL + "*";
    private static final Field PATH =
            formatted(Formats.regex("(?s)(?!\\.\\./|.*/\\.\\.?(/|$)).*", "%s contains illegal character sequences"));

    /** In the order in which Proxmox walks them. */
    public static final List<String> SLOTS = Stream.concat(
                    Stream.of("rootfs"), IntStream.range(0, 256).mapToObj(index -> "mp" + index))
            .toList();

    private static final Set<String> SLOT_SET = Set.copyOf(SLOTS);

    public static final Schema NET = Schema.of("name", matching("[-.\\w]+").required())
            .with("type", oneOf("veth"))
            .with("bridge", matching("[-.\\w]+"))
            .with("hwaddr", Formats.MAC)
            .with("mtu", integer().min(64).max(65535))
            .with("ip", Formats.IPV4_CONFIG)
            .with("gw", Formats.IPV4)
            .with("ip6", Formats.IPV6_CONFIG)
            .with("gw6", Formats.IPV6)
            .with("tag", integer().min(1).max(4094))
            .with("trunks", matching("\\d+(;\\d+)*"))
            .with("rate", number())
            .flags("firewall link_down host-managed");

    public static final Schema FEATURES =
            Schema.of("mount", matching("[\\w; ]+")).flags("nesting keyctl fuse mknod force_rw_sys");

    public static final Schema DEVICE = new Schema()
            .leading("path", formatted(Formats.regex("(?!.*/\\.\\.?(/|$))/dev/.*", "%s is not a valid device path")))
            .with("mode", matching("0[0-7]{3}"))
            .with("uid gid", integer().min(0))
            .flags("deny-write");

    /** Reads and writes a mount point with its volume under {@code file}, where a VM's drive has it. */
    static final Schema AS_DRIVE = mountPoint("file").alias("volume", "file");

    public static final Schema ALL = new Schema()
            .flags("console debug onboot protection template unprivileged")
            .with("arch", oneOf("amd64 i386 arm64 armhf riscv32 riscv64"))
            .with("cmode", oneOf("shell console tty"))
            .with("cores", integer().min(1).max(8192))
            .with("cpulimit", number().min(0).max(8192))
            .with("cpuunits", integer().min(0).max(500_000))
            .with("description", text().maxLength(8192))
            .with("entrypoint", matching(NO_CONTROL + "+"))
            .with("env", matching(VARIABLE + "(\\x00" + VARIABLE + ")*"))
            .with("features", FEATURES.asField("features"))
            .with("hookscript", Formats.VOLUME_ID)
            .with("hostname", Formats.DNS_NAME.maxLength(255))
            .with(
                    "lock",
                    oneOf("backup create destroyed disk fstrim migrate mounted rollback snapshot snapshot-delete"))
            .with("memory", integer().min(16))
            .with("nameserver", Formats.listOf(ContainerKeys::checkNameServer))
            .with(
                    "ostype",
                    oneOf("debian devuan ubuntu centos fedora opensuse archlinux alpine gentoo nixos unmanaged"))
            .with("rootfs", volume("volume").asField("rootfs"))
            .with("searchdomain", Formats.listOf(Formats.DNS_NAME_FORMAT))
            .with("startup", Formats.STARTUP)
            .with("swap", integer().min(0))
            .with("tags", Formats.TAGS)
            .with("timezone", formatted(ContainerKeys::checkTimeZone))
            .with("tty", integer().min(0).max(6))
            .numberedProperties("net", 32, NET)
            .numberedProperties("mp", 256, mountPoint("volume"))
            .numberedProperties("dev", 256, DEVICE)
            .numberedProperties("unused", 256, new Schema().leading("volume", Formats.VOLUME_ID.required()));

    private ContainerKeys() {}

    /** True for {@code rootfs} and {@code mpN}. */
    public static boolean isMount(String key) {
        return SLOT_SET.contains(key);
    }

    /** Also true for the keys that only Proxmox writes. */
    public static boolean exists(String key) {
        return ALL.field(key) != null || key.matches("parent|snaptime");
    }

    private static Schema volume(String volumeKey) {
        return new Schema()
                .leading(volumeKey, PATH.required())
                .with("size", Formats.DISK_SIZE)
                .with("mountoptions", matching(MOUNT_OPTION + "(;" + MOUNT_OPTION + ")*"))
                .with("idmap", matching("passthrough|" + ID_RANGE + "(;" + ID_RANGE + ")*"))
                .flags("acl quota replicate ro shared");
    }

    private static Schema mountPoint(String volumeKey) {
        return volume(volumeKey).with("mp", PATH.required()).flags("backup keepattrs");
    }

    /** A link-local address may name its interface. */
    private static void checkNameServer(String value) {
        String address = value.replaceFirst("^(fe80:[^%]+)%[a-zA-Z][\\w.:]*$", "$1");
        ApiError.failIf(
                Formats.IPV4.problem(address) != null && Formats.IPV6.problem(address) != null,
                "value does not look like a valid IP address");
    }

    private static void checkTimeZone(String zone) {
        boolean isPlace = zone.contains("/")
                && !zone.startsWith("Etc/")
                && ZoneId.getAvailableZoneIds().contains(zone);
        ApiError.failIf(!isPlace && !zone.matches("host|UTC"), "invalid time zone '" + zone + "'");
    }
}
