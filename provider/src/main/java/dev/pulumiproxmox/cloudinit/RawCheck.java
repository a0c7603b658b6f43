package dev.pulumiproxmox.cloudinit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pulumiproxmox.cloudinit.YamlValue.Mapping;
import dev.pulumiproxmox.cloudinit.YamlValue.Unread;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Checks the size of a raw document, and the two documents whose syntax follows the seed's format. */
final class RawCheck {
    private static final int MAX_BYTES = 16 * 1024 * 1024;

    private RawCheck() {}

    /** The document, if there is one and it is small enough to look at. */
    static Optional<String> withinLimit(@Nullable String raw, CheckedProperty subject) {
        String text = Texts.document(raw);
        if (raw != null && text == null) {
            subject.warning("it is empty, and so counts as not given", "If it is read from a file, check that file");
        }
        if (text != null && (text.length() > MAX_BYTES || text.getBytes(UTF_8).length > MAX_BYTES)) {
            subject.error("it is larger than 16 MiB", "Let the guest download large files");
            return Optional.empty();
        }
        return Optional.ofNullable(text);
    }

    /** @param format null while it is not known */
    static void check(CloudInitContent content, @Nullable SeedFormat format, CheckedProperty root) {
        CheckedProperty metaData = root.child("metaData");
        keys(content.metaData(), format, metaData).ifPresent(has -> {
            String id = format == SeedFormat.NOCLOUD ? "instance-id" : "uuid";
            if (!has.test(id)) {
                metaData.warning("it has no " + id + ", which cloud-init needs to tell one VM from another", "Add one");
            }
        });
        CheckedProperty networkData = root.child("networkData");
        keys(content.networkData(), format, networkData).ifPresent(has -> {
            List<String> marks = format == SeedFormat.NOCLOUD
                    ? List.of("version", "network", "config")
                    : List.of("links", "services");
            if (marks.stream().noneMatch(has)) {
                networkData.warning(
                        "it has no " + marks.get(0) + " key, so the guest will not configure its network from it",
                        "Use version 1 or 2 with nocloud, and OpenStack's network_data.json with configdrive");
            }
        });
        if (format == SeedFormat.CONFIGDRIVE) {
            CheckedProperty vendorData = root.child("vendorData");
            withinLimit(content.vendorData(), vendorData)
                    .filter(Json::looksLikeObject)
                    .ifPresent(text -> jsonKeys(text, vendorData));
        }
    }

    /**
     * Tests for the document's top-level keys. It is empty if the document is absent or invalid, or if the format is
     * not known.
     */
    private static Optional<Predicate<String>> keys(
            @Nullable String raw, @Nullable SeedFormat format, CheckedProperty subject) {
        Optional<String> text = withinLimit(raw, subject);
        if (format == null) {
            // What is not JSON can only be meant as YAML.
            text.filter(document -> !Json.looksLikeObject(document)).ifPresent(yaml -> mapping(yaml, subject));
            return Optional.empty();
        }
        return format == SeedFormat.CONFIGDRIVE
                ? text.flatMap(json -> jsonKeys(json, subject))
                : text.flatMap(yaml -> mapping(yaml, subject))
                        .map(yaml -> key -> yaml.get(key).isPresent());
    }

    private static Optional<Predicate<String>> jsonKeys(String text, CheckedProperty subject) {
        if (!Json.looksLikeObject(text)) {
            subject.error("a ConfigDrive needs a JSON object here", "Write it as JSON, or set format to nocloud");
            return Optional.empty();
        }
        try {
            return Optional.of(Json.read(text)::has);
        } catch (MalformedDocument e) {
            subject.error(e);
            return Optional.empty();
        }
    }

    /** Reports a document that is not a YAML mapping. */
    static Optional<Mapping> mapping(String text, CheckedProperty subject) {
        try {
            YamlValue document = YamlReader.read(text);
            if (document instanceof Mapping mapping) {
                return Optional.of(mapping);
            }
            if (document instanceof Unread) {
                subject.warning(
                        "line " + document.line() + " is longer than 128 KiB, so the YAML is not checked from there on",
                        "Break the line, or encode its content as base64");
            } else {
                subject.error("the YAML is not a mapping of keys to values", "Write each setting as \"key: value\"");
            }
        } catch (MalformedDocument e) {
            subject.error(e);
        }
        return Optional.empty();
    }
}
