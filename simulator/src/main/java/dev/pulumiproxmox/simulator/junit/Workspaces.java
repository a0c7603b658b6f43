package dev.pulumiproxmox.simulator.junit;

import com.pulumi.Context;
import com.pulumi.automation.AutomationException;
import com.pulumi.automation.LocalWorkspace;
import com.pulumi.automation.LocalWorkspaceOptions;
import com.pulumi.automation.WorkspaceStack;
import dev.pulumiproxmox.simulator.Simulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Makes stacks in a temporary folder. Each has a Pulumi home, a state backend and a project folder of its own, and shares
 * only the installed plugins with the user.
 */
final class Workspaces implements AutoCloseable {
    private static final String NAME = "test";

    /** Variables that may name the user's own cluster, login or stack. The exceptions only tune the tools. */
    private static final Pattern USERS_OWN =
            Pattern.compile("(?i)PROXMOX_VE_.*|PM_.*|PULUMI_(?!PROXMOX_|DISABLE_(AUTOMATIC|REGISTRY)).*");

    private final Map<String, String> inherited;
    private final Path folder;
    private final LoopbackServers servers;

    Workspaces(Map<String, String> inherited) throws IOException {
        this.inherited = inherited;
        this.folder = Files.createTempDirectory("proxmox-stacks-");
        this.servers = LoopbackServers.open();
    }

    Path folder() {
        return folder;
    }

    WorkspaceStack newStack(Consumer<Context> program, Simulator simulator, Map<String, String> login)
            throws AutomationException, IOException {
        Path own = Files.createTempDirectory(folder, "stack-");
        Path home = Files.createDirectory(own.resolve("home"));
        if (Files.isDirectory(installedPlugins())) {
            Files.createSymbolicLink(home.resolve("plugins"), installedPlugins());
        }
        var environment = new HashMap<String, String>();
        // The Automation API cannot remove a variable. Pulumi and the provider take an empty one as unset.
        inherited.keySet().stream().filter(USERS_OWN.asMatchPredicate()).forEach(name -> environment.put(name, ""));
        environment.putAll(login);
        environment.put("PULUMI_HOME", home.toString());
        environment.put("PULUMI_BACKEND_URL", "file://" + own);
        environment.put("PULUMI_CONFIG_PASSPHRASE", "test");
        // Empty, this one would select no stack at all.
        environment.put("PULUMI_STACK", NAME);
        environment.put("PULUMI_SKIP_UPDATE_CHECK", "true");
        environment.put("PROXMOX_VE_ENDPOINT", simulator.endpoint());
        environment.put("PROXMOX_VE_TLS_FINGERPRINT", simulator.tlsFingerprint());
        environment.put("PROXMOX_VE_ENVIRONMENT_ONLY", "true");
        var options = LocalWorkspaceOptions.builder()
                .workDir(Files.createDirectory(own.resolve("project")))
                .environmentVariables(environment)
                .build();
        return LocalWorkspace.createStack(NAME, NAME, program, options);
    }

    /** The walk does not follow the link to the user's plugins. */
    @Override
    public void close() throws IOException {
        servers.close();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    private Path installedPlugins() {
        String home = inherited.getOrDefault("PULUMI_HOME", "");
        return (home.isEmpty()
                        ? Path.of(inherited.getOrDefault("HOME", System.getProperty("user.home")), ".pulumi")
                        : Path.of(home))
                .resolve("plugins")
                .toAbsolutePath();
    }
}
