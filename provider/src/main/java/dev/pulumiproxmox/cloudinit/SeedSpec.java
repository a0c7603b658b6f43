package dev.pulumiproxmox.cloudinit;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Everything that decides a seed, with defaults and inheritance applied and in canonical spelling.
 *
 * @param ofVm whether the seed is built for a VM that has NICs
 * @param baseId the instance id, before {@code rerunOnChange} adds the content's hash
 */
record SeedSpec(
        SeedFormat format,
        boolean windows,
        boolean ofVm,
        String baseId,
        boolean rerunOnChange,
        @Nullable String hostname,
        Login login,
        List<String> packages,
        boolean installGuestAgent,
        NetworkSettings network,
        @Nullable String userData,
        @Nullable String vendorData,
        @Nullable String metaData,
        @Nullable String networkData) {

    static SeedSpec of(CloudInitContent content, SeedContext context) {
        boolean windows = context.windows() || content.hasWindowsScript();
        String metaData = Texts.document(content.metaData());
        return new SeedSpec(
                Objects.requireNonNullElse(content.format(), SeedFormat.defaultFor(context.windows())),
                windows,
                !context.macsBySlot().isEmpty(),
                Objects.requireNonNullElse(Texts.word(content.instanceId()), derivedId(context.identity())),
                Boolean.TRUE.equals(content.rerunOnChange()),
                metaData != null
                        ? null
                        : Hostnames.from(
                                Objects.requireNonNullElse(Texts.word(content.hostname()), context.defaultHostname())),
                Login.of(content, context.inherited(), windows),
                Texts.words(content.packages(), name -> name),
                Boolean.TRUE.equals(content.installGuestAgent()),
                NetworkSettings.of(content, context),
                Texts.document(content.userData()),
                Texts.document(content.vendorData()),
                metaData,
                Texts.document(content.networkData()));
    }

    SeedSpec withData(@Nullable String newUserData, @Nullable String newVendorData) {
        return new SeedSpec(
                format,
                windows,
                ofVm,
                baseId,
                rerunOnChange,
                hostname,
                login,
                packages,
                installGuestAgent,
                network,
                newUserData,
                newVendorData,
                metaData,
                networkData);
    }

    /** Without what {@link GuestSettings} covers. */
    SeedSpec firstBootPart() {
        return new SeedSpec(
                format,
                false,
                ofVm,
                baseId,
                rerunOnChange,
                null,
                new Login(login.user(), null, List.of()),
                packages,
                installGuestAgent,
                new NetworkSettings(List.of(), List.of(), List.of()),
                userData,
                vendorData,
                metaData,
                networkData);
    }

    @Nullable
    String passwordHash() {
        String password = login.password();
        return password == null ? null : Passwords.hash(password, baseId);
    }

    @Override
    public String toString() {
        return "SeedSpec[" + baseId + "]";
    }

    /**
     * This must differ from the UUID, because cloud-init never reads a ConfigDrive again once its id equals the
     * machine's UUID.
     */
    private static String derivedId(String identity) {
        String canonical = identity.startsWith("urn:") ? identity : identity.toLowerCase(Locale.ROOT);
        return "iid-" + Texts.sha256("instance-id\n" + canonical).substring(0, 20);
    }
}
