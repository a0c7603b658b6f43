package dev.pulumiproxmox.simulator.schema;

import static dev.pulumiproxmox.simulator.schema.Field.formatted;
import static dev.pulumiproxmox.simulator.schema.Field.integer;
import static dev.pulumiproxmox.simulator.schema.Field.matching;
import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import java.util.List;
import java.util.regex.Pattern;

/** The {@code cpu} key. */
public final class CpuSchema {
    /** QEMU's model families. Each also comes in variants, such as {@code -noTSX-IBRS} and {@code -v4}. */
    private static final Pattern MODEL = Pattern.compile("host|max|486|pentium[23]?|core2?duo|athlon|phenom"
            + "|(kvm|qemu)(32|64)|x86-64-v(2|2-AES|3|4)|Opteron_G[1-5]|a64fx|cortex-a\\d+|neoverse-[nv]\\d"
            + "|(Conroe|Penryn|Nehalem|Westmere|SandyBridge|IvyBridge|Haswell|Broadwell|(Skylake|Icelake)-(Client|Server)"
            + "|Cascadelake-Server|Cooperlake|KnightsMill|SapphireRapids|GraniteRapids|SierraForest|ClearwaterForest"
            + "|EPYC(-Rome|-Milan|-Genoa|-Turin)?)(-noTSX)?(-IBRS|-IBPB)?(-v\\d)?");

    private static final List<String> FLAGS = Text.list("nested-virt md-clear pcid spec-ctrl ssbd ibpb virt-ssbd"
            + " amd-ssbd amd-no-ssb pdpe1gb hv-tlbflush hv-evmcs aes");

    public static final Schema SHAPE = new Schema()
            .leading("cputype", text())
            .flags("hidden")
            .with("reported-model", text())
            .with("flags", matching("[+-][\\w.-]+(;[+-][\\w.-]+)*"))
            .with("hv-vendor-id", matching("[a-zA-Z0-9]{1,12}"))
            .with("guest-phys-bits", integer().min(32).max(64))
            .with("level", integer().min(0).max(4294967295L))
            .with(
                    "phys-bits",
                    formatted(Formats.regex(
                            "host|[89]|[1-5]\\d|6[0-4]", "value must be an integer between 8 and 64 or 'host'")));

    private CpuSchema() {}

    static void check(String value) {
        var cpu = SHAPE.check("cpu", value);
        String type = cpu.getOrDefault("cputype", "");
        ApiError.failIf(type.isEmpty(), "CPU is missing cputype");
        ApiError.failIf(type.startsWith("custom-"), "Custom cputype '" + type.replace("custom-", "") + "' not found");
        ApiError.failIf(
                !MODEL.matcher(type).matches(),
                "Built-in cputype '" + type + "' is not defined (missing 'custom-' prefix?)");
        ApiError.failIf(
                Text.list(cpu.get("flags")).stream().anyMatch(flag -> !FLAGS.contains(flag.substring(1))),
                "VM-specific CPU flags must be a subset of: " + String.join(", ", FLAGS));
        ApiError.failIf(
                cpu.containsKey("reported-model"), "Property 'reported-model' not allowed in VM-specific CPU config.");
    }
}
