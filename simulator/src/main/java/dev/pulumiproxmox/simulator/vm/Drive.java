package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.schema.ContainerKeys;
import dev.pulumiproxmox.simulator.schema.DriveSchemas;
import dev.pulumiproxmox.simulator.storage.Storages;
import dev.pulumiproxmox.simulator.storage.Volume;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The value of a VM's drive, or of a container's mount point. */
public record Drive(String slot, Map<String, String> options) {
    private static final Pattern NEW_DISK = Pattern.compile("([^/:\\s]+):(\\d+(?:\\.\\d+)?)");
    private static final Pattern CLOUD_INIT = Pattern.compile(".*[:/](vm-\\d+-)?cloudinit(\\.(raw|qcow2|vmdk))?");

    public static Drive parse(String slot, String value) {
        return new Drive(slot, DriveSchemas.of(slot).parse(value));
    }

    /** The attached drives among some settings, sorted by slot. */
    public static List<Drive> allIn(Map<String, String> settings) {
        return settings.entrySet().stream()
                .filter(entry -> isSlot(entry.getKey()))
                .sorted(Map.Entry.comparingByKey())
                .map(entry -> parse(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** The attached and the unused drives among some settings. */
    public static List<Drive> withUnusedIn(Map<String, String> settings) {
        return settings.entrySet().stream()
                .filter(entry -> isSlot(entry.getKey()) || entry.getKey().startsWith("unused"))
                .map(entry -> parse(entry.getKey(), entry.getValue()))
                .toList();
    }

    private static boolean isSlot(String key) {
        return DriveSchemas.isDrive(key) || ContainerKeys.isMount(key);
    }

    /** Empty when it is not set. */
    public String option(String name) {
        return options.getOrDefault(name, "");
    }

    public String file() {
        return option("file");
    }

    public boolean hasVolume() {
        return Storages.isVolumeId(file());
    }

    public boolean isUnused() {
        return slot.startsWith("unused");
    }

    public boolean isCdrom() {
        return option("media").equals("cdrom");
    }

    public boolean isCloudInit() {
        return CLOUD_INIT.matcher(file()).matches();
    }

    /** A CD drive other than Proxmox's cloud-init drive. */
    public boolean isRemovable() {
        return isCdrom() && !isCloudInit();
    }

    public Optional<Long> size() {
        return Optional.ofNullable(options.get("size")).map(Sizes::parse);
    }

    /** Whether it is written {@code STORAGE:GIB}. */
    public boolean requestsNewDisk() {
        return NEW_DISK.matcher(file()).matches();
    }

    boolean requestsCloudInitDrive() {
        return file().endsWith(":cloudinit");
    }

    /** Rounded up to whole KiB. */
    public long requestedBytes() {
        return (long) Math.ceil(Double.parseDouble(file().substring(file().indexOf(':') + 1)) * Sizes.MIB) * Sizes.KIB;
    }

    public Drive with(String name, String value) {
        var changed = new TreeMap<>(options);
        changed.put(name, value);
        return new Drive(slot, changed);
    }

    Drive without(String name) {
        var changed = new TreeMap<>(options);
        changed.remove(name);
        return new Drive(slot, changed);
    }

    public Drive withSize(long bytes) {
        return isUnused() ? this : with("size", Sizes.print(bytes));
    }

    public Drive withVolume(Volume volume) {
        return with("file", volume.id()).without("format").without("import-from");
    }

    public String print() {
        return DriveSchemas.of(slot).print(options);
    }
}
