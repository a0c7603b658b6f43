package dev.pulumiproxmox.simulator;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.access.Accounts;
import dev.pulumiproxmox.simulator.access.Acl;
import dev.pulumiproxmox.simulator.api.NodeProxy;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.ClusterGuest;
import dev.pulumiproxmox.simulator.cluster.Nodes;
import dev.pulumiproxmox.simulator.cluster.Settings;
import dev.pulumiproxmox.simulator.container.Container;
import dev.pulumiproxmox.simulator.core.Release;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.core.Timeline;
import dev.pulumiproxmox.simulator.fault.Faults;
import dev.pulumiproxmox.simulator.fault.RequestLog;
import dev.pulumiproxmox.simulator.guest.Hypervisor;
import dev.pulumiproxmox.simulator.guest.MadeUpGuests;
import dev.pulumiproxmox.simulator.guest.VolumeData;
import dev.pulumiproxmox.simulator.ha.HaManager;
import dev.pulumiproxmox.simulator.http.HttpServer;
import dev.pulumiproxmox.simulator.http.HttpsClient;
import dev.pulumiproxmox.simulator.http.Tls;
import dev.pulumiproxmox.simulator.storage.Blob;
import dev.pulumiproxmox.simulator.task.Upid;
import dev.pulumiproxmox.simulator.vm.Inventory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** A Proxmox VE cluster on loopback, with the handles that tests need on it. Safe to use from many threads. */
public final class Simulator implements AutoCloseable {
    /** An Administrator, and the owner of {@link #apiToken}. */
    public static final String USER = Settings.DEFAULT_USER;

    final Cluster cluster;
    private final MadeUpGuests guests;
    private final RequestLog requests = new RequestLog();
    private final Map<String, HttpServer> servers = new ConcurrentHashMap<>();

    /** For each node that is down, a socket that keeps others off its port. It does not listen, so it refuses connections. */
    private final Map<String, Socket> reservedPorts = new ConcurrentHashMap<>();

    private final HttpServer setupServer;
    private final HttpsClient setupClient;
    private final String password;
    private final String apiToken;
    private final @Nullable SSLContext tls;

    /** A task as tests see it. One that still runs has no exit status, and its end is its start. */
    public record TaskRecord(Upid upid, Instant began, Instant ended, Optional<String> exitStatus, List<String> log) {}

    Simulator(Settings settings, @Nullable Hypervisor hypervisor, int port) throws IOException {
        tls = settings.tls ? Tls.SHARED.context() : null;
        password = settings.password == null ? UUID.randomUUID().toString() : settings.password;
        var timeline = new Timeline(settings.clockSpeed);
        guests = new MadeUpGuests(timeline::millis);
        cluster = new Cluster(settings, timeline, hypervisor == null ? guests : hypervisor, guests);
        Accounts accounts = cluster.access.accounts();
        accounts.addUser(Accounts.ROOT, Optional.of(password));
        accounts.addUser(settings.user, Optional.of(password));
        cluster.access.acl().grant(new Acl.Entry("/", settings.user, "Administrator", true));
        apiToken = settings.user + "!admin=" + accounts.addToken(settings.user + "!admin", false);
        Nodes nodes = cluster.nodes;
        for (String node : nodes.names()) {
            listen(node, servers.isEmpty() ? port : 0);
        }
        Supplier<String> anyNodeUp =
                () -> nodes.names().stream().filter(nodes::isUp).findFirst().orElse("");
        setupServer = new HttpServer(0, tls, new NodeProxy(cluster, anyNodeUp, null));
        setupClient = new HttpsClient(setupServer.port(), tls);
    }

    public static SimulatorBuilder builder() {
        return new SimulatorBuilder();
    }

    public static Simulator start() {
        return builder().start();
    }

    /** The URL of the first node, without {@code /api2/json}. */
    public String endpoint() {
        return endpoint(cluster.nodes.names().get(0));
    }

    public String endpoint(String node) {
        return (tls == null ? "http" : "https") + "://127.0.0.1:" + server(node).port();
    }

    /** {@code pulumi@pve!admin=SECRET}, which is not privilege-separated. */
    public String apiToken() {
        return apiToken;
    }

    /** Of {@link #USER} and of {@code root@pam}. */
    public String password() {
        return password;
    }

    /** SHA-256, as Proxmox shows it. All nodes have the same certificate. */
    public String tlsFingerprint() {
        return Tls.SHARED.fingerprint();
    }

    public String caPem() {
        return Tls.SHARED.caPem();
    }

    public ApiClient admin() {
        return client(apiToken);
    }

    public ApiClient client(String token) {
        return new ApiClient(cluster, setupClient, () -> Map.of("Authorization", "PVEAPIToken=" + token), true);
    }

    /** Logged in as {@code root@pam}, for what Proxmox lets nobody else do. */
    public ApiClient root() {
        return new ApiClient(cluster, setupClient, this::rootLogin, true);
    }

    /** Runs a command such as {@code pveum acl modify /vms --roles PVEVMAdmin --tokens 'a@pve!b'}. */
    public JsonNode pveum(String commandLine) {
        return Pveum.run(root(), commandLine);
    }

    /** Makes a privilege-separated token of {@link #USER}, with each role on the path before it, and returns it whole. */
    public String token(String name, String... pathsAndRoles) {
        JsonNode made = root().post("/access/users/" + cluster.settings.user + "/token/" + name);
        String id = made.path("full-tokenid").asText();
        for (int i = 0; i < pathsAndRoles.length; i += 2) {
            root().put("/access/acl", "path", pathsAndRoles[i], "roles", pathsAndRoles[i + 1], "tokens", id);
        }
        return id + "=" + made.path("value").asText();
    }

    public RequestLog requests() {
        return requests;
    }

    public List<TaskRecord> tasks() {
        return cluster.timeline.get(() -> cluster.tasks.all().stream()
                .map(task -> new TaskRecord(
                        task.upid(),
                        task.began(),
                        task.ended(),
                        Optional.ofNullable(task.exitStatus()),
                        List.copyOf(task.lines())))
                .toList());
    }

    /** Puts a file such as {@code debian-13-standard_13.7-1_amd64.tar.zst} on the appliance list, in place of its last version. */
    public void publishAppliance(String file, byte[] content) {
        cluster.appliances.publish(file, content);
    }

    public Faults faults() {
        return cluster.faults;
    }

    public MadeUpGuests guests() {
        return guests;
    }

    /** Closes its port, and makes the other nodes answer 595 for it. */
    public void nodeDown(String node) {
        cluster.nodes.setUp(node, false);
        server(node).close();
        reservedPorts.computeIfAbsent(node, name -> server(name).reservePort());
    }

    public void nodeUp(String node) {
        try {
            requireNonNull(reservedPorts.remove(node), node + " is not down").close();
            listen(node, server(node).port());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        cluster.nodes.setUp(node, true);
    }

    /** The fingerprint that every node lists for {@code pve-root-ca.pem}. No two simulators have the same. */
    public String clusterCaFingerprint() {
        return cluster.timeline.get(() -> cluster.caFingerprint);
    }

    /** Lists another {@code pve-root-ca.pem} from now on, as a reinstalled cluster does. TLS and all else stay. */
    public void renewClusterCa() {
        cluster.timeline.run(() -> cluster.caFingerprint = Cluster.newCaFingerprint());
    }

    /** Lists this fingerprint for {@code pve-root-ca.pem}, so that a stack takes the simulator for the cluster that has it. */
    public void setClusterCa(String fingerprint) {
        cluster.timeline.run(() -> cluster.caFingerprint = fingerprint);
    }

    /** Adds a stopped container that has only a host name. Give it volumes with {@link Container#set}. */
    public Container addContainer(int id, String node) {
        var container =
                new Container(cluster.timeline, id, cluster.nodes.get(node).name()).set("hostname", "CT" + id);
        cluster.timeline.run(() -> cluster.vms.add(container));
        return container;
    }

    /** Frees a container's id, and leaves its volumes. */
    public void removeContainer(int id) {
        cluster.timeline.run(() -> cluster.vms.findContainer(id).ifPresent(cluster.vms::remove));
    }

    /** What went into a container's root file system when it was created, or when the source of its clone was. */
    public Container.Origin origin(int id) {
        return cluster.timeline.get(
                () -> cluster.vms.findContainer(id).orElseThrow().origin());
    }

    public void expireTickets() {
        cluster.timeline.run(cluster.access.tickets()::expireAll);
    }

    /** Puts an HA resource in its error state, and leaves the guest as it is. */
    public void haFail(int vmId) {
        cluster.timeline.run(() -> new HaManager(cluster).fail(vmId));
    }

    /** Stops or starts the HA daemons. While they are stopped, requests for HA only queue up. */
    public void haDaemons(boolean running) {
        cluster.timeline.run(() -> new HaManager(cluster).setRunning(running));
    }

    /** Upgrades Proxmox 8 to 9. In its next cycle, the HA manager turns the groups into rules. */
    public void upgrade() {
        cluster.timeline.run(() -> {
            cluster.settings.release = Release.PVE_9;
            cluster.access.roles().upgrade();
            new HaManager(cluster).wake();
        });
    }

    /** Puts a guest on another node at once, as HA's recovery does. Local volumes stay behind. */
    public void haMove(int vmId, String node) {
        cluster.timeline.run(() -> cluster.vms
                .findGuest(vmId)
                .orElseThrow()
                .moveTo(cluster.nodes.get(node).name()));
    }

    /** Gives a guest a replication job, which lets a VM migrate live with snapshots on ZFS. The job copies nothing. */
    public void replicate(int vmId, String node) {
        cluster.timeline.run(
                () -> cluster.vms.findGuest(vmId).orElseThrow().replicatedTo().add(node));
    }

    /** Ends the lag of {@code /cluster/resources} for now, and begins a new cycle. */
    public void refreshResources() {
        cluster.timeline.run(() -> cluster.statistics.sample(cluster));
    }

    /** Moves the cluster's clock forward. */
    public void skip(Duration duration) {
        cluster.timeline.skip(duration);
    }

    public Instant now() {
        return Instant.ofEpochMilli(cluster.timeline.millis());
    }

    /** The bytes that a volume began with; none for a blank disk. */
    public byte[] volumeBytes(String node, String volumeId) {
        Optional<Path> file = volume(node, volumeId).file();
        try {
            return file.isPresent() ? Files.readAllBytes(file.get()) : new byte[0];
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public VolumeData volume(String node, String volumeId) {
        return cluster.timeline.get(
                () -> cluster.storages.locate(node, volumeId).volume().backing());
    }

    public Inventory inventory() {
        return cluster.timeline.get(() -> Inventory.of(cluster));
    }

    /** Names the data in a guest's slot. It stays the same through moves, resizes, migrations and detaching. */
    public String dataId(int vmId, String slot) {
        return cluster.timeline.get(() -> {
            ClusterGuest vm = cluster.vms.findGuest(vmId).orElseThrow();
            return volume(vm.node(), vm.drive(slot).orElseThrow().file()).dataId();
        });
    }

    /** Adds a LUN to an iSCSI storage, and returns its volume id. */
    public String addLun(String storage, long gib) {
        return cluster.timeline.get(() -> cluster.storages
                .store(cluster.nodes.names().get(0), storage)
                .addLun(gib * Sizes.GIB)
                .id());
    }

    /** Puts a file such as {@code local:snippets/user.yaml} in place, as an admin would over SSH. */
    public void putFile(String node, String volumeId, byte[] content) {
        try {
            var blob = new Blob(Files.write(cluster.storages.newFile(), content), "raw", volumeId);
            cluster.timeline.run(() -> {
                var location = cluster.storages.locate(node, volumeId);
                location.store().putFile(location.name(), blob);
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        cluster.appliances.close();
        servers.values().forEach(HttpServer::close);
        setupServer.close();
        cluster.timeline.close();
        cluster.hypervisor.close();
        try {
            for (Socket reserved : reservedPorts.values()) {
                reserved.close();
            }
            setupClient.close();
            cluster.storages.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void listen(String node, int port) throws IOException {
        servers.put(node, new HttpServer(port, tls, new NodeProxy(cluster, () -> node, requests)));
    }

    private HttpServer server(String node) {
        return requireNonNull(servers.get(node), node);
    }

    private Map<String, String> rootLogin() {
        var ticket = cluster.timeline.get(() -> cluster.access.tickets().issue(Accounts.ROOT));
        return Map.of("Cookie", "PVEAuthCookie=" + ticket.value(), "CSRFPreventionToken", ticket.csrfToken());
    }
}
