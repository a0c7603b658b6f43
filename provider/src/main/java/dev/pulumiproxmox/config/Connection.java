package dev.pulumiproxmox.config;

import dev.pulumiproxmox.protocol.Configurable;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.Props;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** The cluster that the configuration names. */
public final class Connection implements Configurable<ProviderConfig> {
    public Connection(Map<String, String> environment) {}

    @Override
    public Class<ProviderConfig> configType() {
        return ProviderConfig.class;
    }

    @Override
    public void check(Props<ProviderConfig> config, Problems problems) {}

    @Override
    public void configure(Props<ProviderConfig> config) {}

    @Override
    public Collection<String> otherSecrets() {
        return List.of();
    }
}
