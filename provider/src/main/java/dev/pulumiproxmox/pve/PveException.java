package dev.pulumiproxmox.pve;

import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A call that did not succeed. The message is whole sentences for the user; the type says what may have happened. */
public abstract sealed class PveException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final Pattern LOCK_TIMEOUT =
            Pattern.compile("can't lock file .* got timeout|got lock request timeout");

    private final String reason;

    private PveException(String message, String reason) {
        super(message, null, false, false);
        this.reason = reason;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }

    /** The cause alone, in Proxmox's words where it gave any. */
    public String reason() {
        return reason;
    }

    /** Whether the cause contains these words; the API has no error codes. */
    public boolean says(String words) {
        return reason.contains(words);
    }

    /** Whether the request, or its task, found no such VM on the node. */
    public boolean missedVm() {
        return (says("Configuration file") && says("does not exist")) || says("unable to find configuration file");
    }

    boolean isLockTimeout() {
        return (this instanceof Refused || this instanceof TaskFailed)
                && LOCK_TIMEOUT.matcher(reason).find();
    }

    private static String couldNot(String purpose, String cause) {
        return "Could not " + purpose + ": " + cause + (cause.matches("(?s).*[.!?]") ? "" : ".");
    }

    /** Proxmox, or something in front of it, answered with an error. */
    public static final class Refused extends PveException {
        private static final long serialVersionUID = 1L;

        private final int status;

        public Refused(String purpose, int status, String reason) {
            super(couldNot(purpose, reason), reason);
            this.status = status;
        }

        public int status() {
            return status;
        }

        public boolean forbidden() {
            return status == 403;
        }

        /** The node has no such VM. It may live on another node. */
        public boolean vmNotOnNode() {
            return status == 500 && missedVm();
        }
    }

    /** The task started, and ended with an error. */
    public static final class TaskFailed extends PveException {
        private static final long serialVersionUID = 1L;

        TaskFailed(String purpose, TaskId task, String reason) {
            super(couldNot(purpose, reason) + " The log is that of task " + task.upid(), reason);
        }
    }

    /** A write may or may not have happened. Read the object before repeating it. */
    public static final class OutcomeUnknown extends PveException {
        private static final long serialVersionUID = 1L;

        OutcomeUnknown(String purpose, String reason) {
            super(
                    "Lost contact with Proxmox after asking it to " + purpose + " (" + reason
                            + "), so it may or may not have done so. Run again to carry on from where it is.",
                    reason);
        }
    }

    /** A read got no answer, or a write never arrived. It says nothing about what exists. */
    public static final class Unreachable extends PveException {
        private static final long serialVersionUID = 1L;

        private final @Nullable String silentNode;

        Unreachable(String purpose, String reason) {
            this(purpose, reason, null);
        }

        Unreachable(String purpose, String reason, @Nullable String silentNode) {
            super(couldNot(purpose, reason), reason);
            this.silentNode = silentNode;
        }

        /** The node that an endpoint could not pass the request on to. Empty if no endpoint answered. */
        public Optional<String> silentNode() {
            return Optional.ofNullable(silentNode);
        }
    }

    /** The run was cancelled, or the operation's time is up. A task that had started keeps running. */
    public static final class Cancelled extends PveException {
        private static final long serialVersionUID = 1L;

        private final boolean taskRunsOn;

        public Cancelled(String message) {
            this(message, false);
        }

        Cancelled(String message, boolean taskRunsOn) {
            super(message, message);
            this.taskRunsOn = taskRunsOn;
        }

        /** Whether the write had started its task. */
        public boolean taskRunsOn() {
            return taskRunsOn;
        }

        static Cancelled interrupted(String waitingFor) {
            Thread.currentThread().interrupt();
            return new Cancelled("Cancelled while waiting for " + waitingFor + ".");
        }
    }
}
