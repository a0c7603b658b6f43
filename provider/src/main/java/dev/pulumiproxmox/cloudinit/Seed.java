package dev.pulumiproxmox.cloudinit;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a guest is given at boot, made from content that {@link ContentCheck} has passed. Making one and asking for its
 * fingerprint or its instance id renders nothing.
 */
public final class Seed {
    private final SeedSpec spec;
    private final String fingerprint;
    private final boolean hasNetworks;
    private final @Nullable EditScript script;

    private Seed(SeedSpec spec, String fingerprint, boolean hasNetworks, @Nullable EditScript script) {
        this.spec = spec;
        this.fingerprint = fingerprint;
        this.hasNetworks = hasNetworks;
        this.script = script;
    }

    public static Seed of(CloudInitContent content, SeedContext context) {
        SeedSpec spec = SeedSpec.of(content, context);
        return new Seed(
                spec,
                Fingerprint.of(spec),
                content.networks() != null && !content.networks().isEmpty(),
                null);
    }

    /** The same seed, for a guest that has already read an earlier one. */
    public Seed with(EditScript edits) {
        return new Seed(spec, fingerprint, hasNetworks, edits);
    }

    public SeedFormat format() {
        return spec.format();
    }

    /** A SHA-256, in hex, that changes when the seed's meaning does: not with its spelling, nor with a new release. */
    public String fingerprint() {
        return fingerprint;
    }

    /** The id that the guest will see. Raw meta-data that names none gives cloud-init's own default. */
    public String instanceId() {
        String metaData = spec.metaData();
        if (metaData != null) {
            return MetaData.instanceIdIn(metaData, format()).orElse(format() == SeedFormat.NOCLOUD ? "nocloud" : "");
        }
        return spec.rerunOnChange() ? spec.baseId() + "-" + fingerprint.substring(0, 12) : spec.baseId();
    }

    /** The fingerprint combined with the script of an edited seed. Two seeds with the same hash are interchangeable. */
    public String contentHash() {
        return script == null ? fingerprint : Texts.sha256(fingerprint + script.digest());
    }

    public GuestSettings settings() {
        return GuestSettings.of(spec, hasNetworks);
    }

    /** Changes when anything but the {@link #settings} does. */
    public String firstBootDigest() {
        return GuestSettings.digest(Fingerprint.of(spec.firstBootPart()));
    }

    /** A shell script that gives a running guest the keys and the password of this seed, which must be an edited one. */
    public String loginScript() {
        return Objects.requireNonNull(script).forLogin(spec, settings());
    }

    public Documents documents() {
        return Documents.of(script == null ? spec : script.addTo(spec, settings()), instanceId());
    }

    /** The same bytes on any machine, at any time. */
    public byte[] iso() {
        return Iso.write(format().label(), documents().files(format()));
    }
}
