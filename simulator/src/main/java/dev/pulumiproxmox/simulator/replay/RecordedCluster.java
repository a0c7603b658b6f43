package dev.pulumiproxmox.simulator.replay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.access.Accounts;
import dev.pulumiproxmox.simulator.cluster.NodeSpec;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.guest.Machine;
import dev.pulumiproxmox.simulator.http.HttpsClient;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import dev.pulumiproxmox.simulator.vm.Drive;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** The cluster that the recordings were made on, with its users. Its clock moves only when the replay moves it. */
final class RecordedCluster implements AutoCloseable {
    /** The time between two lines. A delayed action of Proxmox falls between the next line and the one after. */
    static final Duration LINE_TIME = Duration.ofMillis(50);

    private static final Duration SHORT_DELAY = Duration.ofMillis(75);
    private static final Pattern CLONED_SLOT = Pattern.compile("clone of mount ?point (\\w+)");
    private static final String USER = "prov@pve";
    private static final String PASSWORD = "dummy-password";
    private static final String VM_AND_DISK = "/vms PVEVMAdmin /storage PVEDatastoreUser";
    /** Paths and roles in turn, for each privilege-separated token. */
    private static final Map<String, String> RIGHTS = Map.of(
            "none", "",
            "audit", "/ PVEAuditor",
            "vm", "/vms PVEVMAdmin",
            "vmdisk", VM_AND_DISK,
            "vmfull", VM_AND_DISK + " /sdn PVESDNUser",
            "upload", "/storage Upload",
            "download", "/storage Upload /nodes Download",
            "dsadmin", "/storage PVEDatastoreAdmin");

    final Simulator simulator;

    private final Map<String, Map<String, String>> headers = new HashMap<>();
    private final Map<String, HttpsClient> clients = new HashMap<>();
    private volatile List<String> loggedSlots = List.of();

    /** The recordings from number 12 on were made with storages that also hold containers. */
    RecordedCluster(String recording) {
        String rootdir = recording.matches("(0\\d|1[01])-.*") ? "" : ",rootdir";
        simulator = Simulator.builder()
                .nodes()
                .node(NodeSpec.named("pve1").withCpus(2).withoutKvm())
                .node(NodeSpec.named("pve2").withCpus(2).withoutKvm())
                .storages(
                        StorageSpec.dir("local", "iso,import,vztmpl,backup,snippets"),
                        StorageSpec.dir("data", "images" + rootdir),
                        StorageSpec.dir("shared", "images,iso,import" + rootdir).shared())
                .hostHas(
                        path -> path.matches("/(mnt(/data|/shared)?|etc|home|opt|root|srv|tmp|usr|var(/lib(/vz)?)?)/*"))
                .user(USER, PASSWORD)
                .dns("")
                // On the recorded nodes, ifreload did nothing.
                .withoutNetworkReload()
                .clockSpeed(0)
                // Chance decided these two in the recorded run: when pvestatd reported, and Perl's order of hash keys.
                .resourceCycle(Duration.ofDays(1))
                .keyOrder(Comparator.comparing((String key) -> loggedSlots.indexOf(key))
                        .thenComparing(Comparator.reverseOrder()))
                .taskTime(type -> type.matches("vzcreate|vztemplate") ? SHORT_DELAY : Duration.ZERO)
                .cloneLeadTime(SHORT_DELAY)
                .haDelay(Duration.ofSeconds(10))
                .rebootGap(SHORT_DELAY)
                .start();
        simulator.pveum("pveum role add Upload --privs Datastore.AllocateTemplate,Datastore.Audit");
        simulator.pveum("pveum role add Download --privs Sys.AccessNetwork");
        addToken("admin", Accounts.ROOT, false);
        headers.put("roottoken", headersOf("admin"));
        headers.put("admin", token(simulator.apiToken()));
        RIGHTS.forEach((name, rights) -> {
            addToken(name, USER, true);
            for (var words = Text.list(rights).iterator(); words.hasNext(); ) {
                simulator
                        .root()
                        .put("/access/acl", "path", words.next(), "roles", words.next(), "tokens", USER + "!" + name);
            }
        });
        logIn("ticket", USER, PASSWORD);
        logIn("root", Accounts.ROOT, PASSWORD);
        headers.put("anonymous", Map.of());
        headers.put("wrong-secret", token(USER + "!admin=" + UUID.randomUUID()));
        headers.put("unknown-token", token(USER + "!nosuch=" + UUID.randomUUID()));
        headers.put("malformed-token", token("nonsense"));
        headers.put("bad-ticket", Map.of("Cookie", "PVEAuthCookie=PVE:" + USER + ":00000000::wrong"));
        simulator.guests().where(Machine::isContainer);
        simulator
                .guests()
                .where(RecordedCluster::hasNoOperatingSystem)
                .agentAbsent()
                .ignoresShutdown();
        simulator.guests().others().hostName("guest").addressesAfter(Duration.ZERO, "192.0.2.50/24");
    }

    /** Chance decides in which order a container's volumes are cloned, so that is taken from the task's recorded log. */
    void followOrderIn(String log) {
        loggedSlots =
                CLONED_SLOT.matcher(log).results().map(slot -> slot.group(1)).toList();
    }

    Map<String, String> headersOf(String identity) {
        return Optional.ofNullable(headers.get(identity))
                .orElseThrow(() -> new IllegalArgumentException("the recording has an unknown identity: " + identity));
    }

    HttpsClient client(String node) {
        return clients.computeIfAbsent(
                node,
                name -> new HttpsClient(URI.create(simulator.endpoint(name)).getPort()));
    }

    @Override
    public void close() throws IOException {
        for (HttpsClient client : clients.values()) {
            client.close();
        }
        simulator.close();
    }

    private void addToken(String name, String user, boolean separated) {
        JsonNode made = simulator.root().post("/access/users/" + user + "/token/" + name, "privsep", separated);
        headers.put(name, token(user + "!" + name + "=" + made.path("value").asText()));
    }

    private void logIn(String name, String user, String password) {
        JsonNode login = simulator.admin().post("/access/ticket", "username", user, "password", password);
        String cookie = "PVEAuthCookie=" + login.path("ticket").asText();
        headers.put(
                name,
                Map.of(
                        "Cookie",
                        cookie,
                        "CSRFPreventionToken",
                        login.path("CSRFPreventionToken").asText()));
        headers.put(name + "-no-csrf", Map.of("Cookie", cookie));
    }

    private static Map<String, String> token(String token) {
        return Map.of("Authorization", "PVEAPIToken=" + token);
    }

    /** Of the fixtures, only the guest image has a system on it. */
    private static boolean hasNoOperatingSystem(Machine machine) {
        return Drive.allIn(machine.config()).stream()
                .flatMap(drive -> machine.volumes().apply(drive.file()).stream())
                .flatMap(backing -> backing.file().stream())
                .noneMatch(file -> file.toFile().length() == Fixtures.GUEST_SIZE);
    }
}
