package dev.pulumiproxmox.protocol;

import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import java.util.Collection;
import java.util.Set;

/** The provider's own configuration. No change of it replaces a resource. */
public interface Configurable<C extends Record> {
    Class<C> configType();

    /** Adds what the annotations cannot say. Offline, and blind to the environment. */
    void check(Props<C> config, Problems problems);

    /** Tells what differs from a configuration in state: this provider's own, or that of a resource which moves to it. */
    void edited(Set<PropertyPath> changed);

    /** In a preview, values may be unknown. */
    void configure(Props<C> config);

    /** Secrets that came from elsewhere than the program, to be kept out of every message too. */
    Collection<String> otherSecrets();
}
