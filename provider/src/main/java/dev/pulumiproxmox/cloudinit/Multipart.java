package dev.pulumiproxmox.cloudinit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** A MIME message that carries the user's data untouched, followed by our additions, which are ASCII. */
final class Multipart {
    /**
     * This takes effect only on the later part. Lists are joined, and where both parts set a plain value the user's
     * wins.
     */
    private static final String MERGE_RULE = "Merge-Type: list(append)+dict(no_replace,recurse_list)+str()\n";

    private final String boundary;
    private final List<String> parts = new ArrayList<>();

    Multipart(String userData) {
        // No text contains its own hash, so not even a message that we generated earlier can end a part early.
        boundary = "==" + Texts.sha256(userData).substring(0, 32) + "==";
        // For text/plain, cloud-init detects the kind from the first line. Only a MIME message must be nested with its
        // own type.
        parts.add(
                DataKind.of(userData) == DataKind.MIME
                        ? userData
                        : headers("text/plain", "user-data")
                                + "Content-Transfer-Encoding: base64\n\n"
                                + Base64.getMimeEncoder(76, new byte[] {'\n'}).encodeToString(userData.getBytes(UTF_8))
                                + "\n");
    }

    void addCloudConfig(String config) {
        parts.add(headers("text/cloud-config", "typed-properties") + MERGE_RULE + "\n" + config);
    }

    /** Scripts run in the order of their names, among them "runcmd". */
    void addScript(String name, String script) {
        parts.add(headers("text/x-shellscript", name) + "\n" + script);
    }

    void addBootHook(String hook) {
        parts.add(headers("text/cloud-boothook", "apply-edits") + "\n" + hook);
    }

    String text() {
        String delimiter = "\n--" + boundary;
        return "Content-Type: multipart/mixed; boundary=\"" + boundary + "\"\nMIME-Version: 1.0\n" + delimiter + "\n"
                + String.join(delimiter + "\n", parts) + delimiter + "--\n";
    }

    private static String headers(String type, String fileName) {
        return "Content-Type: " + type + "; charset=\"utf-8\"\n" + "Content-Disposition: attachment; filename=\""
                + fileName + "\"\n";
    }
}
