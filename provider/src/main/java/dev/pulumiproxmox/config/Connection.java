package dev.pulumiproxmox.config;

import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Configurable;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Checksum;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.Proxies;
import dev.pulumiproxmox.pve.PveException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cluster that the configuration names. The configuration need not be complete until a call needs the cluster. */
public final class Connection implements Configurable<ProviderConfig> {
    /** This is longer than any disk copy takes, but keeps a stuck task from blocking a pipeline for ever. */
    private static final Duration DEFAULT_LIMIT = Duration.ofHours(6);

    private final Map<String, String> environment;
    private final RunMemory memory = new RunMemory();
    private volatile @Nullable Props<ProviderConfig> config;
    private @Nullable Cluster cluster;
    private @Nullable String endpointHash;
    private volatile boolean endpointEdited;

    public Connection(Map<String, String> environment) {
        this.environment = environment;
    }

    @Override
    public Class<ProviderConfig> configType() {
        return ProviderConfig.class;
    }

    @Override
    public void check(Props<ProviderConfig> config, Problems problems) {
        new SettingsReader(config.value(), Map.of()).check(problems);
    }

    @Override
    public void edited(Set<PropertyPath> changed) {
        if (changed.contains(PropertyPath.of("endpoint"))) endpointEdited = true;
    }

    /** Whether some resource in state had another {@code endpoint}. One from the environment is not in state. */
    public boolean isEndpointEdited() {
        return endpointEdited;
    }

    @Override
    public synchronized void configure(Props<ProviderConfig> config) {
        this.config = config;
        cluster = null;
        endpointHash = null;
    }

    @Override
    public Collection<String> otherSecrets() {
        Stream<String> tokenSecrets = Stream.concat(
                        Stream.ofNullable(configured().value().apiToken()),
                        Stream.ofNullable(environment.get("PROXMOX_VE_API_TOKEN")))
                .map(token -> token.substring(token.lastIndexOf('=') + 1));
        return Stream.concat(
                        tokenSecrets,
                        Stream.of("PM_API_TOKEN_SECRET", "PROXMOX_VE_PASSWORD", "PM_PASS")
                                .flatMap(name -> Stream.ofNullable(environment.get(name))))
                .toList();
    }

    /**
     * The run's one view of the cluster.
     *
     * @throws UserError if the endpoint or the credentials are missing or wrong
     */
    public synchronized Cluster cluster() {
        if (cluster == null) {
            if (!isKnown()) {
                throw new UserError(
                        "The provider's configuration depends on a resource that does not exist yet, so the "
                                + "cluster cannot be asked. Create that resource first, with `pulumi up --target`.");
            }
            cluster = new Cluster(settings().read());
        }
        return cluster;
    }

    /** False in a preview whose provider takes a setting from a resource that is yet to be created. */
    public boolean isKnown() {
        return !configured().tree().hasUnknown();
    }

    /**
     * The cluster checks of a preview; empty if they are turned off or the configuration is not known yet.
     *
     * @throws UserError if the endpoint or the credentials are missing or wrong, even with the checks off
     */
    public Optional<Preflight> preflight(Call call) {
        if (!isKnown()) return Optional.empty();
        if (Boolean.FALSE.equals(configured().value().preflight())) {
            settings().read();
            return Optional.empty();
        }
        return Optional.of(new Preflight(cluster(), context(call), memory));
    }

    /** The time limit starts now, so make only one context for each call. */
    public CallContext context(Call call) {
        return context(call, DEFAULT_LIMIT);
    }

    /**
     * A context with its own time limit.
     *
     * @param defaultLimit applies when the resource has no {@code customTimeouts}
     */
    public CallContext context(Call call, Duration defaultLimit) {
        return new EngineCallContext(call, defaultLimit);
    }

    /**
     * Runs the read of a refresh. It fails if a node does not answer, because a drift check would otherwise pass
     * without having read anything. With {@code skipUnreachableNodes} it returns the stored state instead.
     */
    public <T> Optional<T> refresh(Call call, T stored, Supplier<Optional<T>> read) {
        boolean skips = settings().skipsUnreachableNodes();
        try {
            return read.get();
        } catch (PveException.Unreachable failure) {
            String node = failure.silentNode().orElseThrow(() -> failure);
            if (!skips) {
                // Pulumi refreshes with the provider configuration that is in state, so a newly set key has no effect
                // yet.
                throw new UserError(failure.getMessage() + " To refresh the rest while node " + node
                        + " is down, set PROXMOX_VE_SKIP_UNREACHABLE_NODES=true; or set skipUnreachableNodes, and "
                        + "store it with one `pulumi up` that does not refresh.");
            }
            call.warn(
                    "Node " + node + " is unreachable, so " + call.name() + " was not refreshed and keeps its state.");
            return Optional.of(stored);
        }
    }

    /** Tells endpoints apart without putting one into state. Empty while the configuration is unknown or incomplete. */
    public synchronized Optional<String> endpointHash() {
        if (endpointHash == null && isKnown()) {
            try {
                String endpoint = settings().read().endpoints().get(0).toString();
                endpointHash = Checksum.sha256(endpoint.getBytes(StandardCharsets.UTF_8))
                        .hex()
                        .substring(0, 8);
            } catch (UserError incomplete) {
                // A preview with no change needs no credentials, and any call that needs the cluster reports this.
                return Optional.empty();
            }
        }
        return Optional.ofNullable(endpointHash);
    }

    /** Empty text if the variable is not set. */
    public String environment(String name) {
        return environment.getOrDefault(name, "");
    }

    public RunMemory memory() {
        return memory;
    }

    /** The proxies for downloads that do not come from the cluster. */
    public Proxies proxies() {
        return new Proxies(environment);
    }

    /** Java itself ignores {@code TMPDIR}. */
    public Path temporaryDirectory() {
        String chosen = environment.getOrDefault("TMPDIR", "");
        return Path.of(chosen.isBlank() ? System.getProperty("java.io.tmpdir") : chosen);
    }

    private SettingsReader settings() {
        return new SettingsReader(configured().value(), environment);
    }

    private Props<ProviderConfig> configured() {
        Props<ProviderConfig> given = config;
        if (given == null) throw new IllegalStateException("The engine has not configured the provider");
        return given;
    }
}
