package dev.pulumiproxmox.cloudinit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The script that brings a cloud-init guest from the settings of its first seed to those of a later one. Only an edited
 * seed carries it.
 *
 * @param machine the VM's UUID, or the URN of a CloudInitDisk
 * @param revision counts the edits, so that the guest can tell an older seed from a newer one
 */
public record EditScript(String machine, GuestSettings first, int revision) {
    /** Where the script keeps the settings that it has applied. */
    public static final String RECORD_FILE = "/var/lib/cloud/data/pulumi-proxmox.json";

    private static final Pattern NOT_ASCII = Pattern.compile("\\P{ASCII}");

    /** The settings are passed on a file descriptor, so that they appear in no process's arguments. */
    private static final String WRAPPER =
            """
            #!/bin/sh
            PATH=$PATH:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
            cloud_init=$(command -v cloud-init) || { echo 'the guest has no cloud-init' >&2; exit 1; }
            cd /
            exec $(sed -n '1s/^#! *//p' "$cloud_init") - %s 3<<'SETTINGS' <<'PYTHON'
            %sSETTINGS
            %sPYTHON
            """;

    /**
     * Afterburn gives up on a seed whose vendor data is no YAML mapping. So the only command reads as one, and runs the
     * script, which follows as comments.
     */
    private static final String HOOK_START =
            """
            #cloud-boothook
            #!/bin/sh
            test : ; sed -n 's/^#|//p' "$0" | /bin/sh
            """;

    /** Whether the vendor data is our boot hook and nothing else. */
    static boolean isHook(String vendorData) {
        return vendorData.startsWith(HOOK_START);
    }

    /** The digests in a guest's record; empty if it is another machine's, or damaged. */
    public static Optional<Map<String, String>> appliedIn(String record, String machine) {
        try {
            JsonNode json = Json.read(record);
            return Optional.of(json.path("digests")
                            .propertyStream()
                            .collect(Collectors.toMap(
                                    Map.Entry::getKey, entry -> entry.getValue().asText())))
                    .filter(digests -> json.path("machine").asText().equals(machine));
        } catch (MalformedDocument damaged) {
            return Optional.empty();
        }
    }

    /** For a shell's standard input. It changes only the keys and the password. */
    String forLogin(SeedSpec spec, GuestSettings wanted) {
        return text("login", spec, wanted);
    }

    /** The spec with the script as a boot hook. The script goes in the vendor data, so the user data stays as it is. */
    SeedSpec addTo(SeedSpec spec, GuestSettings wanted) {
        String hook = text("boot", spec, wanted)
                .lines()
                .map(line -> "#|" + line + "\n")
                .collect(Collectors.joining("", HOOK_START, ""));
        String vendorData = spec.vendorData();
        if (turnsOffVendorData(spec)) {
            return spec.withData(joined(spec.userData(), hook), vendorData);
        }
        boolean isJson =
                vendorData != null && spec.format() == SeedFormat.CONFIGDRIVE && Json.looksLikeObject(vendorData);
        return spec.withData(
                spec.userData(),
                isJson ? joinedInJson(Objects.requireNonNull(vendorData), hook) : joined(vendorData, hook));
    }

    /** All that the script adds to what a seed's fingerprint covers. */
    String digest() {
        return GuestSettings.digest(revision + Json.write(first.asFields()));
    }

    private static String joined(@Nullable String own, String hook) {
        if (own == null) {
            return hook;
        }
        Multipart parts = new Multipart(own);
        parts.addBootHook(hook);
        return parts.text();
    }

    /** cloud-init reads its own key of the object, which holds one document or a list of them. */
    private static String joinedInJson(String own, String hook) {
        try {
            ObjectNode object = (ObjectNode) Json.read(own);
            if (object.get("cloud-init") instanceof ArrayNode documents) {
                documents.add(hook);
            } else {
                object.put(
                        "cloud-init",
                        joined(Texts.document(object.path("cloud-init").textValue()), hook));
            }
            return object.toString();
        } catch (MalformedDocument reportedByCheck) {
            return own;
        }
    }

    private String text(String mode, SeedSpec spec, GuestSettings wanted) {
        Fields settings = new Fields()
                .withRequired("machine", machine)
                .withRequired("revision", revision)
                .withRequired("first", first.asFields())
                .withRequired("wanted", wanted.asFields())
                .withRequired("sshKeys", spec.login().sshKeys())
                .withRequired("userDataKeys", keysInUserData(spec))
                .withRequired("passwordHash", Objects.requireNonNullElse(spec.passwordHash(), ""))
                .withRequired("rerunId", spec.rerunOnChange() ? spec.baseId() : "");
        // Proxmox passes only ASCII to the agent unchanged.
        String json = NOT_ASCII.matcher(Json.write(settings)).replaceAll(found -> found.group()
                .chars()
                .mapToObj(unit -> "\\\\u%04x".formatted(unit))
                .collect(Collectors.joining()));
        try {
            return WRAPPER.formatted(
                    mode,
                    json,
                    Resources.toString(Resources.getResource(EditScript.class, "apply_edits.py"), UTF_8)
                            .replace("\r\n", "\n"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A key that leaves {@code sshKeys} stays if the user's own cloud-config gives it to the same account. */
    private static List<String> keysInUserData(SeedSpec spec) {
        return cloudConfig(spec).stream()
                .flatMap(config ->
                        Stream.concat(Stream.of(config), items(config, "users").filter(user -> user.get("name")
                                .flatMap(YamlValue::asText)
                                .filter(name -> name.equals(spec.login().user()))
                                .isPresent())))
                .flatMap(owner -> items(owner, "ssh_authorized_keys"))
                .flatMap(key -> key.asText().stream())
                .map(key -> GuestSettings.keyId(key.strip()))
                .toList();
    }

    private static boolean turnsOffVendorData(SeedSpec spec) {
        return cloudConfig(spec)
                .flatMap(config -> config.get("vendor_data"))
                .filter(rules -> rules.get("disabled_handlers").isPresent()
                        || rules.get("enabled")
                                .flatMap(YamlValue::asText)
                                .filter(enabled -> !enabled.matches("(?i)true|yes|on|1"))
                                .isPresent())
                .isPresent();
    }

    private static Optional<YamlValue> cloudConfig(SeedSpec spec) {
        String data = spec.userData();
        try {
            return data != null && DataKind.of(data) == DataKind.CLOUD_CONFIG
                    ? Optional.of(YamlReader.read(data))
                    : Optional.empty();
        } catch (MalformedDocument reportedByCheck) {
            return Optional.empty();
        }
    }

    private static Stream<YamlValue> items(YamlValue mapping, String key) {
        return mapping.get(key).orElse(null) instanceof YamlValue.Sequence list ? list.items().stream() : Stream.of();
    }
}
