package dev.pulumiproxmox.cloudinit;

import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds, offline and all at once, what a guest would misread or silently ignore. An unknown value arrives as null.
 */
public final class ContentCheck {
    private ContentCheck() {}

    /** Checks what is wrong for any guest. A VM also calls {@link #checkForGuest} once its OS type is known. */
    public static void check(
            CloudInitContent content, PropertyPath base, Predicate<PropertyPath> isUnknown, Problems problems) {
        CheckedProperty root = new CheckedProperty(base, isUnknown, problems);
        TypedCheck.check(content, root);
        NetworkCheck.check(content, root);
        checkExclusions(content, root);

        CheckedProperty userData = root.child("userData");
        RawCheck.withinLimit(content.userData(), userData).ifPresent(text -> {
            Optional<YamlValue> cloudConfig = UserDataCheck.check(text, userData);
            MergeCheck.check(content, DataKind.of(text), cloudConfig.orElse(null), root);
        });
        CheckedProperty vendorData = root.child("vendorData");
        RawCheck.withinLimit(content.vendorData(), vendorData)
                .filter(text -> !Json.looksLikeObject(text))
                .ifPresent(text -> UserDataCheck.check(text, vendorData));
        RawCheck.check(content, content.format(), root);
    }

    /** Checks what is wrong only for this kind of guest, and for its default format. */
    public static void checkForGuest(
            CloudInitContent content,
            boolean windowsVm,
            PropertyPath base,
            Predicate<PropertyPath> isUnknown,
            Problems problems) {
        CheckedProperty root = new CheckedProperty(base, isUnknown, problems);
        SeedFormat format = content.format();
        if (format == null && !root.child("format").isUnknown()) {
            format = SeedFormat.defaultFor(windowsVm);
            RawCheck.check(content, format, root);
        }
        if (windowsVm || content.hasWindowsScript()) {
            WindowsCheck.check(content, format, root);
        } else if (!root.child("userData").isUnknown()) {
            TypedCheck.checkForLinux(content, root);
        }
        ReaderCheck.check(content, SeedReader.of(content.userData(), windowsVm), format, root);
    }

    /** Every check, for a seed that is made without a VM and so knows no NIC. */
    public static void checkStandalone(
            CloudInitContent content, PropertyPath base, Predicate<PropertyPath> isUnknown, Problems problems) {
        check(content, base, isUnknown, problems);
        checkForGuest(content, false, base, isUnknown, problems);
        NetworkCheck.checkWithoutVm(content, new CheckedProperty(base, isUnknown, problems));
    }

    private static void checkExclusions(CloudInitContent content, CheckedProperty root) {
        if (root.child("networkData").isGiven(content.networkData())) {
            exclude(root.child("networks"), content.networks(), "networkData");
            exclude(root.child("dnsServers"), content.dnsServers(), "networkData");
            exclude(root.child("searchDomains"), content.searchDomains(), "networkData");
        }
        if (root.child("metaData").isGiven(content.metaData())) {
            exclude(root.child("hostname"), content.hostname(), "metaData");
            exclude(root.child("instanceId"), content.instanceId(), "metaData");
            exclude(root.child("rerunOnChange"), content.rerunOnChange(), "metaData");
        }
    }

    static void exclude(CheckedProperty typed, @Nullable Object value, String document) {
        if (typed.isGiven(value)) {
            typed.error(
                    "it would be lost, because " + document + " replaces the document that carries it",
                    "Put the setting in " + document + ", or remove " + document);
        }
    }
}
