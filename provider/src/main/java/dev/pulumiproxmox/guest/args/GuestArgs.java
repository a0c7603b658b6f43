package dev.pulumiproxmox.guest.args;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The inputs that mean the same on a VM and on a container. */
public interface GuestArgs {
    @Nullable
    String node();

    @Nullable
    Integer vmId();

    @Nullable
    String description();

    @Nullable
    String pool();

    @Nullable
    CloneFrom cloneFrom();

    @Nullable
    Boolean template();

    @Nullable
    Boolean started();

    @Nullable
    Boolean rebootOnChange();

    @Nullable
    Integer forceStopAfter();

    @Nullable
    WaitFor waitFor();

    @Nullable
    Startup startup();

    @Nullable
    List<String> removeDevices();
}
