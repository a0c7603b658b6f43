package dev.pulumiproxmox.guest.state;

import java.util.List;

/** What the nodes' task logs tell of the guests that have had one id. Each method sends requests. */
public interface GuestHistory {
    /** What has become of a guest. */
    enum Fate {
        DESTROYED,
        KEPT,
        /** A node is down, hides other users' tasks from this login, or has dropped that part of its log. */
        UNKNOWN
    }

    /** The id of the latest task on each node that has one. It marks the present in that node's log. */
    List<String> latestTasks();

    /** Whether a guest with this id has been destroyed after these tasks, or at any time on a node that has none of them. */
    Fate since(List<String> tasks);
}
