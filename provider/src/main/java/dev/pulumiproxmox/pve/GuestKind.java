package dev.pulumiproxmox.pve;

import java.util.stream.Stream;

/** The two kinds of guest. They share one range of ids, and most of the API below their own paths. */
public enum GuestKind {
    VM("VM", "qemu", "qm", "qm", "name", "images"),
    CONTAINER("container", "lxc", "pct", "vz", "hostname", "rootdir");

    private final String noun;
    private final String segment;
    private final String command;
    private final String taskPrefix;
    private final String nameKey;
    private final String diskContent;

    GuestKind(String noun, String segment, String command, String taskPrefix, String nameKey, String diskContent) {
        this.noun = noun;
        this.segment = segment;
        this.command = command;
        this.taskPrefix = taskPrefix;
        this.nameKey = nameKey;
        this.diskContent = diskContent;
    }

    public String noun() {
        return noun;
    }

    /** How a message names a guest, such as {@code container 100}. */
    public String title(int id) {
        return noun + " " + id;
    }

    /** The {@link #title} at the start of a sentence. */
    public String capitalTitle(int id) {
        return Character.toUpperCase(noun.charAt(0)) + title(id).substring(1);
    }

    /** Its name in the API's paths and lists. */
    public String segment() {
        return segment;
    }

    /** The command that manages it on a node. */
    public String command() {
        return command;
    }

    /** The type of the task that does an action such as {@code create}, {@code clone} or {@code destroy}. */
    public String task(String action) {
        return taskPrefix + action;
    }

    /** The key of the name under which the cluster lists it. Its property is called the same. */
    public String nameKey() {
        return nameKey;
    }

    /** The content type that a storage needs to hold its disks. */
    public String diskContent() {
        return diskContent;
    }

    public ApiPath path(String node, int id, Object... below) {
        return ApiPath.node(node, segment, id).resolve(below);
    }

    public static boolean isDiskContent(String content) {
        return Stream.of(values()).anyMatch(kind -> kind.diskContent.equals(content));
    }
}
