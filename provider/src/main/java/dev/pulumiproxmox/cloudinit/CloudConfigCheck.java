package dev.pulumiproxmox.cloudinit;

import dev.pulumiproxmox.cloudinit.YamlValue.Entry;
import dev.pulumiproxmox.cloudinit.YamlValue.Mapping;
import dev.pulumiproxmox.cloudinit.YamlValue.Sequence;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the mistakes in a cloud-config that parses, but that the guest would not follow. */
final class CloudConfigCheck {
    /** A real cloud-config has a few dozen keys, and more warnings than this would help nobody. */
    private static final int MAX_KEYS = 200;

    private CloudConfigCheck() {}

    static void check(Mapping config, CheckedProperty subject) {
        Set<String> seen = new HashSet<>();
        for (Entry entry :
                config.entries().subList(0, Math.min(MAX_KEYS, config.entries().size()))) {
            String key = entry.key().text();
            String line = "line " + entry.key().line();
            if (!seen.add(key) && !key.equals("<<")) {
                subject.warning(line + " repeats a top-level key, so its earlier value is lost", "Join the two");
            } else if (key.equals("network")) {
                subject.warning(
                        line + " configures the network, which cloud-init never takes from this document",
                        "Move it to networkData");
            } else {
                CloudConfigKeys.correction(key)
                        .ifPresent(meant -> subject.warning(
                                line + " has a key that cloud-init does not know", "Did you mean \"" + meant + "\"?"));
            }
        }
        for (String key : List.of("bootcmd", "runcmd")) {
            if (config.get(key).orElse(null) instanceof Sequence commands) {
                commands.items().stream()
                        .filter(Mapping.class::isInstance)
                        .findFirst()
                        .ifPresent(command -> subject.error(
                                "YAML reads the command on line " + command.line() + " as a mapping, so none of " + key
                                        + " would run",
                                "Quote a command that holds \": \""));
            }
        }
    }
}
