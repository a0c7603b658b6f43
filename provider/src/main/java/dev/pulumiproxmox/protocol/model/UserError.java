package dev.pulumiproxmox.protocol.model;

import java.util.List;
import java.util.stream.Collectors;

/** A failure whose message is ready for the user. */
public final class UserError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UserError(String message) {
        super(message);
    }

    public UserError(PropertyPath path, String cause, String fix) {
        this(List.of(new Problem(path, cause, fix)));
    }

    public UserError(List<Problem> problems) {
        super(problems.stream().map(Problem::message).collect(Collectors.joining("\n")));
    }
}
