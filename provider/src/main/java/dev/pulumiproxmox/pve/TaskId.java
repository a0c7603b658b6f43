package dev.pulumiproxmox.pve;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A UPID, taken apart.
 *
 * @param node where the task runs, which need not be the node that it is about
 * @param type such as {@code qmclone}
 * @param subject a VMID, a file name or nothing. For a clone it is the source's VMID
 */
public record TaskId(String upid, String node, String type, String subject) {
    private static final Pattern UPID = Pattern.compile("UPID:([^:]+)(?::\\p{XDigit}+){3}:([^:]+):([^:]*):.*");

    public static Optional<TaskId> parse(String text) {
        Matcher parts = UPID.matcher(text);
        return parts.matches()
                ? Optional.of(new TaskId(text, parts.group(1), parts.group(2), parts.group(3)))
                : Optional.empty();
    }

    ApiPath path(String below) {
        return ApiPath.node(node, "tasks", upid, below);
    }
}
