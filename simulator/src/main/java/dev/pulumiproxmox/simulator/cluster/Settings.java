package dev.pulumiproxmox.simulator.cluster;

import dev.pulumiproxmox.simulator.core.Release;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a simulator is started with. {@code SimulatorBuilder} sets and explains these. */
public final class Settings {
    public static final String DEFAULT_USER = "pulumi@pve";

    public Release release = Release.PVE_9;
    public final Map<String, NodeSpec> nodes = new LinkedHashMap<>();
    public final Map<String, StorageSpec> storages = new LinkedHashMap<>();
    public List<String> dnsServers = List.of("192.0.2.1");
    public String searchDomain = "lab.example";
    public String user = DEFAULT_USER;
    public @Nullable String password;
    public boolean tls = true;
    public boolean reloadsNetwork = true;
    public double clockSpeed = 1;
    public Duration latency = Duration.ZERO;
    public Function<String, Duration> taskTime = type -> Duration.ZERO;
    public Duration resourceCycle = Duration.ofSeconds(10);
    public Duration refusalDelay = Duration.ofSeconds(3);
    public Duration cloneLeadTime = Duration.ZERO;
    public Duration rebootGap = Duration.ofMillis(250);
    public Duration haDelay = Duration.ofSeconds(1);
    public final List<PciDevice> pciDevices = new ArrayList<>();
    public Predicate<String> hostHas = deviceOrDirectory -> true;
    public Comparator<String> keyOrder = Comparator.naturalOrder();
}
