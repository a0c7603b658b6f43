package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.access.Caller;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.DeviceSchemas;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which privilege each key of a configuration needs, and which keys are for root alone. */
public record KeyPrivileges(Caller caller, int vmId, @Nullable String pool) {
    /** These depend on their value, so {@link #checkValue} decides. */
    private static final Pattern BY_VALUE = Pattern.compile(
            "cdrom|tags|(ide|sata|scsi|virtio|efidisk|tpmstate|unused|serial|usb|hostpci|virtiofs)\\d+");

    private static final Map<String, String> BY_FAMILY = byFamily(Map.of(
            "VM.Config.CPU", "cores cpu cpulimit cpuunits numa smp sockets vcpus",
            "VM.Config.Memory", "memory balloon shares allow-ksm",
            "VM.Config.HWType", "acpi hotplug kvm machine scsihw smbios tablet vga watchdog audio rng",
            "VM.Config.Options",
                    "agent autostart bios description keyboard localtime migrate_downtime migrate_speed name onboot"
                            + " ostype protection reboot startdate startup tdf template",
            "VM.PowerMgmt", "freeze",
            "VM.Config.Disk", "boot bootdisk vmstatestorage",
            "VM.Config.Network", "net",
            "VM.Config.Cloudinit VM.Config.Network", String.join(" ", CloudInit.KEYS) + " ipconfig"));

    void checkKeys(Collection<String> keys) {
        for (String key : keys) {
            if (caller.isRoot() || BY_VALUE.matcher(key).matches()) {
                continue;
            }
            String privileges = BY_FAMILY.getOrDefault(Text.family(key), "");
            ApiError.failIf(privileges.isEmpty(), "only root can set '" + key + "' config");
            require(privileges);
            if (key.equals("startup")) {
                caller.require("/", "Sys.Modify");
            }
        }
    }

    /** For a device that is added, replaced or removed. {@code verb} is what the refusal calls that. */
    void checkValue(String key, String value, String verb) {
        String family = Text.family(key);
        if (caller.isRoot()) {
            return;
        }
        if (family.equals("serial")) {
            ApiError.failIf(
                    !value.equals("socket"), "only root can " + verb + " '" + key + "' config for real devices");
        }
        checkHostAccess(key, value);
        if (family.matches("serial|usb|hostpci|rng")) {
            require("VM.Config.HWType");
        } else if (family.equals("virtiofs")) {
            require("VM.Config.Disk");
        }
    }

    /** What a device reaches on the host: a bridge, a mapped device, or one that only root may pass through. */
    void checkHostAccess(String key, String value) {
        if (caller.isRoot()) {
            return;
        }
        switch (Text.family(key)) {
            case "net" -> checkBridge(DeviceSchemas.NET.parse(value));
            case "usb" -> checkPassThrough(key, DeviceSchemas.USB.parse(value), "usb", "real");
            case "hostpci" -> checkPassThrough(key, DeviceSchemas.HOSTPCI.parse(value), "pci", "non-mapped");
            case "virtiofs" ->
                caller.require(
                        "/mapping/dir/" + DeviceSchemas.VIRTIOFS.parse(value).get("dirid"), "Mapping.Use");
            case "rng" -> {
                if (value.contains("/dev/hwrng")) {
                    caller.require("/mapping/hwrng", "Mapping.Use");
                }
            }
            default -> {}
        }
    }

    void checkDrive(Drive drive) {
        if (drive.isCloudInit()) {
            require("VM.Config.Cloudinit");
        }
        require(drive.isCloudInit() || drive.isCdrom() ? "VM.Config.CDROM" : "VM.Config.Disk");
    }

    /** A pool does not help here, which is why a token with only a pool cannot set tags on create. */
    public void checkTags(Cluster cluster, String before, String after) {
        caller.require("/vms/" + vmId, "VM.Config.Options");
        List<String> old = Text.list(before);
        List<String> wanted = Text.list(after);
        for (String tag : Text.list(before + ";" + after)) {
            if (old.contains(tag) != wanted.contains(tag)
                    && !cluster.options.maySetTag(caller, tag, () -> cluster.vms.tagsSeenBy(caller))) {
                throw ApiError.forbidden("/, Sys.Modify for modifying tag '" + tag + "'");
            }
        }
    }

    void require(String anyOf) {
        caller.requireOnVm(vmId, pool, anyOf);
    }

    private void checkPassThrough(String key, Map<String, String> device, String kind, String adjective) {
        String host = device.get("host");
        if (host != null) {
            ApiError.failIf(
                    !host.equalsIgnoreCase("spice"),
                    "only root can set '" + key + "' config for " + adjective + " devices");
            return;
        }
        ApiError.failIf(!device.containsKey("mapping"), "either 'host' or 'mapping' must be set.");
        caller.require("/mapping/" + kind + "/" + device.get("mapping"), "Mapping.Use");
        if (device.containsKey("romfile")) {
            throw ApiError.badParameter(key, "only root@pam can set 'romfile' option");
        }
    }

    public void checkBridge(Map<String, String> nic) {
        if (!nic.containsKey("bridge")) {
            return;
        }
        String path = "/sdn/zones/localnetwork/" + nic.get("bridge");
        List<String> vlans = Text.list(nic.getOrDefault("tag", "") + ";" + nic.getOrDefault("trunks", ""));
        if (vlans.isEmpty()) {
            caller.require(path, "SDN.Use");
        }
        for (String range : vlans) {
            List<String> ends = Text.split(range, '-');
            IntStream.rangeClosed(Integer.parseInt(ends.get(0)), Integer.parseInt(ends.get(ends.size() - 1)))
                    .forEach(vlan -> caller.require(path + "/" + vlan, "SDN.Use"));
        }
    }

    private static Map<String, String> byFamily(Map<String, String> familiesByPrivilege) {
        var privileges = new HashMap<String, String>();
        familiesByPrivilege.forEach(
                (privilege, families) -> Text.list(families).forEach(family -> privileges.put(family, privilege)));
        return privileges;
    }
}
