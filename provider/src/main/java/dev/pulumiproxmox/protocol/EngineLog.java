package dev.pulumiproxmox.protocol;

/** Where messages for the user go. */
@FunctionalInterface
public interface EngineLog {
    enum Severity {
        INFO,
        WARNING
    }

    /** An ephemeral message is the progress line beside the resource. */
    void log(Severity severity, String urn, String message, boolean ephemeral);

    /** Discards any progress line of this resource that has not been shown yet. */
    default void callEnded(String urn) {}
}
