package dev.pulumiproxmox.cloudinit;

import java.util.List;
import java.util.Optional;

/** The meta-data document: the instance id, the host name and, for cloudbase-init, the login. */
final class MetaData {
    private MetaData() {}

    static String of(SeedSpec spec, String instanceId) {
        String raw = spec.metaData();
        if (raw != null) {
            return raw;
        }
        // cloudbase-init knows none of the cloud-config keys that carry a Linux login.
        Login login = spec.windows() ? spec.login() : new Login(null, null, List.of());
        if (spec.format() == SeedFormat.NOCLOUD) {
            return YamlWriter.write(new Fields()
                    .with("instance-id", instanceId)
                    .with("local-hostname", spec.hostname())
                    .with("public-keys", login.sshKeys()));
        }
        Fields keys = new Fields();
        for (int i = 0; i < login.sshKeys().size(); i++) {
            keys.with("key-" + i, login.sshKeys().get(i));
        }
        return Json.write(new Fields()
                .with("uuid", instanceId)
                .with("hostname", spec.hostname())
                .with("name", spec.hostname())
                .with("admin_pass", login.password())
                .with("meta", new Fields().with("admin_username", login.user()))
                .with("public_keys", keys));
    }

    /** The instance id that the user's own meta-data names. */
    static Optional<String> instanceIdIn(String metaData, SeedFormat format) {
        try {
            return format == SeedFormat.NOCLOUD
                    ? YamlReader.read(metaData).get("instance-id").flatMap(YamlValue::asText)
                    : Optional.ofNullable(Json.read(metaData).path("uuid").asText(null));
        } catch (MalformedDocument reportedByCheck) {
            return Optional.empty();
        }
    }
}
