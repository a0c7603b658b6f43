package dev.pulumiproxmox.simulator.core;

import java.util.Map;
import java.util.TreeMap;

/** A refusal in Proxmox's words: an HTTP status with its text, or the reason that a task failed. */
public final class ApiError extends RuntimeException {
    private final int status;
    private final String reason;
    private final Map<String, String> errors;

    public ApiError(int status, String reason, Map<String, String> errors) {
        super(errors.isEmpty() ? reason : reason + " " + errors);
        this.status = status;
        this.reason = reason;
        this.errors = new TreeMap<>(errors);
    }

    /** A 500, which is how Proxmox answers when its Perl code calls {@code die}. */
    public static ApiError failure(String reason) {
        return new ApiError(500, reason, Map.of());
    }

    public static ApiError badParameter(String name, String problem) {
        return badParameters(Map.of(name, problem));
    }

    public static ApiError badParameters(Map<String, String> problems) {
        return new ApiError(400, "Parameter verification failed.", problems);
    }

    public static ApiError forbidden(String detail) {
        return new ApiError(403, "Permission check failed" + (detail.isEmpty() ? "" : " (" + detail + ")"), Map.of());
    }

    public static ApiError unauthorized(String reason) {
        return new ApiError(401, reason, Map.of());
    }

    /** Fails with {@code reason} when {@code refused}. */
    public static void failIf(boolean refused, String reason) {
        if (refused) {
            throw failure(reason);
        }
    }

    public int status() {
        return status;
    }

    public String reason() {
        return reason;
    }

    public Map<String, String> errors() {
        return errors;
    }

    /** The error as one piece of text, the way a task or a wrapping message shows it. */
    public String describe() {
        var description = new StringBuilder(status == 500 ? reason : status + " " + reason);
        errors.forEach((name, problem) -> description.append("\n" + name + ": " + problem));
        return description.toString();
    }

    public ApiError prefixed(String prefix) {
        return failure(prefix + describe());
    }
}
