package dev.pulumiproxmox.protocol.model;

/** What is wrong with a property, and what to do about it. Cause and fix are sentences with no final stop. */
public record Problem(PropertyPath path, String cause, String fix) {
    public String message() {
        String where = path.steps().isEmpty() ? "" : path + ": ";
        return where + sentence(cause) + (fix.isEmpty() ? "" : " " + sentence(fix));
    }

    private static String sentence(String text) {
        return text.endsWith("?") || text.endsWith(".") || text.contains("\n") ? text : text + ".";
    }
}
