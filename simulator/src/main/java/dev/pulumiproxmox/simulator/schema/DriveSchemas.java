package dev.pulumiproxmox.simulator.schema;

import static dev.pulumiproxmox.simulator.schema.Field.formatted;
import static dev.pulumiproxmox.simulator.schema.Field.integer;
import static dev.pulumiproxmox.simulator.schema.Field.matching;
import static dev.pulumiproxmox.simulator.schema.Field.number;
import static dev.pulumiproxmox.simulator.schema.Field.oneOf;
import static java.util.Objects.requireNonNull;

import dev.pulumiproxmox.simulator.core.Text;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The options of each kind of drive, and its slots. */
public final class DriveSchemas {
    private static final Field FILE = formatted(file -> {
        if (!file.matches("none|cdrom|/.*")) {
            Formats.VOLUME_FORMAT.accept(file);
        }
    });
    private static final Field IMAGE_FORMAT = oneOf("raw qcow qed qcow2 vmdk cloop");
    private static final Field WWN = matching("0x\\p{XDigit}{16}");

    private static final Map<String, Schema> BY_FAMILY = Map.of(
            "ide", disk().flags("ssd").with("wwn", WWN).with("model", Formats.URL_ENCODED.maxLength(120)),
            "sata", disk().flags("ssd").with("wwn", WWN),
            "virtio", disk().flags("iothread ro"),
            "scsi",
                    disk().flags("ssd iothread ro scsiblock")
                            .with("wwn", WWN)
                            .with("queues", integer().min(2))
                            .with("product", matching("[\\w\\s-]{0,16}"))
                            .with("vendor", matching("[\\w\\s-]{0,8}")),
            "efidisk",
                    volume().with("format", IMAGE_FORMAT)
                            .with("efitype", oneOf("2m 4m"))
                            .with("ms-cert", oneOf("2011 2023 2023w 2023k"))
                            .flags("pre-enrolled-keys"),
            "tpmstate", volume().with("format", oneOf("raw qcow2 vmdk")).with("version", oneOf("v1.2 v2.0")),
            "unused", new Schema().leading("file", Formats.VOLUME_ID.required()).alias("volume", "file"));

    /** In the order in which Proxmox walks them. */
    public static final List<String> SLOTS = Stream.of(
                    slots("ide", 4),
                    slots("scsi", 31),
                    slots("virtio", 16),
                    slots("sata", 6),
                    slots("efidisk", 1),
                    slots("tpmstate", 1))
            .flatMap(List::stream)
            .toList();

    public static final List<String> UNUSED_SLOTS = slots("unused", 256);

    private static final Set<String> SLOT_SET = Set.copyOf(SLOTS);

    private DriveSchemas() {}

    /** False for {@code unusedN}. */
    public static boolean isDrive(String key) {
        return SLOT_SET.contains(key);
    }

    public static Schema of(String slot) {
        return ContainerKeys.isMount(slot)
                ? ContainerKeys.AS_DRIVE
                : requireNonNull(BY_FAMILY.get(Text.family(slot)), slot);
    }

    private static List<String> slots(String family, int count) {
        return IntStream.range(0, count).mapToObj(index -> family + index).toList();
    }

    private static Schema volume() {
        return new Schema()
                .leading("file", FILE.required())
                .alias("volume", "file")
                .with("import-from", FILE)
                .with("size", Formats.DISK_SIZE);
    }

    private static Schema disk() {
        Schema schema = volume().flags("backup detect_zeroes replicate shared snapshot")
                .with("aio", oneOf("native threads io_uring"))
                .with("cache", oneOf("none writethrough writeback unsafe directsync"))
                .with("discard", oneOf("ignore on"))
                .with("format", IMAGE_FORMAT)
                .with("media", oneOf("cdrom disk"))
                .with("rerror", oneOf("ignore report stop"))
                .with("werror", oneOf("enospc ignore report stop"))
                .with("serial", Formats.URL_ENCODED.maxLength(60));
        for (String way : List.of("", "_rd", "_wr")) {
            schema.with("bps# iops# iops#_max".replace("#", way), integer())
                    .with("mbps# mbps#_max".replace("#", way), number())
                    .with(
                            "bps#_max_length iops#_max_length".replace("#", way),
                            integer().min(1));
        }
        for (String limit : List.of("bps_rd", "bps_wr", "iops_rd", "iops_wr")) {
            schema.alias(limit + "_length", limit + "_max_length");
        }
        return schema;
    }
}
