package dev.pulumiproxmox.e2e.project;

import dev.pulumiproxmox.e2e.harness.Command;
import dev.pulumiproxmox.e2e.harness.Project;
import java.nio.file.Path;

/** A PATH with no Java on it. */
final class PathWithoutJava {
    private static final String FORWARD =
            """
            for tool in pulumi cat dirname ls mv rm; do
              printf '#!/bin/sh\\nexec "%s" "$@"\\n' "$(command -v $tool)" >$tool
              chmod +x $tool
            done
            """;

    private PathWithoutJava() {}

    /** Fills an empty folder with Pulumi and the few tools that the launcher calls. */
    static String in(Path folder) {
        Command.run(folder, Project.tools(), "bash", "-ec", FORWARD);
        return folder.toString();
    }
}
