package dev.pulumiproxmox.e2e.state;

import static dev.pulumiproxmox.e2e.harness.Values.JSON;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import dev.pulumiproxmox.e2e.harness.CliStack;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Project;
import dev.pulumiproxmox.e2e.harness.Values;
import dev.pulumiproxmox.simulator.image.ImageServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * State that any release wrote opens in this one with an empty preview. Each folder under {@code stored-state} holds a
 * program, its exported stack and its cluster, and is never edited once released.
 */
@Tag("cli")
class StoredStateTest extends ClusterTest {
    private static final Path FORMATS = Project.ROOT.resolve("tests/e2e/src/test/resources/stored-state");

    /** Fixed, because the recorded program and its state hold the URL. */
    private static final int IMAGE_PORT = 18480;

    static List<String> formats() throws IOException {
        try (Stream<Path> folders = Files.list(FORMATS)) {
            return folders.map(folder -> folder.getFileName().toString())
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("formats")
    void opensWithAnEmptyPreviewAndStillOwnsItsResources(String format) throws IOException {
        Path folder = FORMATS.resolve(format);
        JSON.readValue(folder.resolve("cluster.json").toFile(), ClusterSetUp.class)
                .applyTo(simulator, pve);
        CliStack cli = cli().project(folder);
        cli.pulumi("stack", "import", "--file", "stack.json");

        cli.assertSettled();

        assertThat(simulator.requests().writes()).isEmpty();
        assertThat(cli.resources())
                .hasSize(Values.yaml(Files.readString(folder.resolve("Pulumi.yaml")))
                        .path("resources")
                        .size());
        cli.destroy();
        assertThat(pve.vmIds()).isEmpty();
        assertThat(allVolumes()).isEmpty();
    }

    /** For a new format: copy the last program into a new folder, and run this with {@code -Drecord=FOLDER}. */
    @Test
    @EnabledIfSystemProperty(named = "record", matches = ".+")
    void recordsAFormat() throws IOException {
        Path folder = FORMATS.resolve(System.getProperty("record"));
        HttpServer images = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), IMAGE_PORT), 0);
        images.createContext("/", exchange -> {
            byte[] image = ImageServer.blankQcow2(2);
            exchange.sendResponseHeaders(200, image.length);
            exchange.getResponseBody().write(image);
            exchange.close();
        });
        images.start();
        try {
            pve.vm(104, "ide2", "local-lvm:cloudinit", "onboot", true);
            CliStack cli = cli().project(folder);
            cli.up();
            cli.assertSettled();
            JsonNode export = JSON.readTree(cli.storedState());
            // These tell where the recording machine keeps Pulumi's source.
            export.at("/deployment/resources")
                    .forEach(resource -> ((ObjectNode) resource).remove(List.of("sourcePosition", "stackTrace")));
            JSON.writerWithDefaultPrettyPrinter()
                    .writeValue(folder.resolve("stack.json").toFile(), export);
            JSON.writerWithDefaultPrettyPrinter()
                    .writeValue(folder.resolve("cluster.json").toFile(), ClusterSetUp.of(simulator, pve));
        } finally {
            images.stop(0);
        }
    }
}
