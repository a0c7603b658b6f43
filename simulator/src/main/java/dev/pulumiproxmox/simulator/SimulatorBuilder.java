package dev.pulumiproxmox.simulator;

import dev.pulumiproxmox.simulator.cluster.NodeSpec;
import dev.pulumiproxmox.simulator.cluster.PciDevice;
import dev.pulumiproxmox.simulator.cluster.Settings;
import dev.pulumiproxmox.simulator.clusterfile.ClusterFile;
import dev.pulumiproxmox.simulator.core.Release;
import dev.pulumiproxmox.simulator.guest.Hypervisor;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import dev.pulumiproxmox.simulator.storage.StorageType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The options of a simulator. Untouched, it gives nodes pve1 to pve3 with {@code local}, {@code local-lvm} and {@code shared}. */
public final class SimulatorBuilder {
    private final Settings settings = new Settings();
    private @Nullable Hypervisor hypervisor;
    private @Nullable ClusterFile file;
    private int port;

    SimulatorBuilder() {
        nodes("pve1", "pve2", "pve3");
        storages(
                StorageSpec.dir("local", "iso,import,snippets,backup,vztmpl"),
                StorageSpec.of("local-lvm", StorageType.LVMTHIN).withContent("images,rootdir"),
                StorageSpec.dir("shared", "images,rootdir,iso,import,vztmpl").shared());
    }

    /**
     * Takes the release, nodes, storages, pools, templates and root password from a YAML file. This method or {@link
     * #start} refuses a bad one with an {@link IllegalArgumentException} that names its line.
     */
    public SimulatorBuilder cluster(Path yaml) {
        file = ClusterFile.read(yaml);
        file.configure(settings);
        return this;
    }

    /** Replaces all nodes. The first is the usual endpoint. */
    public SimulatorBuilder nodes(String... names) {
        settings.nodes.clear();
        Arrays.stream(names).map(NodeSpec::named).forEach(this::node);
        return this;
    }

    /** Adds a node, or replaces the one of that name. */
    public SimulatorBuilder node(NodeSpec node) {
        settings.nodes.put(node.name(), node);
        return this;
    }

    /** Replaces all storages. */
    public SimulatorBuilder storages(StorageSpec... storages) {
        settings.storages.clear();
        Arrays.stream(storages).forEach(this::storage);
        return this;
    }

    /** Adds a storage, or replaces the one of that id. */
    public SimulatorBuilder storage(StorageSpec storage) {
        settings.storages.put(storage.id(), storage);
        return this;
    }

    public SimulatorBuilder release(Release release) {
        settings.release = release;
        return this;
    }

    /** The nodes' resolver. An empty domain is none. */
    public SimulatorBuilder dns(String searchDomain, String... servers) {
        settings.searchDomain = searchDomain;
        settings.dnsServers = List.of(servers);
        return this;
    }

    /** Of the first node; by default any free one. */
    public SimulatorBuilder port(int number) {
        port = number;
        return this;
    }

    /** Serves plain HTTP, which saves a test that starts thousands of providers as many handshakes. */
    public SimulatorBuilder withoutTls() {
        settings.tls = false;
        return this;
    }

    /** In place of made-up guests. The simulator closes it. */
    public SimulatorBuilder hypervisor(Hypervisor real) {
        hypervisor = real;
        return this;
    }

    /** Added to each request. */
    public SimulatorBuilder latency(Duration latency) {
        settings.latency = latency;
        return this;
    }

    public SimulatorBuilder taskTime(Duration time) {
        return taskTime(type -> time);
    }

    /** By the type in the UPID, such as {@code qmclone}. */
    public SimulatorBuilder taskTime(Function<String, Duration> timeOfType) {
        settings.taskTime = timeOfType;
        return this;
    }

    /** How often {@code /cluster/resources} learns names and states: every 10 s, as in Proxmox. Zero is no lag. */
    public SimulatorBuilder resourceCycle(Duration cycle) {
        settings.resourceCycle = cycle;
        return this;
    }

    /** How long a 401 and a silent guest agent take: 3 s, as in Proxmox. */
    public SimulatorBuilder refusalDelay(Duration delay) {
        settings.refusalDelay = delay;
        return this;
    }

    /** How long after its answer a clone takes the new id. In that time others can be given the same one. */
    public SimulatorBuilder cloneLeadTime(Duration time) {
        settings.cloneLeadTime = time;
        return this;
    }

    /** How long a VM stays off after its reboot task has ended. */
    public SimulatorBuilder rebootGap(Duration gap) {
        settings.rebootGap = gap;
        return this;
    }

    /** Applying a node's network changes its file, but brings no interface up or down. */
    public SimulatorBuilder withoutNetworkReload() {
        settings.reloadsNetwork = false;
        return this;
    }

    /** The time between two cycles of the HA manager; by default 1 s, where Proxmox has 10 s. */
    public SimulatorBuilder haDelay(Duration delay) {
        settings.haDelay = delay;
        return this;
    }

    /** The Administrator who owns the simulator's tokens, in place of {@link Simulator#USER}. Root gets the same password. */
    public SimulatorBuilder user(String id, String password) {
        settings.password = password;
        settings.user = id;
        return this;
    }

    /** Adds a device to a node's list of hardware. A VM starts with it only if its mapping describes it rightly. */
    public SimulatorBuilder pciDevice(PciDevice device) {
        settings.pciDevices.add(device);
        return this;
    }

    /** Which PCI addresses, USB ids or ports, and directories the nodes have for mappings. By default, all. */
    public SimulatorBuilder hostHas(Predicate<String> deviceOrDirectory) {
        settings.hostHas = deviceOrDirectory;
        return this;
    }

    /** The order in which an update handles its keys. Proxmox's is random; this one is alphabetical unless set. */
    public SimulatorBuilder keyOrder(Comparator<String> order) {
        settings.keyOrder = order;
        return this;
    }

    /** Divides every wait. At zero the clock stands still, and jumps whenever a request has to wait. */
    public SimulatorBuilder clockSpeed(double factor) {
        settings.clockSpeed = factor;
        return this;
    }

    public Simulator start() {
        Simulator simulator;
        try {
            simulator = new Simulator(settings, hypervisor, port);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        try {
            if (file != null) {
                file.populate(simulator, simulator.cluster);
            }
            return simulator;
        } catch (RuntimeException e) {
            simulator.close();
            throw e;
        }
    }
}
