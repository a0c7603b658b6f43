package dev.pulumiproxmox.e2e.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.SimulatorBuilder;
import dev.pulumiproxmox.simulator.conformance.ApiSchema;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import dev.pulumiproxmox.simulator.image.ImageServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a cluster of its own, and an empty stack that is set up to reach it. */
public abstract class ClusterTest {
    /** Nobody holds the private half of this key. */
    public static final String SSH_KEY =
            "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJ3vB0dQm7xk1TzY8uWc5HfLr2NaEo6GiSp4VbXy9KjD test";

    private static final Optional<ApiSchema> API = publishedSchema();

    protected Simulator simulator;
    protected Pve pve;
    protected EngineStack stack;

    @TempDir
    private Path scratch;

    private final Queue<LoggedRequest> sent = new ConcurrentLinkedQueue<>();
    private ImageServer images;

    /** Override this to shape the cluster for a whole class. */
    protected SimulatorBuilder cluster() {
        return Simulator.builder().refusalDelay(Duration.ZERO);
    }

    /** Override this if a test sends an option that Proxmox has gained since it published its schema. */
    protected boolean isNewerThanSchema(String problem) {
        return false;
    }

    /** Replaces the cluster, and the stack with it: {@code useCluster(cluster().nodes("solo"))}. */
    protected final void useCluster(SimulatorBuilder builder) {
        if (simulator != null) {
            simulator.close();
        }
        simulator = builder.start();
        simulator.requests().listen(sent::add);
        pve = new Pve(simulator.admin());
        stack = new EngineStack(clusterEnvironment());
    }

    protected final Map<String, String> clusterEnvironment() {
        return Map.of(
                "PROXMOX_VE_ENDPOINT", simulator.endpoint(),
                "PROXMOX_VE_API_TOKEN", simulator.apiToken(),
                "PROXMOX_VE_TLS_FINGERPRINT", simulator.tlsFingerprint());
    }

    /** Takes the endpoint, the token and the fingerprint out of a stack's environment. */
    protected final Stack withoutClusterEnvironment(Stack target) {
        clusterEnvironment().keySet().forEach(name -> target.env(name, null));
        return target;
    }

    /** One more stack on this cluster, with a state of its own. Like the first, it is named {@code test}. */
    protected final EngineStack newStack() {
        return new EngineStack(clusterEnvironment());
    }

    /** A new stack on the real Pulumi CLI. Tag its test {@code cli}. */
    protected final CliStack cli() {
        try {
            return new CliStack(Files.createTempDirectory(scratch, "stack"), clusterEnvironment());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A loopback URL that ends in this name, and serves an empty 2 GiB qcow2 image. */
    protected final String imageUrl(String fileName) {
        try {
            if (images == null) {
                images = new ImageServer(Files.write(scratch.resolve("blank.qcow2"), ImageServer.blankQcow2(2)));
            }
            return images.url(fileName);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Every disk and file in the cluster, as {@code NODE VOLUME}. A shared one is listed for each node. */
    protected final List<String> allVolumes() {
        return pve.get("/cluster/resources", "type", "storage")
                .valueStream()
                .flatMap(store -> {
                    String node = store.path("node").asText();
                    return pve.volumes(node, store.path("storage").asText()).stream()
                            .map(volume -> node + " " + volume);
                })
                .toList();
    }

    /**
     * Runs {@code up --skip-preview}, and ends it as {@code kill -9} does once the nth matching request has taken effect,
     * before its reply. Returns false if the run finished without getting that far.
     */
    protected final boolean upKilledAfter(Stack target, int nth, Predicate<LoggedRequest> matches) {
        return killed(Kills.afterRequest(simulator, target, nth, matches, "--skip-preview"));
    }

    /** Runs {@code up --skip-preview}, and kills it when Create has replied for the resource, before that is saved. */
    protected final void upKilledBeforeSaving(EngineStack target, String resource) {
        assertThat(killed(Kills.beforeSaving(simulator, target, resource, "--skip-preview")))
                .as("the run created %s", resource)
                .isTrue();
    }

    private static boolean killed(Run run) {
        assertThat(Kills.ended(run) || run.succeeded()).as("%s", run.errors()).isTrue();
        return Kills.ended(run);
    }

    /** Runs the {@code pveum} commands that a message of the provider offers. It must offer some. */
    protected final void runCommandsIn(String message) {
        List<String> commands = message.lines()
                .map(String::strip)
                .filter(line -> line.startsWith("pveum "))
                .distinct()
                .toList();
        assertThat(commands).as("%s", message).isNotEmpty();
        commands.forEach(simulator::pveum);
    }

    @BeforeEach
    final void startCluster() {
        useCluster(cluster());
    }

    @AfterEach
    final void stopClusterAndCheckItsRequests() {
        simulator.close();
        if (images != null) {
            images.close();
        }
        // An upload is refused before its body is read, so the log lacks its parameters.
        sent.removeIf(request ->
                request.path().endsWith("/upload") && List.of(401, 403).contains(request.status()));
        API.ifPresent(api -> assertThat(sent.stream()
                        .flatMap(request -> api.problems(request).stream())
                        .filter(problem -> !isNewerThanSchema(problem)))
                .as("requests that Proxmox's published schema does not allow")
                .isEmpty());
    }

    private static Optional<ApiSchema> publishedSchema() {
        Path file = Path.of(System.getProperty("pve.reference"), "api-full.json");
        try {
            return Files.exists(file) ? Optional.of(ApiSchema.load(file)) : Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
