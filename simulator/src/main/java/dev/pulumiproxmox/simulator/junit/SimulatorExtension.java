package dev.pulumiproxmox.simulator.junit;

import com.pulumi.Context;
import com.pulumi.automation.AutomationException;
import com.pulumi.automation.WorkspaceStack;
import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.SimulatorBuilder;
import dev.pulumiproxmox.simulator.image.ImageServer;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Gives each test a simulated cluster of its own, and stacks that can reach no other cluster. Put it in a field that is
 * not static, with {@code @RegisterExtension}.
 */
public final class SimulatorExtension implements BeforeEachCallback, AfterEachCallback {
    private final SimulatorBuilder builder;
    private @Nullable Running running;

    private record Running(Simulator simulator, Workspaces workspaces, ImageServer images) {}

    /** With the default cluster. */
    public SimulatorExtension() {
        this(Simulator.builder());
    }

    public SimulatorExtension(SimulatorBuilder builder) {
        this.builder = builder;
    }

    public Simulator simulator() {
        return running().simulator();
    }

    /** A new, empty stack named {@code test} that runs this program. It logs in with an Administrator's token. */
    public WorkspaceStack stack(Consumer<Context> program) throws AutomationException, IOException {
        return stack(program, Map.of("PROXMOX_VE_API_TOKEN", simulator().apiToken()));
    }

    /** The same with another token, such as one from {@link Simulator#token}. */
    public WorkspaceStack stack(Consumer<Context> program, String apiToken) throws AutomationException, IOException {
        return stack(program, Map.of("PROXMOX_VE_API_TOKEN", apiToken));
    }

    /** The same as {@code root@pam}, for the settings that no token may change. */
    public WorkspaceStack rootStack(Consumer<Context> program) throws AutomationException, IOException {
        return stack(
                program,
                Map.of(
                        "PROXMOX_VE_USERNAME",
                        "root@pam",
                        "PROXMOX_VE_PASSWORD",
                        simulator().password()));
    }

    /** A loopback URL that ends in this name and serves an empty 2 GiB qcow2 image, to spare a test the download. */
    public String imageUrl(String fileName) {
        return running().images().url(fileName);
    }

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        if (running != null) {
            throw new IllegalStateException("Tests that run in parallel cannot share a SimulatorExtension."
                    + " Put it in a field that is not static.");
        }
        Simulator simulator = builder.start();
        var workspaces = new Workspaces(System.getenv());
        var images =
                new ImageServer(Files.write(workspaces.folder().resolve("blank.qcow2"), ImageServer.blankQcow2(2)));
        running = new Running(simulator, workspaces, images);
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        Running ending = running;
        running = null;
        if (ending != null) {
            ending.images().close();
            ending.simulator().close();
            ending.workspaces().close();
        }
    }

    private WorkspaceStack stack(Consumer<Context> program, Map<String, String> login)
            throws AutomationException, IOException {
        return running().workspaces().newStack(program, simulator(), login);
    }

    private Running running() {
        if (running == null) {
            throw new IllegalStateException(
                    "The simulator runs only during a test. Mark the extension's field with @RegisterExtension.");
        }
        return running;
    }
}
