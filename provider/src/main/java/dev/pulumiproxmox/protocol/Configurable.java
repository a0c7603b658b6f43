package dev.pulumiproxmox.protocol;

import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import java.util.Collection;
import java.util.Set;

/** The provider's own configuration. No change of it replaces a resource. */
public interface Configurable<C extends Record> {
    Class<C> configType();

    /** Runs the checks that annotations cannot express. It must not use the network or the environment. */
    void check(Props<C> config, Problems problems);

    /** Tells what differs from a configuration in state: this provider's own, or that of a resource which moves to it. */
    void edited(Set<PropertyPath> changed);

    /** In a preview, values may be unknown. */
    void configure(Props<C> config);

    /**
     * Secrets that did not come from the program, such as those in the environment. They are kept out of messages too.
     */
    Collection<String> otherSecrets();
}
