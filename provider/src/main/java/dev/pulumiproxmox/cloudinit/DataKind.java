package dev.pulumiproxmox.cloudinit;

import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The kind of a user-data document, detected in the same way as the guest detects it. */
enum DataKind {
    CLOUD_CONFIG,
    SCRIPT,
    MIME,
    /** Jinja templates, includes, boot hooks, archives and the other formats that cloud-init knows by a first line. */
    OTHER_CLOUD_INIT,
    WINDOWS_SCRIPT,
    TALOS,
    IGNITION,
    UNKNOWN;

    private static final int HEAD = 4096;
    private static final Pattern WINDOWS = Pattern.compile("#ps1|rem\\s+cmd\\s|<powershell>|<script>");
    private static final Pattern MIME_START = Pattern.compile("content-type:|mime-version:|from |content-[a-z-]+:");
    private static final Pattern TALOS_KEY =
            Pattern.compile("^(machine:|cluster:|apiVersion: *v1alpha1)", Pattern.MULTILINE);

    static DataKind of(String text) {
        String start = text.stripLeading();
        String head = start.substring(0, Math.min(HEAD, start.length())).toLowerCase(Locale.ROOT);
        if (Stream.of(
                        "#cloud-config-archive",
                        "#cloud-config-jsonp",
                        "## template:",
                        "#include",
                        "#cloud-boothook",
                        "#part-handler")
                .anyMatch(head::startsWith)) {
            return OTHER_CLOUD_INIT;
        }
        if (head.startsWith("#cloud-config")) {
            return CLOUD_CONFIG;
        }
        if (head.startsWith("#!")) {
            return SCRIPT;
        }
        if (WINDOWS.matcher(head).lookingAt()) {
            return WINDOWS_SCRIPT;
        }
        if (MIME_START.matcher(head).lookingAt() && head.contains("content-type:")) {
            return MIME;
        }
        if (head.startsWith("{") && text.contains("\"ignition\"")) {
            return IGNITION;
        }
        return TALOS_KEY.matcher(text).find() ? TALOS : UNKNOWN;
    }

    /** Whether cloud-init reads it, and so can read our additions beside it. */
    boolean isMergeable() {
        return this == CLOUD_CONFIG || this == SCRIPT || this == MIME || this == OTHER_CLOUD_INIT;
    }
}
