package dev.pulumiproxmox.guest.state;

import java.util.List;

/** What the nodes' task logs tell of the guests that have had one id. Each method sends requests. */
public interface GuestHistory {
    /** The id of the last destroy on each node that is online and has one, among the tasks that this login may see. */
    List<String> lastDestroys();

    /** Whether this login sees the tasks of every user on every node. */
    boolean isComplete();
}
