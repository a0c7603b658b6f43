package dev.pulumiproxmox.simulator.guest;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;

/** One powered-on VM, from its start to its end. Called from many threads. */
public interface Guest {
    /** Cheap enough to ask for every row of a list. */
    boolean isAlive();

    /** Sends an ACPI shutdown and returns. The guest may take its time, or ignore it. */
    void powerDown();

    /** Stops the guest at once, and returns when it has ended. */
    void kill();

    /**
     * Sends one command to the guest agent.
     *
     * @param command the agent's own name for it, such as {@code guest-ping} or {@code guest-file-open}
     * @param arguments an object, empty when the command takes none
     * @return the agent's whole reply: an object with either {@code return} or {@code error}
     * @throws IOException when no agent answers within about three seconds
     */
    JsonNode agent(String command, JsonNode arguments) throws IOException;

    /** Whether it gives up a PCI device when asked to. A guest without a running system does not. */
    default boolean releasesDevices() {
        return true;
    }

    /** Whether it closes the tray during this change of a CD-ROM, as a guest does that resets just then. */
    default boolean closesTray() {
        return false;
    }

    /** Tells a running guest that its configuration changed at once, as when a CD is swapped. */
    default void hotplug(Machine machine) {}
}
