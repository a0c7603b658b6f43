package dev.pulumiproxmox.simulator.schema;

import static dev.pulumiproxmox.simulator.schema.Field.formatted;
import static dev.pulumiproxmox.simulator.schema.Field.integer;
import static dev.pulumiproxmox.simulator.schema.Field.matching;
import static dev.pulumiproxmox.simulator.schema.Field.text;

/** The property strings in the {@code map} of a resource mapping. */
public final class MappingSchemas {
    public static final Field DESCRIPTION = text().maxLength(4096);

    private static final Field DEVICE_ID = matching("\\p{XDigit}{4}:\\p{XDigit}{4}");
    private static final String PCI_ADDRESS = "[a-f0-9]{4,}:[a-f0-9]{2}:[a-f0-9]{2}(?:\\.[a-f0-9])?";

    public static final Schema PCI = Schema.of("node", Formats.NODE.required())
            .with("id", DEVICE_ID.required())
            .with("subsystem-id", DEVICE_ID)
            .with("path", matching("(?:" + PCI_ADDRESS + ";)*" + PCI_ADDRESS).required())
            .with("iommugroup", integer())
            .with("description", DESCRIPTION);

    public static final Schema USB = Schema.of("node", Formats.NODE.required())
            .with("id", DEVICE_ID.required())
            .with("path", matching("\\d+-\\d+(\\.\\d+)*"))
            .with("description", DESCRIPTION);

    public static final Schema DIRECTORY = Schema.of("node", Formats.NODE.required())
            .with(
                    "path",
                    formatted(Formats.regex(
                                    "/[^;,=()].*",
                                    "Value does not look like a valid absolute path."
                                            + " These symbols are currently not allowed in path: ;,=()"))
                            .required());

    private MappingSchemas() {}
}
