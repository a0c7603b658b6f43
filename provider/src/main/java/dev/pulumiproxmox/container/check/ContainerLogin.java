package dev.pulumiproxmox.container.check;

import dev.pulumiproxmox.cloudinit.SshKeys;
import dev.pulumiproxmox.container.args.ContainerArgs;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The password and the keys that a new container's root gets. */
public final class ContainerLogin {
    private static final int SHORTEST_PASSWORD = 5;

    private ContainerLogin() {}

    /** Text that was read from a file may start with a byte order mark and end in a line break, which nobody can type. */
    public static String password(String declared) {
        return declared.replaceAll("^\uFEFF|[\r\n]+\\z", "");
    }

    static void check(Props<ContainerArgs> inputs, Problems problems) {
        ContainerArgs args = inputs.value();
        PropertyPath keys = PropertyPath.of("sshKeys");
        PropertyPath password = PropertyPath.of("password");
        List<String> entries = Objects.requireNonNullElse(args.sshKeys(), List.of());
        for (int i = 0; i < entries.size(); i++) {
            SshKeys.check(entries.get(i), keys.index(i), problems);
        }
        if (args.password() != null
                && (password(args.password()).length() < SHORTEST_PASSWORD
                        || password(args.password()).lines().count() > 1)) {
            problems.error(
                    password,
                    "Proxmox takes only one line of " + SHORTEST_PASSWORD + " characters or more",
                    "Choose another");
        }
        if (inputs.has(PropertyPath.of("cloneFrom"))) {
            Stream.of(keys, password)
                    .filter(inputs::has)
                    .forEach(path -> problems.error(
                            path,
                            "Proxmox gives a clone the login of its source, and cannot change it",
                            "Declare it on the source, or create the container from a fileId"));
        }
    }
}
