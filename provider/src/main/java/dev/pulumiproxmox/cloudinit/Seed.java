package dev.pulumiproxmox.cloudinit;

import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.Arrays;

/**
 * What a guest is given at boot, made from content that {@link ContentCheck} has passed. Making one and asking for its
 * fingerprint or its instance id renders nothing.
 */
public final class Seed {
    private static final int LVM_EXTENT = 4 << 20;

    private final Recipe recipe;
    private final String fingerprint;

    private Seed(Recipe recipe) {
        this.recipe = recipe;
        this.fingerprint = Fingerprint.of(recipe);
    }

    public static Seed of(CloudInitContent content, SeedContext context) {
        return new Seed(Recipe.of(content, context));
    }

    public SeedFormat format() {
        return recipe.format();
    }

    /** A SHA-256, in hex, that changes when the seed's meaning does: not with its spelling, nor with a new release. */
    public String fingerprint() {
        return fingerprint;
    }

    /** The id that the guest will see. Raw meta-data that names none gives cloud-init's own default. */
    public String instanceId() {
        String metaData = recipe.metaData();
        if (metaData != null) {
            return MetaData.instanceIdIn(metaData, format()).orElse(format() == SeedFormat.NOCLOUD ? "nocloud" : "");
        }
        return recipe.rerunOnChange() ? recipe.baseId() + "-" + fingerprint.substring(0, 12) : recipe.baseId();
    }

    public Documents documents() {
        return Documents.of(recipe, instanceId());
    }

    /**
     * The ISO, padded to whole LVM extents. Other storages round a size up by less, and a live migration cannot mirror a
     * disk onto a volume of another size.
     */
    public byte[] disk() {
        byte[] iso = iso();
        return Arrays.copyOf(iso, IntMath.divide(iso.length, LVM_EXTENT, RoundingMode.CEILING) * LVM_EXTENT);
    }

    /** The same bytes on any machine, at any time. */
    public byte[] iso() {
        return Iso.write(format().label(), documents().files(format()));
    }
}
